"""Finds works by author and title, however those are spelt."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from varro.catalogue.authors import all_names, canonical_author
from varro.catalogue.entries import OWN, Entry, catalogue
from varro.errors import VarroError
from varro.languages import LANGUAGES

_LONGEST_NAME = 200  # characters
_LETTERS = str.maketrans({"j": "i", "v": "u", "æ": "ae", "œ": "oe"})
_PRAENOMINA = {"a", "c", "cn", "l", "m", "p", "q", "s", "sex", "t"}  # Pro M. Caelio


def words(name: str) -> list[str]:
    """In lower case, without accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", decomposed))


def slug(name: str) -> str:
    return "-".join(words(name))


def label(title: str) -> str:
    """A title as one level of a citation."""
    return "_".join(words(title))


@lru_cache(maxsize=20_000)
def key(name: str) -> str:
    """The same for names that differ in case, spacing, accents, u and v, or i and j."""
    parts = words(name)
    kept = [word for word in parts[:-1] if word != "the" and word not in _PRAENOMINA]
    return "".join([*kept, *parts[-1:]]).translate(_LETTERS)


def collections_named(name: str) -> list[str]:
    """``perseus-latin`` names one collection, and ``perseus`` all three."""
    wanted, known = key(name), [*catalogue().collections, OWN]
    return [each for each in known if key(each) == wanted] or [
        each
        for each in known
        if wanted in (key(each.removesuffix("-all")), key(each.partition("-")[0]))
        and wanted not in LANGUAGES
    ]


def look_up(name: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works that ``[COLLECTION:]AUTHOR[/TITLE]`` names, in that collection's editions."""
    collection, author, title = split(name)
    found = titled(title, by(author, entries)) if title else by(author, entries)
    if title and not found:  # pliny/letters, seneca/suasoriae
        found = titled(title, by_namesakes(author, entries))
        found = found if len(found) == 1 else []
    if not (collection and found):
        return found
    if not (collections := collections_named(collection)):
        choices = ", ".join([*catalogue().collections, OWN])
        raise VarroError(f"There is no collection '{collection}'. Choose from: {choices}.")
    if narrowed := within(collections, found):
        return narrowed
    others = dict.fromkeys(edition.collection for entry in found for edition in entry.editions)
    raise VarroError(
        f"{name.partition(':')[2]} is not in {collection}, but in {', '.join(others)}."
    )


def names_a_work(name: str) -> bool:
    return bool(split(name)[2])


def within(collections: Sequence[str], entries: Iterable[Entry]) -> list[Entry]:
    narrowed = (
        entry._replace(editions=[e for e in entry.editions if e.collection in collections])
        for entry in entries
    )
    return [entry for entry in narrowed if entry.editions]


def by(author: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works under a name. Pseudo-Vergil's are among Vergil's."""
    authors = {(entry.author, entry.credited) for entry in entries}
    name, pseudo = re.subn(r"(?i)^(pseudo|ps)[\W_]+", "", author)
    wanted = ("pseudo" if pseudo else "") + key(canonical_author(name))
    found = {names for names in authors if wanted in map(key, names)}
    return [entry for entry in entries if (entry.author, entry.credited) in found]


def titled(title: str, entries: Iterable[Entry]) -> list[Entry]:
    wanted = key(title)
    return [entry for entry in entries if wanted in map(key, entry.titles)]


def by_namesakes(author: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works of the authors whose names begin with this word, as both Plinies' do."""
    wanted, authors = key(author), {entry.author for entry in entries}
    found = {each for each in authors if any(key(n.split()[0]) == wanted for n in all_names(each))}
    return [entry for entry in entries if entry.author in found]


def abbreviates(short: str, entry: Entry) -> bool:
    """Whether each word, as in "Caes. BG", begins a word of the work's names or gives initials."""
    names = [words(name) for name in (*all_names(entry.author), *entry.titles)]
    known = [word for name in names for word in (*name, "".join(each[0] for each in name))]
    return all(any(key(each).startswith(key(word)) for each in known) for word in words(short))


def split(name: str) -> tuple[str, str, str]:
    """Collection, author and title. What can only be a path, or a text, names nothing."""
    parts = re.fullmatch(r"(?:([\w -]{2,}):)?\s*(\w[^/\\:\n]*)(?:[/\\]([^/\\\n]*))?", name)
    if not parts or len(name) > _LONGEST_NAME:
        return "", "", ""
    collection, author, title = parts.groups("")
    return collection, author, title.strip()

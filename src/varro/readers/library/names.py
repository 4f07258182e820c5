"""Finds works by author and title, however those are spelt."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from varro.errors import VarroError
from varro.readers.authors import all_names, canonical_author
from varro.readers.library.catalogue import OWN, Entry, catalogue

_LONGEST_NAME = 200  # characters
_SUGGESTED = 4
_LETTERS = str.maketrans({"j": "i", "v": "u", "æ": "ae", "œ": "oe"})
_PRAENOMINA = {"a", "c", "cn", "l", "m", "p", "q", "s", "sex", "t"}  # Pro M. Caelio


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", _decomposed(name)))


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFKD", name).casefold()


def slug(name: str) -> str:
    return "-".join(_words(name))


def key(name: str) -> str:
    """The same for names that differ in case, spacing, accents, u and v, or i and j."""
    words = _words(name)
    kept = [word for word in words[:-1] if word != "the" and word not in _PRAENOMINA]
    return "".join([*kept, *words[-1:]]).translate(_LETTERS)


def collections_named(name: str) -> list[str]:
    """``perseus-latin`` names one collection, and ``perseus`` two."""
    known = [*catalogue().collections, OWN]
    return [each for each in known if key(name) in (key(each), key(each.partition("-")[0]))]


def look_up(name: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works that ``[COLLECTION:]AUTHOR[/TITLE]`` names, in that collection's editions."""
    collection, author, title = _split(name)
    found = titled(title, by(author, entries)) if title else by(author, entries)
    if title and not found:  # pliny/letters, seneca/suasoriae
        found = titled(title, _by_namesakes(author, entries))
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


def select(name: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works of a collection or an author, or one work."""
    if collections := collections_named(name):
        return within(collections, entries)
    if found := look_up(name, entries):
        return found
    close = get_close_matches(slug(name), catalogue().collections, 1, 0.75)
    remedy = f"Did you mean {close[0]}?" if close else advice(name, entries)
    raise VarroError(
        f"There is no collection, author or work '{name}' in the library. "
        + (remedy or "To look for it: varro library search WORDS")
    )


def names_a_work(name: str) -> bool:
    return bool(_split(name)[2])


def within(collections: Sequence[str], entries: Iterable[Entry]) -> list[Entry]:
    narrowed = (
        entry._replace(editions=[e for e in entry.editions if e.collection in collections])
        for entry in entries
    )
    return [entry for entry in narrowed if entry.editions]


def by(author: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works under a name. Pseudo-Vergil's are among Vergil's."""
    name, pseudo = re.subn(r"(?i)^(pseudo|ps)[\W_]+", "", author)
    wanted = key(canonical_author(name))
    authors = {each for each in {entry.author for entry in entries} if key(each) == wanted}
    return [entry for entry in entries if entry.author in authors and entry.spurious >= pseudo]


def titled(title: str, entries: Iterable[Entry]) -> list[Entry]:
    wanted = key(title)
    return [entry for entry in entries if wanted in map(key, entry.titles)]


def search(words: str, entries: Iterable[Entry]) -> list[Entry]:
    """The works that have each of the words, or its beginning, in an author's name or a title."""
    wanted = [f" {word}" for word in _searchable(words).split() if word != "the"]
    about = ((e, [*all_names(e.author), e.credited, *e.titles, e.language]) for e in entries)
    texts = ((entry, _searchable(" ".join(names))) for entry, names in about)
    return [entry for entry, text in texts if all(word in text for word in wanted)]


def advice(name: str, entries: Sequence[Entry]) -> str:
    """What the user may have meant by a name that the library lacks, if anything is near."""
    _, author, title = _split(name)
    if not key(author):
        return ""
    authors = {key(n): slug(each) for each in {e.author for e in entries} for n in all_names(each)}
    near = [slug(entry.author) for entry in _by_namesakes(author, entries)]
    near = near or [authors[k] for k in get_close_matches(key(author), authors, 1, 0.8)]
    theirs = by(author, entries) or [entry for entry in entries if slug(entry.author) in near]
    if title:
        guesses = _near(title, theirs, 0.7) or [entry.id for entry in titled(title, entries)]
    else:
        guesses = near or _near(author, entries, 0.85)
    if guesses:
        return f"Did you mean {' or '.join([*dict.fromkeys(guesses)][:_SUGGESTED])}?"
    if theirs:
        return (
            f"The library has no such work by {theirs[0].author}. "
            f"To see what it has: varro library list {slug(theirs[0].author)}"
        )
    return ""


def _near(title: str, entries: Sequence[Entry], likeness: float) -> list[str]:
    titles = [(key(each), entry.id) for entry in entries for each in entry.titles]
    wanted = key(title)
    close = get_close_matches(wanted, {each for each, _ in titles}, _SUGGESTED, likeness)
    holding = [each for each, _ in titles if len(wanted) > 3 and wanted in each]
    best = [wanted] if wanted in close else holding or close
    return [id_ for chosen in best for each, id_ in titles if each == chosen]


def _by_namesakes(author: str, entries: Sequence[Entry]) -> list[Entry]:
    wanted, authors = key(author), {entry.author for entry in entries}
    found = {each for each in authors if any(key(n.split()[0]) == wanted for n in all_names(each))}
    return [entry for entry in entries if entry.author in found]


def _searchable(text: str) -> str:
    return f" {' '.join(_words(text))}".translate(_LETTERS)


def _split(name: str) -> tuple[str, str, str]:
    """Collection, author and title. What can only be a path, or a text, names nothing."""
    parts = re.fullmatch(r"(?:([\w -]{2,}):)?\s*(\w[^/\\:\n]*)(?:[/\\]([^/\\\n]*))?", name)
    if not parts or len(name) > _LONGEST_NAME:
        return "", "", ""
    collection, author, title = parts.groups("")
    return collection, author, title.strip()

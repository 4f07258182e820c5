"""Looks for works by some of their words, or by a name that is nearly right."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from varro.catalogue.authors import all_names
from varro.catalogue.entries import Entry, catalogue
from varro.catalogue.names import (
    by,
    by_namesakes,
    collections_named,
    key,
    look_up,
    slug,
    split,
    titled,
    within,
    words,
)
from varro.errors import VarroError

_SUGGESTED = 4
_MISSPELT = 0.85  # difflib's likeness: one slip in a title of five letters or more
_POSSESSIVE = re.compile(r"['’]s?(?=\s)")


class Meaning(NamedTuple):
    name: str  # as ``look_up`` takes it
    warning: str = ""  # if that is a guess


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


def interpret(name: str, entries: Sequence[Entry]) -> Meaning:
    """The id of the one work that "Virgil's Aeneid" or "aenid" can be, or else the name."""
    collection, phrase, title = split(name)
    is_file_name = re.search(r"\.\w+$", phrase)
    if title or is_file_name or not phrase or by(phrase, entries) or collections_named(phrase):
        return Meaning(name)
    phrase = _POSSESSIVE.sub("", phrase)
    readings = list(_author_and_title(phrase, entries))
    found = [entry for title, theirs in readings for entry in titled(title, theirs)]
    is_guess = not found
    if not found and not _near_authors(phrase, entries):
        readings.append((phrase, list(entries)))
    found = found or titled(phrase, entries) or [e for each in readings for e in _misspelt(*each)]
    if len({entry.id for entry in found}) != 1:
        return Meaning(name)
    work = found[0]
    warning = f"Varro took '{phrase}' to mean {work.credited}'s {work.title} ({work.id})."
    return Meaning(f"{collection}:{work.id}".lstrip(":"), warning if is_guess else "")


def _author_and_title(phrase: str, entries: Sequence[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    """Each way to part "Vergil, Aeneid" or "Aeneid by Vergil": a title, and an author's works."""
    for gap in list(re.finditer(r",?\s+((by|of)\s+)?", phrase))[:8]:
        before, after = phrase[: gap.start()], phrase[gap.end() :]
        for author, title in ((before, after), (after, before)):
            if theirs := by(author, entries) or by_namesakes(author, entries):
                yield title, theirs


def _misspelt(title: str, entries: Sequence[Entry]) -> list[Entry]:
    """A number is never a slip: Philippic 5 is not the Philippics."""
    titles = {key(each) for entry in entries for each in entry.titles}
    close = get_close_matches(key(title), titles, _SUGGESTED, _MISSPELT)
    numbered = [each for each in close if re.findall(r"\d+", each) == re.findall(r"\d+", title)]
    return [entry for each in numbered for entry in titled(each, entries)]


def search(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """The works that have each of the words, or its beginning, in an author's name or a title."""
    wanted = [f" {key(word)}" for word in words(_POSSESSIVE.sub("", query)) if word != "the"]
    found = [entry for entry in entries if all(map(_about(entry).__contains__, wanted))]
    if not found and (meant := interpret(query, entries).name) != query:
        return look_up(meant, entries)
    return found


def _about(entry: Entry) -> str:
    names = [*all_names(entry.author), entry.credited, *entry.titles, entry.language]
    return "".join(f" {key(word)}" for word in words(" ".join(names)))


def advice(name: str, entries: Sequence[Entry]) -> str:
    """What the user may have meant by a name that the library lacks, if anything is near."""
    _, author, title = split(name)
    if not key(author):
        return ""
    authors = _near_authors(author, entries)
    theirs = by(author, entries) or [entry for entry in entries if slug(entry.author) in authors]
    if title:
        guesses = (
            _near_titles(title, theirs, 0.7)
            or _near_authors(f"{author} {title}", entries)  # homer/hymns
            or [entry.id for entry in titled(title, entries)]
        )
    else:
        named = [entry.id for entry in titled(author, entries)]
        guesses = named or authors or _near_titles(author, entries, _MISSPELT)
    if guesses:
        return f"Did you mean {' or '.join([*dict.fromkeys(guesses)][:_SUGGESTED])}?"
    if theirs:
        return (
            f"The library has no such work by {theirs[0].author}. "
            f"To see what it has: varro library list {slug(theirs[0].author)}"
        )
    return ""


def _near_authors(name: str, entries: Sequence[Entry]) -> list[str]:
    authors = {key(n): each for each in {e.author for e in entries} for n in all_names(each)}
    namesakes = [entry.author for entry in by_namesakes(name, entries)]
    close = [authors[each] for each in get_close_matches(key(name), authors, 1, 0.85)]
    return list(map(slug, namesakes or close))


def _near_titles(title: str, entries: Sequence[Entry], likeness: float) -> list[str]:
    titles = [(key(each), entry.id) for entry in entries for each in entry.titles]
    wanted = key(title)
    close = get_close_matches(wanted, {each for each, _ in titles}, _SUGGESTED, likeness)
    holding = [each for each, _ in titles if len(wanted) > 3 and wanted in each]
    best = [wanted] if wanted in close else holding or close
    return [id_ for chosen in best for each, id_ in titles if each == chosen]

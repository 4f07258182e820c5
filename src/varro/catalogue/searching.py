"""Looks for works by some of their words, or by a name that is nearly right."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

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


def search(query: str, entries: Iterable[Entry]) -> list[Entry]:
    """The works that have each of the words, or its beginning, in an author's name or a title."""
    wanted = [f" {key(word)}" for word in words(query) if word != "the"]
    return [entry for entry in entries if all(map(_about(entry).__contains__, wanted))]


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
        guesses = authors or _near_titles(author, entries, 0.85)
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

"""Reads the works that a name in the library stands for."""

from collections.abc import Sequence
from typing import Unpack

from varro.catalogue.entries import Entry
from varro.catalogue.listing import Listing, list_works
from varro.catalogue.names import abbreviates, label, look_up, names_a_work, slug, split
from varro.catalogue.own import all_entries
from varro.catalogue.searching import advice, interpret
from varro.catalogue.shelf import Shelf
from varro.errors import VarroError
from varro.languages import normalise
from varro.readers.editions import EditionReader
from varro.readers.joining import cited_under, join_works
from varro.readers.options import Reading, check, narrow
from varro.readers.paths import missing
from varro.readers.works import warned, whole
from varro.support.phrasing import some
from varro.text import Passage, Vocabulary, Work
from varro.text.citations import work_cited

__all__ = ["Listing", "list_works", "load_work", "read_as_one", "read_each"]


def load_work(name: str, **reading: Unpack[Reading]) -> Passage:
    """A work in the library, by its id or another of its names. No name is taken for a path."""
    check(reading)
    shelf = Shelf.open()
    entries = all_entries(shelf)
    name, guess = interpret(name, entries)
    if not (names_a_work(name) and (found := look_up(name, entries))):
        raise VarroError(
            f"There is no work '{name}' in the library. {advice(name, entries)}".strip()
        )
    work = _work(found[0], name, EditionReader(shelf, Vocabulary(normalise), reading))
    return narrow(whole(warned(work, [guess])), reading)


def read_each(name: str, vocabulary: Vocabulary, reading: Reading) -> list[Work]:
    """For a TEXT that is no file: one work, or all that is securely one author's."""
    shelf = Shelf.open()
    entries = all_entries(shelf)
    name, guess = interpret(name, entries)
    if not (found := look_up(name, entries)):
        raise missing(name, advice(name, entries))
    reader = EditionReader(shelf, vocabulary, reading)
    if names_a_work(name):
        return [warned(_work(found[0], name, reader), [guess])]
    return _author(found, name, reader)


def read_as_one(name: str, vocabulary: Vocabulary, reading: Reading) -> Work:
    """As ``read_each``, with an author's works joined, and each cited under its title."""
    works = read_each(name, vocabulary, reading)
    if len(works) == 1:
        return works[0]
    cited = [cited_under(label(work.title), work) for work in works]
    return join_works(works[0].author or name, cited)


def _work(entry: Entry, name: str, reader: EditionReader) -> Work:
    if not (edition := reader.shelf.best(entry)):
        raise VarroError(
            f"{entry.credited}'s {entry.title} is not in your library yet. To fetch it: "
            f"{_download(name, entry.id)}"
        )
    work = reader.read(entry, edition)
    cited = work_cited(work.refs, str(reader.reading.get("passage") or ""))
    if cited and not abbreviates(cited, entry):
        raise VarroError(
            f"The passage is cited from '{cited}', but the text is {entry.credited}'s "
            f"{entry.title}. If that is the work you mean, give the numbers alone."
        )
    return work


def _author(entries: Sequence[Entry], name: str, reader: EditionReader) -> list[Work]:
    """Where all the works are doubtful, as Pseudo-Vergil's are, they are what was asked for."""
    wanted = [entry for entry in entries if not entry.is_doubtful] or entries
    editions = {entry.id: edition for entry in entries if (edition := reader.shelf.best(entry))}
    here = [entry for entry in wanted if entry.id in editions and entry.within not in editions]
    author = wanted[0].credited
    fetch = _download(name, slug(author))
    if not here:
        raise VarroError(f"{author} is not in your library yet. To fetch the works: {fetch}")
    first, *others = (reader.read(entry, editions[entry.id], securely=True) for entry in here)
    warnings = []
    if doubtful := [e.title for e in entries if e not in wanted and e.id in editions]:
        warnings.append(f"Left out, as not securely by {author}: {some(doubtful)}.")
    if absent := [e.title for e in wanted if not {e.id, e.within} & editions.keys()]:
        warnings.append(f"Not in your library yet: {some(absent)}. To fetch the rest: {fetch}")
    return [warned(first, warnings), *others]


def _download(name: str, id_: str) -> str:
    """The command that fetches ``id_``, from the collection that ``name`` asked for."""
    collection = slug(split(name)[0])
    return f"varro library download {f'{collection}:{id_}' if collection else id_}"

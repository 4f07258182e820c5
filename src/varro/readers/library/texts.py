"""Reads the works that a name in the library stands for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from varro.errors import VarroError
from varro.readers.draft import Draft
from varro.readers.joining import cited_under, join_files, join_works, named
from varro.readers.languages import normalise
from varro.readers.library.catalogue import OWN, Edition, Entry, File, catalogue
from varro.readers.library.names import advice, look_up, names_a_work, slug
from varro.readers.library.own import all_entries
from varro.readers.library.shelf import Shelf
from varro.readers.options import Reading, check, narrow
from varro.readers.paths import missing
from varro.readers.works import make_work, read_work, warned, whole
from varro.text import Passage, Vocabulary, Work

_LISTED = 6  # titles in a warning


def load_work(name: str, **reading: Unpack[Reading]) -> Passage:
    """A work in the library, by its id or another of its names. No name is taken for a path."""
    check(reading)
    shelf = Shelf.open()
    entries = all_entries(shelf)
    if not (names_a_work(name) and (found := look_up(name, entries))):
        raise VarroError(
            f"There is no work '{name}' in the library. {advice(name, entries)}".strip()
        )
    work = _Reader(shelf, Vocabulary(normalise), reading).work(found[0], name)
    return narrow(whole(work), reading)


def read_each(name: str, vocabulary: Vocabulary, reading: Reading) -> list[Work]:
    """For a TEXT that is no file: one work, or all that is securely one author's."""
    shelf = Shelf.open()
    entries = all_entries(shelf)
    if not (found := look_up(name, entries)):
        raise missing(name, advice(name, entries))
    reader = _Reader(shelf, vocabulary, reading)
    return [reader.work(found[0], name)] if names_a_work(name) else reader.author(found, name)


def read_as_one(name: str, vocabulary: Vocabulary, reading: Reading) -> Work:
    """As ``read_each``, with an author's works joined, and each cited under its title."""
    works = read_each(name, vocabulary, reading)
    if len(works) == 1:
        return works[0]
    cited = [cited_under(slug(work.title).replace("-", "_"), work) for work in works]
    return join_works(works[0].author or name, cited)


class _Reader:
    def __init__(self, shelf: Shelf, vocabulary: Vocabulary, reading: Reading) -> None:
        self.shelf, self.vocabulary, self.reading = shelf, vocabulary, reading

    def work(self, entry: Entry, name: str) -> Work:
        if not (edition := self.shelf.best(entry)):
            raise VarroError(
                f"{entry.credited}'s {entry.title} is not in your library yet. To fetch it: "
                f"varro library download {_as_asked(name, entry.id)}"
            )
        return warned(self.edition(entry, edition), [entry.doubt])

    def author(self, entries: Sequence[Entry], name: str) -> list[Work]:
        """Where all the works are doubtful, as Pseudo-Vergil's are, they are what was asked for."""
        secure = [entry for entry in entries if not entry.is_doubtful]
        wanted = secure or entries
        editions = {e.id: edition for e in wanted if (edition := self.shelf.best(e))}
        here = [entry for entry in wanted if entry.id in editions and entry.within not in editions]
        author = wanted[0].credited
        fetch = f"varro library download {_as_asked(name, slug(author))}"
        if not here:
            raise VarroError(f"{author} is not in your library yet. To fetch the works: {fetch}")
        works = [self.edition(entry, editions[entry.id], entry.doubted) for entry in here]
        absent = [e.title for e in wanted if not {e.id, e.within} & editions.keys()]
        doubted = [f"parts of {entry.title}" for entry in here if entry.doubted]
        doubted += [e.title for e in entries if e not in wanted and self.shelf.best(e)]
        warnings = [
            f"Left out, as not securely {author}'s: {_some(doubted)}." * bool(doubted),
            f"Not in your library yet: {author}'s {_some(absent)}. To fetch the rest: {fetch}"
            * bool(absent),
            *dict.fromkeys(entry.doubt for entry in here if entry.is_doubtful),
        ]
        return [warned(works[0], warnings), *works[1:]]

    def edition(self, entry: Entry, edition: Edition, omitted: Sequence[str] = ()) -> Work:
        if edition.collection == OWN:
            work = self.own_files(entry, [Path(file.path) for file in edition.files])
            if omitted:  # its citations may not be the catalogue's
                work = warned(work, [entry.doubt])
        else:
            parts = [self.file(entry, edition, file) for file in edition.files]
            work = self.without([*edition.strays, *omitted], join_works(entry.title, parts))
        work = replace(work, title=entry.title, author=entry.credited)
        return warned(work, [_flaw(entry, edition)])

    def own_files(self, entry: Entry, paths: Sequence[Path]) -> Work:
        folder = next(f for f in self.shelf.folders if paths[0].is_relative_to(f))
        parts = {p.relative_to(folder): read_work(p, self.vocabulary, self.reading) for p in paths}
        return join_files(entry.title, parts)

    def file(self, entry: Entry, edition: Edition, file: File) -> Work:
        path = self.shelf.root / file.path
        if not self.shelf.has_intact(file):
            raise VarroError(
                f"{path} has changed since it was fetched. To replace it: "
                f"varro library download {edition.collection}:{entry.id}"
            )
        commit = catalogue().collections[edition.collection].commit
        work = read_work(path, self.vocabulary, self.reading)
        return cited_under(
            file.label, named(work, f"{edition.collection}@{commit[:7]}:{path.name}")
        )

    def without(self, books: Sequence[str], work: Work) -> Work:
        """The work less some of its books, and only once where its file holds it twice over."""
        prefixes, rows = (
            tuple(f"{book}." for book in books),
            [*zip(work.refs, work.lines, strict=True)],
        )
        once = dict.fromkeys(rows)
        kept = [
            row
            for row in (once if 2 * len(once) <= len(rows) else rows)
            if not row[0].startswith(prefixes)
        ]
        if len(kept) == len(rows):
            return work
        refs, lines = map(list, zip(*kept, strict=True))
        draft = Draft(refs, lines, work.form, input_format=work.input_format)
        rest = make_work(draft, work.sources[0], self.vocabulary, self.reading)
        return replace(rest, sources=work.sources, set_aside=work.set_aside, warnings=work.warnings)


def _flaw(entry: Entry, edition: Edition) -> str:
    if not edition.flaw:
        return ""
    best = next(known for known in catalogue().entries if known.id == entry.id).editions[0]
    better = f" For a better text: {entry.id}, after varro library download {entry.id}"
    return f"{entry.title} in {edition.collection} {edition.flaw}." + better * (best != edition)


def _as_asked(name: str, id_: str) -> str:
    """``id_``, in the collection that ``name`` asked for."""
    collection, colon, _ = name.partition(":")
    return f"{slug(collection)}:{id_}" if colon else id_


def _some(titles: Sequence[str]) -> str:
    more = len(titles) - _LISTED
    return ", ".join(titles[:_LISTED]) + f" and {more} more" * (more > 0)

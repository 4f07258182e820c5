"""From an edition's files to one work, under its proper title and author."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from varro.catalogue.entries import OWN, Edition, Entry, File, catalogue
from varro.catalogue.shelf import Shelf
from varro.errors import VarroError
from varro.readers.joining import cited_under, join_files, join_works, named
from varro.readers.options import Reading
from varro.readers.parsed import ParsedText
from varro.readers.works import make_work, read_work, warned
from varro.text import Vocabulary, Work


@dataclass(frozen=True)
class EditionReader:
    shelf: Shelf
    vocabulary: Vocabulary
    reading: Reading

    def read(self, entry: Entry, edition: Edition, securely: bool = False) -> Work:
        """With ``securely``, the books that may be another's are left out."""
        doubt = entry.doubt
        if edition.collection == OWN:  # whose citations may not be the catalogue's
            work = self._own(entry, [Path(file.path) for file in edition.files])
        else:
            parts = [self._file(entry, edition, file) for file in edition.files]
            omitted = entry.doubted if securely else ()
            work = self._without([*edition.strays, *omitted], join_works(entry.title, parts))
            if omitted:
                doubt += " That part is left out."
        work = replace(work, title=entry.title, author=entry.credited)
        return warned(work, [doubt, _flaw(entry, edition)])

    def _own(self, entry: Entry, paths: Sequence[Path]) -> Work:
        folder = next(filter(paths[0].is_relative_to, self.shelf.folders))
        parts = {p.relative_to(folder): read_work(p, self.vocabulary, self.reading) for p in paths}
        return join_files(entry.title, parts)

    def _file(self, entry: Entry, edition: Edition, file: File) -> Work:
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

    def _without(self, books: Sequence[str], work: Work) -> Work:
        """The work less some of its books, and only once where its file holds it twice over."""
        rows = list(zip(work.refs, work.lines, strict=True))
        once = list(dict.fromkeys(rows))
        kept = once if 2 * len(once) <= len(rows) else rows
        if prefixes := tuple(f"{book}." for book in books):
            kept = [row for row in kept if not row[0].startswith(prefixes)]
        if len(kept) == len(rows):
            return work
        refs, lines = map(list, zip(*kept, strict=True))
        draft = ParsedText(refs, lines, work.form, input_format=work.input_format)
        rest = make_work(draft, work.sources[0], self.vocabulary, self.reading)
        return replace(rest, sources=work.sources, set_aside=work.set_aside, warnings=work.warnings)


def _flaw(entry: Entry, edition: Edition) -> str:
    if not edition.flaw:
        return ""
    best = next(known for known in catalogue().entries if known.id == entry.id).editions[0]
    better = f" A better one is {best.collection}:{entry.id}." if best != edition else ""
    return f"This edition of {entry.title} {edition.flaw}.{better}"

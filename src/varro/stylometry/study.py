"""What the three commands share: their inputs, their counting and the frame of their report."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple, Unpack

from varro.errors import VarroError
from varro.readers import Reading, TextSource
from varro.readers.paths import existing, source_of
from varro.report import Block, Report, sign
from varro.stylometry import samples
from varro.stylometry.copies import overlaps
from varro.stylometry.frequency_tables import read_table, shorten, table_among
from varro.stylometry.labels import LabelFile
from varro.stylometry.sets.choice import Counting
from varro.stylometry.sets.notes import annotation_warnings, models_used
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Item, Text, accented_alike, checked, read_texts, reading_warnings
from varro.stylometry.trees import Tree
from varro.support.options import check_unused


class Finding(NamedTuple):
    """What a command or a view gives to the report."""

    headline: str
    summary: Mapping[str, Any]
    blocks: Sequence[Block]
    tree: Tree | None = None


@dataclass
class Study:
    entries: Sequence[Item]
    counting: Counting
    saved: FeatureTable | None = None  # where a table was given in place of texts
    files: list[str | os.PathLike[str]] = field(default_factory=list)  # tables and labels
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, sources: Sequence[TextSource], counting: Counting, **reading: Unpack[Reading]
    ) -> "Study":
        warnings: list[str] = []
        if not (path := table_among(sources)):
            texts = accented_alike(read_texts(sources, **reading), warnings)
            return cls(texts, counting, warnings=warnings)
        reason = "needs texts, not a table of their frequencies"
        check_unused(reason, set=counting.set, ngram=counting.ngram, skip=counting.skip, **reading)
        table = read_table(path, warnings)
        return cls(table.rows, counting, table, [path], warnings)

    def texts(self, purpose: str = "This") -> list[Text]:
        if self.saved is not None:
            raise VarroError(f"{purpose} needs the texts themselves, not a table of frequencies.")
        return _texts(self.entries)

    def label(self, file: LabelFile) -> None:
        """Label the entries. A text gives way to its passages, if the file labels those."""
        self.files.append(file.path)
        labelled: dict[int, list[Item]] = {}
        for index, label, cells in file.match(self.entries):
            entry, citation = self.entries[index], cells.get("passage")
            part = self._part(entry, citation) if citation else entry
            labelled.setdefault(index, []).append(replace(part, label=label, cells=cells))
        parts = (labelled.get(i, [replace(e, label=None)]) for i, e in enumerate(self.entries))
        self.entries = list(chain.from_iterable(parts))
        if self.saved is None:
            self.entries = checked(self.texts())

    def table(self, entries: Sequence[Item], others: Sequence[Item] = ()) -> FeatureTable:
        """A row for each entry, then for the ``others``, which have no say in what is counted."""
        if self.saved is None:
            return self.count(samples.whole(_texts(entries)), samples.whole(_texts(others)))
        table = self.saved.select([*entries, *others])
        table = shorten(table, self.counting.most_frequent, self.counting.culling)
        return table.comparable(self.warnings)

    def copies(self, entries: Sequence[Item]) -> list[tuple[int, int]]:
        """The places of entries that repeat each other: in their words, or else their figures."""
        if self.saved is None:
            places = {entry: i for i, entry in enumerate(entries)}
            return [(places[part], places[whole]) for part, whole in overlaps(_texts(entries))]
        first: dict[bytes, int] = {}
        rows = enumerate(self.saved.select(entries).values)
        return [(i, first.setdefault(row.tobytes(), i)) for i, row in rows]

    def count(
        self, rows: Sequence[samples.Sample], others: Sequence[samples.Sample] = ()
    ) -> FeatureTable:
        return self.counting.count(rows, others).comparable(self.warnings)

    def describe(self, table: FeatureTable) -> str:
        count = len(table.features)
        return f"{count:,} features" if self.saved else self.counting.describe(count)

    def report(
        self, command: str, title: str, finding: Finding, seed: int | None, **settings: Any
    ) -> Report:
        texts, notes = [] if self.saved else self.texts(), self.counting.notes
        settings = {**self.counting.settings(bool(texts)), **settings}
        given = {name: value for name, value in settings.items() if value}
        signature = sign(command, [t.passage for t in texts], given, seed=seed)
        signature["models"] = models_used(notes)
        for path in map(existing, self.files):
            if path.is_file():
                signature["inputs"].append(source_of(path.name, path.read_bytes())._asdict())
        warnings = reading_warnings(texts) + annotation_warnings(notes)
        warnings += dict.fromkeys(self.warnings)
        headline, summary, blocks, tree = finding
        exports = {"newick": tree.newick} if tree else {}
        return Report(title, headline, summary, blocks, signature, warnings, exports)

    def _part(self, entry: Item, citation: str) -> Text:
        self.texts("A label file with a column of passages")
        assert isinstance(entry, Text)
        try:
            passage = entry.passage.select(citation)
        except VarroError as error:
            raise VarroError(f"{self.files[-1]}, {entry.name} {citation}: {error}") from None
        if not len(passage.word_ids):
            raise VarroError(f"{entry.name} {citation} is empty: it has no words.")
        return replace(entry, name=f"{entry.name} {passage.citation}", passage=passage)


def _texts(entries: Sequence[Item]) -> list[Text]:
    return [entry for entry in entries if isinstance(entry, Text)]

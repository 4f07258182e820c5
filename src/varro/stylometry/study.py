"""What the three commands share: their inputs, their counting and the frame of their report."""

import hashlib
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

from varro.errors import VarroError
from varro.readers import Reading, TextSource
from varro.report import Block, Report, sign
from varro.stylometry import samples
from varro.stylometry.frequency_tables import read_table, shorten, table_among
from varro.stylometry.labels import LabelFile, Labelled
from varro.stylometry.options import check_unused
from varro.stylometry.sets import Counting
from varro.stylometry.sets.annotations import annotation_warnings, models_used
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Entry, Text, checked, read_texts, reading_warnings


@dataclass
class Study:
    entries: Sequence[Entry]
    counting: Counting
    saved: FeatureTable | None = None  # where a table was given in place of texts
    files: list[str | os.PathLike[str]] = field(default_factory=list)  # tables and labels
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, sources: Sequence[TextSource], counting: Counting, **reading: Unpack[Reading]
    ) -> "Study":
        if not (path := table_among(sources)):
            return cls(read_texts(sources, **reading), counting)
        reason = "needs texts, not a table of their frequencies"
        check_unused(reason, set=counting.set, ngram=counting.ngram, skip=counting.skip, **reading)
        warnings: list[str] = []
        table = read_table(path, warnings)
        return cls(table.rows, counting, table, [path], warnings)

    def texts(self, purpose: str = "This") -> list[Text]:
        if self.saved is not None:
            raise VarroError(f"{purpose} needs the texts themselves, not a table of frequencies.")
        return [entry for entry in self.entries if isinstance(entry, Text)]

    def label(self, file: LabelFile) -> list[dict[str, str]]:
        """Label the entries, and return each one's row of the file.

        A text gives way to its passages, if the file labels those.
        """
        self.files.append(file.path)
        rows_of: dict[int, list[Labelled]] = {}
        for row in file.match(self.entries):
            rows_of.setdefault(row.entry, []).append(row)
        entries, cells = [], []
        for index, entry in enumerate(self.entries):
            for row in rows_of.get(index, [Labelled(index, "", None, {})]):
                part = self._part(entry, row.passage) if row.passage else entry
                entries.append(replace(part, label=row.label))
                cells.append(row.cells)
        self.entries = entries
        if self.saved is None:
            self.entries = checked(self.texts())
        return cells

    def table(self) -> FeatureTable:
        """A row for each entry."""
        if self.saved is None:
            return self.count(samples.whole(self.texts()))
        table = replace(self.saved, rows=self.entries)
        table = shorten(table, self.counting.most_frequent, self.counting.culling)
        return table.comparable(self.warnings)

    def count(
        self, rows: Sequence[samples.Sample], others: Sequence[samples.Sample] = ()
    ) -> FeatureTable:
        return self.counting.count(rows, others).comparable(self.warnings)

    def describe(self, table: FeatureTable) -> str:
        count = len(table.features)
        return f"{count:,} features" if self.saved else self.counting.describe(count)

    def report(
        self,
        command: str,
        title: str,
        headline: str,
        summary: Mapping[str, Any],
        blocks: Sequence[Block],
        settings: Mapping[str, Any],
        seed: int | None = None,
        exports: Mapping[str, Callable[[], str]] | None = None,
    ) -> Report:
        texts, notes = [] if self.saved else self.texts(), self.counting.notes
        settings = {**self.counting.settings(bool(texts)), **settings}
        given = {name: value for name, value in settings.items() if value}
        signature = sign(command, [t.passage for t in texts], given, seed=seed)
        signature["models"] = models_used(notes)
        for path in (Path(file).expanduser() for file in self.files if os.path.isfile(file)):  # noqa: PTH113
            checksum = hashlib.sha256(path.read_bytes()).hexdigest()
            signature["inputs"].append({"name": path.name, "sha256": checksum})
        warnings = [*reading_warnings(texts), *annotation_warnings(notes), *self.warnings]
        return Report(title, headline, summary, blocks, signature, warnings, exports or {})

    def _part(self, entry: Entry, citation: str) -> Text:
        self.texts("A label file with a column of passages")
        assert isinstance(entry, Text)
        try:
            passage = entry.passage.select(citation)
        except VarroError as error:
            raise VarroError(f"{self.files[-1]}, {entry.name} {citation}: {error}") from None
        if not len(passage.word_ids):
            raise VarroError(f"{entry.name} {citation} is empty: it has no words.")
        return replace(entry, name=f"{entry.name} {passage.citation}", passage=passage)

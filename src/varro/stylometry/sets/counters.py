"""The two ways to fill columns: from a fixed list of features, or with the commonest n-grams.

Each has an ``observer``, which may run in another process, and takes its result in ``add``.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from typing import Any

import numpy as np

from varro.document import Document
from varro.features.measures import Hits, Measures, Selection
from varro.stylometry.samples import Sample
from varro.stylometry.sets.grams import Frequent
from varro.stylometry.sets.notes import Notes, notes_on
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text
from varro.support.arrays import Floats
from varro.support.cores import parallel_map
from varro.support.progress import track
from varro.text import Passage
from varro.text.packed import PackedWork

_SETTING_UP = 800  # each text costs as much as this many words more
_Measured = tuple[list[str], Floats, dict[str, Hits]]  # names, a row a sample, what was found
# What one set of features takes from a text, given the words of each of the text's samples.
Observer = Callable[[Document, Sequence[Selection]], Any]


@dataclass(eq=False)
class Listed:
    measure: Callable[[Document], Measures]
    every: bool = True  # keep even the features that apply to no text
    remember: bool = False  # where everything stands, for ``find``
    names: Sequence[str] = ()  # known once it has counted
    _values: list[Floats] = field(default_factory=list)
    _found: dict[Text, dict[str, Hits]] = field(default_factory=dict)

    @property
    def observer(self) -> Observer:
        return partial(_measure, self.measure, self.remember)

    def add(self, samples: Sequence[Sample], measured: Any) -> None:
        self.names, values, self._found[samples[0].text] = measured
        self._values.append(values)

    def table(self, rows: Sequence[Sample], deciding: int) -> FeatureTable:
        table = FeatureTable(rows, self.names, np.vstack(self._values))
        table = table.keep(np.flatnonzero(self.every | ~np.isnan(table.values).all(axis=0)))
        self.names = table.features
        return table

    def find(self, text: Text, column: int) -> Hits:
        return self._found[text][self.names[column]]


def _measure(
    measure: Callable[[Document], Measures],
    remember: bool,
    text: Document,
    samples: Sequence[Selection],
) -> _Measured:
    measures = measure(text)
    values = np.column_stack([its.values(text.passage, samples) for its in measures.values()])
    return list(measures), values, {name: its.found for name, its in measures.items() if remember}


Counter = Listed | Frequent
_Part = tuple[str, slice, list[Selection]]  # a text's name, its lines in its work, its samples


def fill(
    counters: Sequence[Counter], rows: Sequence[Sample], pace: float, with_scansions: bool
) -> dict[str, Notes]:
    """Give each counter each text, which is tagged and scanned once, at ``pace`` seconds a word."""
    texts, notes = [list(run) for _, run in groupby(rows, lambda row: row.text)], {}
    if observing := {counter: counter.observer for counter in counters if counter.observer}:
        seconds = pace * sum(samples[0].text.size + _SETTING_UP for samples in texts)
        by_work = groupby(texts, lambda samples: samples[0].text.passage.work)
        jobs = [(PackedWork(work), list(map(_part, its))) for work, its in by_work]
        observe = partial(_observe, [*observing.values()], with_scansions)
        observed = chain.from_iterable(parallel_map(observe, jobs, "Counting", seconds))
        for samples, (results, its_notes) in zip(texts, observed, strict=True):
            notes[samples[0].text.name] = its_notes
            for counter, result in zip(observing, results, strict=True):
                counter.add(samples, result)
    for counter in counters:
        if not counter.observer:
            for samples in track(texts, "Counting"):
                counter.add(samples, None)
    return notes


def _part(samples: Sequence[Sample]) -> _Part:
    text = samples[0].text
    return text.name, slice(text.passage.start, text.passage.stop), [s.words for s in samples]


def _observe(
    observers: Sequence[Observer], with_scansions: bool, job: tuple[PackedWork, list[_Part]]
) -> list[tuple[list[Any], Notes]]:
    packed, parts = job
    work, observed = packed.unpack(), []
    for name, lines, samples in parts:
        text = Document(Passage(work, lines.start, lines.stop), name)
        results = [observer(text, samples) for observer in observers]
        observed.append((results, notes_on(text, with_scansions)))
    return observed

"""The two ways to fill columns: from a fixed list of features, or with the commonest n-grams.

Each has an ``observer``, which may run in another process, and takes its result in ``add``.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from varro.stylometry.samples import Sample, Words
from varro.stylometry.sets.annotations import Annotated, Notes
from varro.stylometry.sets.grams import Grams, Stream, Tally
from varro.stylometry.sets.measures import Hits, Measures
from varro.stylometry.sets.observing import Observer, observe
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text
from varro.support.arrays import Array, Floats
from varro.support.progress import track

_SETTING_UP = 800  # each text costs as much as this many words more
_Measured = tuple[list[str], Floats, dict[str, Hits]]  # names, a row a sample, what was found


@dataclass(eq=False)
class Listed:
    measure: Callable[[Annotated], Measures]
    every: bool = True  # keep even the features that apply to no text
    remember: bool = False  # where everything stands, for ``find``
    names: Sequence[str] = ()  # known once it has counted
    _values: list[Floats] = field(default_factory=list)
    _found: dict[Text, dict[str, Hits]] = field(default_factory=dict)

    @property
    def observer(self) -> Observer:
        return partial(_measure, self.measure, self.remember)

    def add(self, samples: Sequence[Sample], measured: _Measured) -> None:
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
    measure: Callable[[Annotated], Measures],
    remember: bool,
    text: Annotated,
    samples: Sequence[Words],
) -> _Measured:
    measures = measure(text)
    values = np.column_stack([its.values(text.passage, samples) for its in measures.values()])
    return list(measures), values, {name: its.found for name, its in measures.items() if remember}


@dataclass(eq=False)
class Frequent:
    grams: Grams
    most: int
    culling: float
    always: Sequence[int] = ()  # grams that have a column whether they occur or not
    remember: bool = False
    names: Sequence[str] = ()
    _keys: Array = field(init=False)
    _tallies: list[Tally] = field(default_factory=list)
    _streams: dict[Text, Stream] = field(default_factory=dict)

    @property
    def observer(self) -> Observer | None:
        return self.grams.alphabet.observer

    def add(self, samples: Sequence[Sample], observed: Any) -> None:
        stream = self.grams.alphabet.read(text := samples[0].text, observed)
        self._tallies += self.grams.tally(stream, samples)
        if self.remember:
            self._streams[text] = stream

    def table(self, rows: Sequence[Sample], deciding: int) -> FeatureTable:
        """Only the first ``deciding`` rows have a say in which grams are counted."""
        if self.always:
            self._keys = np.array(self.always)
        else:
            self._keys = self.grams.commonest(self._tallies[:deciding], self.most, self.culling)
        table = self.grams.table(rows, self._tallies, self._keys)
        self.names = table.features
        return table

    def find(self, text: Text, column: int) -> Hits:
        return self.grams.find(self._streams[text], text.passage, self._keys[column])


Counter = Listed | Frequent


def fill(
    counters: Sequence[Counter], rows: Sequence[Sample], pace: float, with_scansions: bool
) -> dict[str, Notes]:
    """Give each counter each text, which is tagged and scanned once, at ``pace`` seconds a word."""
    texts, notes = [list(run) for _, run in groupby(rows, lambda row: row.text)], {}
    if observing := {counter: counter.observer for counter in counters if counter.observer}:
        seconds = pace * sum(samples[0].text.size + _SETTING_UP for samples in texts)
        observed = observe(texts, [*observing.values()], seconds, with_scansions)
        for samples, (results, its_notes) in zip(texts, observed, strict=True):
            notes[samples[0].text.name] = its_notes
            for counter, result in zip(observing, results, strict=True):
                counter.add(samples, result)
    for counter in counters:
        if isinstance(counter, Frequent) and not counter.observer:
            for samples in track(texts, "Counting"):
                counter.add(samples, None)
    return notes

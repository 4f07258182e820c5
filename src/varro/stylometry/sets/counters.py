"""The two ways to fill columns: from a fixed list of features, or with the commonest n-grams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from varro.progress import track
from varro.stylometry.samples import Sample
from varro.stylometry.sets.grams import Grams, Keys
from varro.stylometry.sets.measures import Hits, Measures
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text


@dataclass
class Listed:
    measure: Callable[[Text], Measures]
    every: bool = True  # keep even the features that apply to no text
    names: Sequence[str] = ()  # known once it has counted

    def count(self, samples: Sequence[Sample], others: Sequence[Sample]) -> FeatureTable:
        rows, blocks = [*samples, *others], []
        for own in track(_by_text(rows), "Counting"):
            measures = self.measure(own[0].text)
            blocks.append(np.column_stack([measure.values(own) for measure in measures.values()]))
            self.names = list(measures)
        table = FeatureTable(rows, self.names, np.vstack(blocks))
        table = table.keep(np.flatnonzero(self.every | ~np.isnan(table.values).all(axis=0)))
        self.names = table.features
        return table

    def find(self, text: Text, column: int) -> Hits:
        return self.measure(text)[self.names[column]].found


@dataclass
class Frequent:
    grams: Grams
    most: int
    culling: float
    always: Sequence[int] = ()  # grams that have a column whether they occur or not
    keys: Keys = field(init=False)
    names: Sequence[str] = ()

    def count(self, samples: Sequence[Sample], others: Sequence[Sample]) -> FeatureTable:
        """The ``others`` are counted too, but have no say in which grams are."""
        rows = [*samples, *others]
        tallies = [t for own in track(_by_text(rows), "Counting") for t in self.grams.tally(own)]
        if self.always:
            self.keys = np.array(self.always)
        else:
            self.keys = self.grams.commonest(tallies[: len(samples)], self.most, self.culling)
        table = self.grams.table(rows, tallies, self.keys)
        self.names = table.features
        return table

    def find(self, text: Text, column: int) -> Hits:
        return self.grams.find(text, self.keys[column])


Counter = Listed | Frequent


def _by_text(samples: Sequence[Sample]) -> list[list[Sample]]:
    return [list(run) for _, run in groupby(samples, lambda sample: sample.text)]

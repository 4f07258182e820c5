"""A passage examined against one author: as a whole, window by window, and for changes of hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import logit, stdtr

from varro.authorship.evidence import Evidence
from varro.authorship.learning.counting import units_in
from varro.authorship.learning.history import measure, window_means
from varro.authorship.learning.profiles import STANDARD_WINDOW
from varro.authorship.learning.trials import LENGTHS
from varro.authorship.learning.verdicts import SHORTEST
from varro.authorship.verification.judgement import (
    INCONSISTENT,
    LEAST_POWER,
    UNDECIDED,
    Limits,
    Measured,
    judge,
)
from varro.authorship.verification.reference import Reference
from varro.catalogue.authors import canonical_author
from varro.support.arrays import Array

SIGNIFICANCE = 0.05  # for the whole text, however many windows it has
_TAIL = 10  # degrees of freedom: real passages stray more often than a normal curve would have it
_SLIDING = 3  # a window that slides makes about this many tests for each length that it moves


class Departure(NamedTuple):
    units: slice
    deviations: float  # below the text's usual log-odds, in his own standard deviations
    p: float  # allowing for the number of places tested


@dataclass(frozen=True)
class Examination:
    evidence: Evidence
    author: str

    @cached_property
    def _record(self) -> dict[str, Any]:
        return self.evidence.panel.models[-1].manifest.settings["verification"]

    @cached_property
    def limits(self) -> Limits:
        return Limits(**self._record["limits"])

    def measured(self, length: float) -> Measured:
        return Measured(**self._record["measured"][_tested(length)])

    def power(self, length: float) -> float:
        """The share of other authors' passages of this length that are rejected as his."""
        shipped = len(self.evidence.panel.models) == 1 and not self.evidence.panel.texts
        if shipped and self.author in self._record["power"]:
            return self._record["power"][self.author][_tested(length)]
        return self.measured(length).impostors_inconsistent

    @property
    def impostors(self) -> list[str]:
        return [name for name in self.evidence.comparable if name != self.author]

    @property
    def same_genre(self) -> list[str] | None:
        """Those of the impostors who wrote in one of his genres, if Varro knows his."""
        genres = self._record["genres"]
        if (his := genres.get(canonical_author(self.author))) is None:
            return None
        return [name for name in self.impostors if set(his) & set(genres.get(name, ()))]

    def reference(self, size: int) -> Reference:
        units = units_in(size, self.evidence.passage.form)
        if units not in self._references:
            history = self.evidence.panel.history
            self._references[units] = Reference(history, self.author, self.evidence.metres, units)
        return self._references[units]

    @cached_property
    def _references(self) -> dict[int, Reference]:
        return {}

    @cached_property
    def _measures(self) -> Array:
        panel, units = self.evidence.panel, self.evidence.units
        found = measure(units, self.author, panel.profiles, panel.weights, panel.history.metrical)
        return self.reference(self.evidence.whole.size).with_metres(found, units.metres)

    def summary(self, units: slice) -> Array:
        sizes = self.evidence.exposure[units].sum(1)
        return sizes @ self._measures[units] / max(sizes.sum(), 1)

    def probability(self, units: slice) -> float:
        return float(
            self.evidence.find(units).probabilities[self.evidence.authors.index(self.author)]
        )

    def can_tell(self, units: slice) -> bool:
        found = self.evidence.find(units)
        powerful = found.length >= SHORTEST and self.power(found.length) >= LEAST_POWER
        return found.legible and powerful and bool(self.impostors)

    def verdict(self, units: slice) -> str:
        if not self.can_tell(units):
            return UNDECIDED
        found, rules = self.evidence.find(units), self.evidence.panel.rules
        passage = self.summary(units)[None], np.array([self.probability(units)])
        return str(judge(self.reference(found.size), *passage, found.length, rules, self.limits)[0])

    @cached_property
    def departures(self) -> list[Departure]:
        """Where a sliding window falls far below the text's own level, low enough to reject."""
        evidence, step = self.evidence, self.evidence.units_in_window
        count = len(evidence.scores)
        if not step or count < 2 * step or not self.impostors:
            return []
        size = int(evidence.tally.units.sizes[:step].sum())
        length = size / STANDARD_WINDOW[evidence.passage.form]
        calibration, first = evidence.panel.rules.calibration, np.arange(count - step + 1)
        sizes = window_means(evidence.exposure.sum(1), first, first + step)
        read = 2 * sizes * step >= size
        if not read.any():
            return []
        scores = (
            window_means(evidence.scores, first, first + step) / sizes.clip(1e-9)[:, None, None]
        )
        his = calibration.probabilities(scores, length)[:, evidence.authors.index(self.author)]
        levels = logit(his.clip(1e-12, 1 - 1e-12))
        spread = self.reference(size).spread_within_works(calibration.weights(length)) or np.inf
        deviations = np.where(read, (np.median(levels[read]) - levels) / spread, 0)
        p = stdtr(_TAIL, -deviations) * (1 + _SLIDING * (count / step - 1))
        found = []
        while p[start := int(p.argmin())] < SIGNIFICANCE:
            if his[start] < self.limits.at(length)[1]:
                units = slice(start, start + step)
                found.append(Departure(units, float(deviations[start]), float(p[start])))
            p[max(start - step + 1, 0) : start + step] = 1
        return sorted(found, key=lambda departure: departure.units.start)

    def window_verdicts(self, windows: Sequence[slice]) -> list[str]:
        """Among many windows some fail by chance. One is rejected only with more against it."""
        departs = np.zeros(len(self.evidence.scores), bool)
        for departure in self.departures:
            departs[departure.units] = True
        whole_rejected = self.verdict(slice(None)) == INCONSISTENT
        verdicts = []
        for window in windows:
            verdict = self.verdict(window)
            if departs[window].mean() > 0.4:
                verdict = INCONSISTENT
            elif verdict == INCONSISTENT and not whole_rejected:
                verdict = UNDECIDED
            verdicts.append(verdict)
        return verdicts


def _tested(length: float) -> int:
    """The index of the longest tested length that a text reaches."""
    return max(int(np.searchsorted(LENGTHS, 1.07 * length, "right")) - 1, 0)

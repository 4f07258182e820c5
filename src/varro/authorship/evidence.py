"""A passage weighed against a panel: its scores, its verdict, and each word's share of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from varro.authorship.learning.counting import WORDS_IN_UNIT, units_in
from varro.authorship.learning.overlap import earlier_copies
from varro.authorship.learning.profiles import RUN_ON_VERSE, STANDARD_WINDOW
from varro.authorship.learning.verdicts import SHORTEST, Verdict, lopsided
from varro.authorship.panel import Panel
from varro.errors import VarroError
from varro.features.tally import Occurrences, Tally, Units, tally
from varro.models import ModelFile
from varro.support.arrays import Array
from varro.text import Form, Passage

_LEGIBLE = 0.25  # where fewer of the lines scan, those that do may be accidents
_FORMULAIC = 0.6  # even in Homer, far more of the words than this are no repetition


class Finding(NamedTuple):
    """What a stretch of the passage shows. The arrays cover candidates and foils alike."""

    size: int  # the lines or words that counted
    length: float  # the same in standard windows, less any wholesale repetition
    repeats_itself: bool
    legible: bool  # enough of it is in the profiles' metres
    scores: Array  # authors x channels
    probabilities: Array
    nearest: str  # of the candidates
    verdict: Verdict


@dataclass(frozen=True)
class Evidence:
    panel: Panel
    tally: Tally
    window: int | None  # in lines of verse or words of prose

    @property
    def units_in_window(self) -> int | None:
        return self.window and self.window // _words_in_unit(self.window, self.passage.form)

    @property
    def passage(self) -> Passage:
        return self.tally.text.passage

    @property
    def models(self) -> list[ModelFile]:
        return [*self.panel.models, *self.tally.text.models]

    @cached_property
    def authors(self) -> list[str]:
        return list(self.panel.weights.authors)

    @cached_property
    def units(self) -> Units:
        """The passage's counts, in the profiles' columns."""
        units, channels = self.tally.units, self.panel.weights.channels
        counts = {n: Occurrences(c.features, c.align(units.counts[n])) for n, c in channels.items()}
        return units._replace(counts=counts)

    @cached_property
    def scores(self) -> Array:
        return self.panel.weights.score(self.units)

    @cached_property
    def exposure(self) -> Array:
        return self.panel.weights.exposure(self.tally.units)

    @cached_property
    def metres(self) -> list[str]:
        """The passage's own, less those of stray lines."""
        sizes = self.exposure.sum(0)
        return list(compress(self.panel.weights.metres, sizes > sizes.sum() / 10))

    @cached_property
    def comparable(self) -> list[str]:
        """The authors who have text in those metres. One alone cannot be told from anyone."""
        alike = {b.author for b in self.panel.profiles.blocks if b.metre in self.metres}
        return sorted(alike.difference(RUN_ON_VERSE))

    @cached_property
    def whole(self) -> Finding:
        return self.find(slice(None))

    @property
    def is_run_on_verse(self) -> bool:
        probabilities = self.whole.probabilities
        return self.authors[probabilities.argmax()] in RUN_ON_VERSE and probabilities.max() > 0.5

    @cached_property
    def ranking(self) -> list[str]:
        """The candidates, the likeliest first."""
        probability = dict(zip(self.authors, self.whole.probabilities, strict=True))
        return sorted(self.panel.candidates, key=lambda author: -probability[author])

    @cached_property
    def window_findings(self) -> list[Finding]:
        return list(map(self.find, self.windows()))

    def find(self, units: slice) -> Finding:
        panel, size = self.panel, int(self.exposure[units].sum())
        fresh = self._fresh(units)
        length = fresh * size / STANDARD_WINDOW[self.passage.form]
        scores = self.scores[units].sum(0, dtype=float) / max(size, 1)
        probabilities = panel.rules.calibration.probabilities(scores, length, panel.head_start)
        among = probabilities[list(map(self.authors.index, panel.candidates))]
        verdict = panel.rules.verdict(panel.candidates, among, length)
        given = self.tally.units.sizes[units].sum()
        legible = size >= _LEGIBLE * given
        long_enough = given >= SHORTEST * STANDARD_WINDOW[self.passage.form]
        if long_enough and (not legible or len(self.comparable) == 1):
            verdict = Verdict(None, "undecided")
        nearest = panel.candidates[int(among.argmax())]
        if verdict.author:  # nearer to him than to anyone is not enough, as continuators are too
            weights = panel.rules.calibration.weights(length)
            his = scores[self.authors.index(nearest)]
            units_used = units_in(size, self.passage.form)
            if lopsided(his) or panel.history.disowns(nearest, units_used, his, weights):
                verdict = Verdict(None, "undecided")
        return Finding(size, length, fresh < 1, legible, scores, probabilities, nearest, verdict)

    def _fresh(self, units: slice) -> float:
        """The share of a stretch that is new, if that is small: pasting it twice adds nothing."""
        first, stop = self.tally.starts[list(units.indices(len(self.scores))[:2])]
        fresh = float(np.mean(self._earlier_copies[first:stop] < first)) if stop > first else 1
        return fresh if fresh < _FORMULAIC else 1

    @cached_property
    def _earlier_copies(self) -> Array:
        return earlier_copies(self.passage)

    def windows(self) -> list[slice]:
        step, count = self.units_in_window, len(self.scores)
        return [slice(i, min(i + step, count)) for i in range(0, count, step)] if step else []

    def cite(self, stretches: Sequence[slice]) -> dict[str, list[str]]:
        """The citations at which stretches of units start and end, as columns of a table."""
        first, stop = np.array([(s.start, s.stop) for s in stretches], int).reshape(-1, 2).T
        lines = first, stop - 1
        if self.passage.form == "prose":
            starts, line_of = self.tally.starts, self.passage.line_of_word
            lines = line_of[starts[first]], line_of[starts[stop] - 1]
        start, end = ([self.passage.refs[line] for line in edge] for edge in lines)
        return {"start": start, "end": end}

    def channel_shares(self, author: str) -> Array:
        """Each channel's part of the author's log-odds, before the bar is taken off."""
        weights = self.panel.rules.calibration.weights(self.whole.length)
        return self.whole.scores[self.authors.index(author)] * weights

    @property
    def worth(self) -> Array:
        """For each channel, the log-odds that one point of a unit's score adds."""
        return self.panel.rules.calibration.weights(self.whole.length) / max(self.whole.size, 1)

    def word_shares(self, author: str) -> Array:
        """Each word's part. What belongs to a whole unit is spread evenly over its words."""
        column, unit = self.authors.index(author), self.tally.unit_of_word
        own = np.zeros(len(unit))
        for worth, (name, channel) in zip(
            self.worth, self.panel.weights.channels.items(), strict=True
        ):
            own += worth * (channel.align(self.tally.by_word[name]) @ channel.weights[:, column])
        own *= self.exposure.sum(1)[unit] > 0
        rest = self.scores[:, column] @ self.worth - np.bincount(unit, own, len(self.scores))
        return own + rest[unit] / np.diff(self.tally.starts)[unit]


def weigh(passage: Passage, window: int | None, choose: Callable[[Tally], Panel]) -> Evidence:
    """``choose`` picks the panel, once the passage's metre is known."""
    if window is not None and window < 1:
        raise VarroError("--window is a number of lines of verse or words of prose: 1 or more.")
    found = tally(passage, _words_in_unit(window, passage.form))
    return Evidence(choose(found).blind_to(passage), found, window)


def _words_in_unit(window: int | None, form: Form) -> int:
    """As many as divide the window evenly. In verse a unit is a line, whatever its words."""
    sizes = range(1, WORDS_IN_UNIT + 1) if form == "prose" else [1]
    return max(n for n in sizes if (window or n) % n == 0)

"""A passage examined against one author: whole, beside his other works, and along its length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from varro.authorship.attribution import NO_TEST
from varro.authorship.evidence import Evidence, Finding
from varro.authorship.learning import claims
from varro.authorship.learning.claims import (
    CONSISTENT,
    INCONSISTENT,
    UNDECIDED,
    ClaimRules,
    Control,
    Measured,
)
from varro.authorship.learning.counting import unit_edges, units_in
from varro.authorship.learning.history import History, surprise_weights, window_means
from varro.authorship.learning.sets import SCHOOL
from varro.authorship.learning.trials import LENGTHS
from varro.authorship.learning.verdicts import SHORTEST, THIN
from varro.authorship.learning.weights import genre_scorer
from varro.authorship.verification.reference import DISAGREEING, Reference
from varro.features.tally import columns_in
from varro.features.traits import LINE, SOUNDS
from varro.support.arrays import Array
from varro.text.ragged import row_totals

SIGNIFICANCE = 0.05  # for the whole text, however many windows it has
_TAIL = 10  # degrees of freedom: real passages stray more often than a normal curve would have it
_SLIDING = 2  # a window that slides makes about this many tests for each length that it moves
_UNLIKE = 0.05  # a departure must also bring his probability below this
_SHORTEST_WORK = 1.5  # standard windows; a shorter file is taken to be an extract


class Judgement(NamedTuple):
    verdict: str
    log_ratio: float  # of the likelihood that it is his, against another's or an imitator's
    beats_school: bool


class Departure(NamedTuple):
    start: int  # its words
    stop: int
    deviations: float  # below the text's usual score, in his own standard deviations
    p: float  # allowing for the number of places tested


def _unless_disagreeing(judgement: Judgement, reference: Reference, channels: Array) -> Judgement:
    """An imitator has some of his model's habits, and misses others."""
    disagrees = reference.low_channels(channels).sum() >= DISAGREEING
    return judgement._replace(verdict=UNDECIDED) if disagrees else judgement


@dataclass(frozen=True)
class Examination:
    evidence: Evidence
    author: str

    @property
    def column(self) -> int:
        return self.evidence.authors.index(self.author)

    @cached_property
    def rules(self) -> ClaimRules:
        return ClaimRules(**self.evidence.panel.settings["verification"]["rules"])

    @property
    def is_whole_work(self) -> bool:
        passage = self.evidence.passage
        is_all = len(passage) == len(passage.work.lines)
        return is_all and self.evidence.whole.length >= _SHORTEST_WORK

    @property
    def on_works(self) -> Measured:
        return Measured(*self.evidence.panel.settings["verification"]["works"])

    def on_passages(self, length: float) -> Measured:
        """At the longest tested length that a text reaches."""
        tested = max(int(np.searchsorted(LENGTHS, 1.1 * length, "right")) - 1, 0)
        return Measured(*self.evidence.panel.settings["verification"]["passages"][tested])

    @property
    def impostors(self) -> list[str]:
        background = self.evidence.panel.profiles.background
        others = [name for name in self.evidence.comparable if name != self.author]
        return [name for name in others if name not in background] or others

    @cached_property
    def controls(self) -> list[Control]:
        panel = self.evidence.panel
        return claims.controls(panel.scorer, self.author, panel.left_out)

    @cached_property
    def foreign(self) -> str:
        """The text's metre or genre, if his profile lacks it."""
        evidence, profiles = self.evidence, self.evidence.panel.profiles
        his = profiles.by(self.author)
        if claims.lacks_metre(profiles.sizes[his].sum(0), evidence.sizes):
            return "metre"
        genres = set(profiles.genre_of_block[his].tolist()) - {""}
        if not genres or len(set(profiles.genre_of_block.tolist()) - {""}) < 2:
            return ""
        weights = genre_scorer(profiles).weights()
        sums = weights.sums(
            lambda trait: evidence.tally.count(evidence.found[trait], evidence.all_words),
            evidence.sizes[None],
        )
        genre = weights.authors[int(weights.scores(sums[0], 1).total.argmax())]
        return "" if genre in genres else "genre"

    @property
    def is_thin(self) -> bool:
        profiles = self.evidence.panel.profiles
        return bool(profiles.windows[profiles.by(self.author)].sum() < THIN)

    def can_tell(self, found: Finding) -> bool:
        is_legible = found.length >= SHORTEST and found.legible
        return is_legible and found.reason not in NO_TEST and bool(self.impostors)

    def judge(self, found: Finding) -> Judgement:
        measured = claims.measures(
            found.scores, claims.columns_of(self.evidence.authors, self.author)
        )
        judgement = self._judge(measured, found.length, self.controls, bool(self.foreign))
        return judgement if self.can_tell(found) else judgement._replace(verdict=UNDECIDED)

    def judge_control(self, control: Control) -> Judgement:
        profiles = self.evidence.panel.profiles
        others = [other for other in self.controls if other is not control]
        name = self.author if control.genuine else SCHOOL + self.author
        blocks, foreign = profiles.works(name)[control.title], False
        if control.genuine:
            rest = profiles.by(self.author) & ~blocks
            foreign = profiles.genre_of_block[blocks][0] not in profiles.genre_of_block[rest]
            foreign |= bool(claims.lacks_metre(*(profiles.sizes[b].sum(0) for b in (rest, blocks))))
        sizes = profiles.sizes[blocks].sum(0)
        metres = list(compress(profiles.metres, sizes > sizes.sum() / 10))
        history = self._history.of(self.author, set(compress(profiles.blocks, ~blocks)))
        judgement = self._judge(control.measures, control.length, others, foreign)
        if judgement.verdict != CONSISTENT:
            return judgement
        reference = Reference(history, metres, units_in(sizes.sum(), profiles.form))
        return _unless_disagreeing(judgement, reference, np.array(control.channels))

    def _judge(
        self, measured: Array, length: float, controls: Sequence[Control], foreign: bool
    ) -> Judgement:
        ratio = self.rules.log_ratio(claims.inputs(measured, controls), length)
        beats = self.rules.beats_school(measured, controls)
        verdict = str(
            self.rules.verdicts(ratio, length, beats, claims.is_excused(foreign, measured))
        )
        verdict = UNDECIDED if verdict == INCONSISTENT and self.is_thin else verdict
        return Judgement(verdict, float(ratio), bool(beats))

    @cached_property
    def whole(self) -> Judgement:
        judgement = self.judge(whole := self.evidence.whole)
        if judgement.verdict != CONSISTENT:
            return judgement
        return _unless_disagreeing(judgement, self.reference, whole.scores.channels[self.column])

    @cached_property
    def _history(self) -> History:
        panel = self.evidence.panel
        return panel.history().of(self.author, set(panel.profiles.blocks))

    def _reference(self, size: int) -> Reference:
        units = units_in(size, self.evidence.passage.form)
        return Reference(self._history, self.evidence.metres, units)

    @cached_property
    def reference(self) -> Reference:
        return self._reference(self.evidence.whole.size)

    @cached_property
    def summary(self) -> Array:
        """The passage, as a row like the reference's."""
        evidence, history, profiles = self.evidence, self._history, self.evidence.panel.profiles

        def count(trait: str) -> Array:
            return evidence.tally.count(evidence.found[trait], evidence.all_words).toarray()[0]

        totals = [[count(SOUNDS) @ surprise_weights(profiles, self.author)]]
        if history.metrical:
            totals.append(
                count(LINE) @ columns_in(profiles.traits[LINE].features, history.metrical)
            )
        totals.append(evidence.sizes @ columns_in(profiles.metres, history.metres))
        means = np.concatenate(totals) / max(evidence.sizes.sum(), 1)
        return np.r_[evidence.whole.scores.channels[self.column], means]

    @cached_property
    def departures(self) -> list[Departure]:
        """Where a sliding window falls far below the text's own level, and is unlike him."""
        evidence, size, edges = (
            self.evidence,
            self.evidence.window,
            unit_edges(self.evidence.passage),
        )
        step, count = max(units_in(size or 0, evidence.passage.form), 1), len(edges) - 1
        if not size or count < 2 * step or not self.impostors or evidence.panel.circular:
            return []
        first = np.arange(count - step + 1)
        sums, sizes = (
            step * window_means(row_totals(values, edges), first, first + step)
            for values in (evidence.word_scores(self.author), evidence.tally.size)
        )
        if not (read := 2 * sizes >= size).any():
            return []
        scores = sums / sizes.clip(1e-9)
        mix = evidence.panel.weights.mix[self.column]
        deviation = self._reference(size).deviation_within_works(mix) or np.inf
        deviations = np.where(read, (np.median(scores[read]) - scores) / deviation, 0)
        p, found = stdtr(_TAIL, -deviations) * (1 + _SLIDING * (count / step - 1)), []
        while p[start := int(p.argmin())] < SIGNIFICANCE:
            (there,) = evidence.findings(edges[[start, start + step]])
            if there.probabilities[self.column] < _UNLIKE:
                found.append(Departure(*there[:2], float(deviations[start]), float(p[start])))
            p[max(start - step + 1, 0) : start + step] = 1
        return sorted(found)

    def window_verdicts(self) -> list[str]:
        """Among many windows some fail by chance. One is rejected only with more against it."""
        evidence = self.evidence
        departs = np.zeros(len(evidence.passage.word_ids), bool)
        for start, stop, *_ in self.departures:
            departs[start:stop] = True
        is_doubted = self.whole.verdict == INCONSISTENT or evidence.whole.reason == "mixed"
        verdicts = []
        for window in evidence.windows:
            verdict = self.judge(window).verdict
            if departs[window.start : window.stop].sum() > 0.4 * (window.stop - window.start):
                verdict = INCONSISTENT
            elif verdict == INCONSISTENT and not is_doubted:
                verdict = UNDECIDED
            verdicts.append(verdict)
        return verdicts

"""A passage weighed against a panel: its scores, its verdict, and each word's share of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np

from varro.authorship.learning.changes import greatest_change, units_in_step
from varro.authorship.learning.counting import in_metres, unit_edges
from varro.authorship.learning.overlap import fingerprints, repeated
from varro.authorship.learning.sets import RUN_ON_VERSE, SCHOOL, STANDARD_WINDOW
from varro.authorship.learning.verdicts import SHORT, SHORTEST, Reason, lopsided
from varro.authorship.learning.weights import Scores
from varro.authorship.panel import Panel
from varro.document import Document
from varro.errors import VarroError
from varro.features.observation import metre
from varro.features.tally import Occurrences, Tally
from varro.models import ModelFile
from varro.support.arrays import Array, Flags, Ints
from varro.text import Passage
from varro.text.ragged import row_sums

_LEGIBLE = 0.25  # where fewer of the words are in lines that scan, those may be accidents
_REPETITIVE = 0.4  # even in Homer, far fewer of the words than this repeat an earlier run
_BATCH = 2000  # stretches that are scored at once


class Finding(NamedTuple):
    """What a stretch of the passage shows. The arrays cover candidates and foils alike."""

    start: int  # its words
    stop: int
    size: int  # the lines or words that counted
    length: float  # the same in standard windows
    legible: bool  # enough of it is in the profiles' metres
    scores: Scores
    probabilities: Array
    nearest: str  # of the candidates
    probability: float  # his
    verdict: str | None
    reason: Reason | None


@dataclass(frozen=True)
class Evidence:
    text: Document
    panel: Panel
    window: int | None = None  # in lines of verse or words of prose

    @property
    def passage(self) -> Passage:
        return self.text.passage

    @property
    def models(self) -> list[ModelFile]:
        return [*self.panel.models, *self.tally.models]

    @property
    def authors(self) -> list[str]:
        return self.panel.profiles.authors

    @cached_property
    def in_metre(self) -> Flags:
        return in_metres(self.text, self.panel.profiles.metres)

    @cached_property
    def repeated(self) -> Flags:
        """The words that repeat earlier ones, if they are many: pasting twice adds nothing."""
        again = repeated(self.passage)
        return again & (again.mean() > _REPETITIVE)

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.text, self.in_metre & ~self.text.borrowings.borrowed & ~self.repeated)

    @cached_property
    def found(self) -> dict[str, Occurrences]:
        """Each trait, in the profiles' columns."""
        traits = self.panel.profiles.traits
        return self.tally.find_all({t: traits[t].features for t in self.panel.weights.channel})

    @property
    def all_words(self) -> Ints:
        return np.array([0, len(self.passage.word_ids)])

    @cached_property
    def sizes(self) -> Array:
        """In each of the profiles' metres."""
        return self.tally.sizes(self.panel.profiles.metres, self.all_words)[0]

    @cached_property
    def metres(self) -> list[str]:
        """The passage's own, less those of stray lines."""
        return list(compress(self.panel.profiles.metres, self.sizes > self.sizes.sum() / 10))

    @cached_property
    def comparable(self) -> list[str]:
        """The authors who have text in those metres. One alone cannot be told from anyone."""
        profiles = self.panel.profiles
        alike = profiles.sizes[:, np.isin(profiles.metres, self.metres)].any(1)
        authors = set(profiles.author_of_block[alike].tolist()).difference(RUN_ON_VERSE)
        return sorted(a for a in authors if a in self.panel.candidates or SCHOOL not in a)

    def scores(self, edges: Ints) -> tuple[Scores, Array]:
        """Of the stretches between some words, with their sizes."""
        weights, sizes = self.panel.weights, self.tally.sizes(self.panel.profiles.metres, edges)
        sums = weights.sums(lambda trait: self.tally.count(self.found[trait], edges), sizes)
        return weights.scores(sums, sizes.sum(1)), sizes.sum(1)

    def findings(self, edges: Ints) -> list[Finding]:
        batches = (edges[i : i + _BATCH + 1] for i in range(0, len(edges) - 1, _BATCH))
        return [finding for batch in batches for finding in self._findings(batch)]

    def _findings(self, edges: Ints) -> list[Finding]:
        panel, (scores, sizes) = self.panel, self.scores(edges)
        lengths = sizes.astype(float) / STANDARD_WINDOW[self.passage.form]
        probabilities = panel.rules.calibration.probabilities(scores, lengths, panel.head_start)
        nearest = np.where(panel.is_candidate, self._nearness(scores), -np.inf).argmax(1)
        words, local = slice(edges[0], edges[-1]), edges - edges[0]
        in_metre = row_sums(self.in_metre[words], local)
        borrowed = row_sums(self.in_metre[words] & self.text.borrowings.borrowed[words], local)
        legible, findings = in_metre >= _LEGIBLE * np.diff(edges), []
        for i, (start, stop) in enumerate(pairwise(edges.tolist())):
            size = start, stop, round(sizes[i]), float(lengths[i]), bool(legible[i])
            own = Scores(*(values[i] for values in scores)), probabilities[i]
            best = self.authors[nearest[i]], float(probabilities[i, nearest[i]])
            found = Finding(*size, *own, *best, None, None)
            reason = self._objection(found, is_borrowed=borrowed[i] > in_metre[i] / 2)
            findings.append(
                found._replace(verdict=None if reason else found.nearest, reason=reason)
            )
        return findings

    def _nearness(self, scores: Scores) -> Array:
        """It orders the authors as their probabilities do, even where those are all but 0."""
        return scores.likeness * self.panel.rules.calibration.emphasis(scores)

    def _objection(self, found: Finding, is_borrowed: bool) -> Reason | None:
        """Why the nearest author is not named, if he is not."""
        panel, form = self.panel, self.passage.form
        given = len(self.passage) if form == "verse" else len(self.passage.word_ids)
        share = (found.stop - found.start) / len(self.passage.word_ids)
        is_long = given * share >= SHORTEST * STANDARD_WINDOW[form]
        if is_long and is_borrowed:
            return "borrowed"
        if panel.circular:
            return "circular"
        if is_long and (not found.legible or len(self.comparable) == 1):
            return "undecided"
        if found.length >= SHORTEST and found.probability >= panel.rules.threshold(found.length):
            his = found.scores.channels[self.authors.index(found.nearest)]
            return "undecided" if lopsided(his) else None
        if found.length < SHORT:
            return "too-short"
        unlike = found.probabilities @ panel.is_candidate < panel.rules.disown_below
        return "none-of-these" if unlike else "undecided"

    @cached_property
    def whole(self) -> Finding:
        (found,) = self.findings(self.all_words)
        if found.reason not in ("borrowed", "circular") and found.legible and self.parts:
            return found._replace(verdict=None, reason="mixed")
        return found

    @cached_property
    def steps(self) -> Ints:
        """The edges of the short stretches among which a change of hand is sought."""
        units = len(unit_edges(self.passage)) - 1
        return unit_edges(self.passage, units_in_step(units, self.passage.form))

    @cached_property
    def parts(self) -> list[Finding]:
        """If the hand changes, the two or three parts of the text; otherwise none."""
        panel, (scores, sizes) = self.panel, self.scores(self.steps)
        lengths = sizes / STANDARD_WINDOW[self.passage.form]
        change = greatest_change(scores, lengths, panel.rules.calibration, panel.is_candidate)
        if not change or change.deviations <= panel.settings["mixed_above"]:
            return []
        inside = np.isin(range(len(sizes)), range(change.start, change.stop))
        sides = np.array(
            [sizes[its] @ scores.total[its] / sizes[its].sum() for its in (inside, ~inside)]
        )
        rising, falling = (sides[0] - sides[1]).argmax(), (sides[1] - sides[0]).argmax()
        # Near each end, the place where the running sum of their difference turns (Page's CUSUM).
        excess = self.word_scores(self.authors[rising]) - self.word_scores(self.authors[falling])
        excess -= (sides[:, rising] - sides[:, falling]).mean() * self.tally.size
        running, units = np.r_[0, np.cumsum(excess, dtype=float)], unit_edges(self.passage)
        edges = self.all_words.tolist()
        for step, sign in ((change.start, -1), (change.stop, 1)):
            if step < len(sizes):
                first, last = self.steps[np.clip([step - 2, step + 2], 0, len(sizes))]
                near = units[(units > first) & (units < last)]
                edges.append(near[(sign * running[near]).argmax()])
        return self.findings(np.unique(edges))

    @property
    def is_run_on_verse(self) -> bool:
        probabilities = self.whole.probabilities
        return (
            self.authors[int(probabilities.argmax())] in RUN_ON_VERSE and probabilities.max() > 0.5
        )

    @cached_property
    def ranking(self) -> list[str]:
        """The candidates, the likeliest first."""
        total = dict(zip(self.authors, self._nearness(self.whole.scores), strict=True))
        return sorted(self.panel.candidates, key=lambda author: -total[author])

    @cached_property
    def windows(self) -> list[Finding]:
        if not self.window:
            return []
        words = len(self.passage.word_ids)
        starts = self.passage.line_starts[:-1] if self.passage.form == "verse" else range(words)
        return self.findings(np.r_[starts[:: self.window], words])

    def cite(self, stretches: Sequence[tuple[Any, ...]]) -> dict[str, list[str]]:
        """The citations at which stretches of words start and end, as columns of a table."""
        start, stop = np.array([its[:2] for its in stretches], int).reshape(-1, 2).T
        lines = np.searchsorted(self.passage.line_starts, [start, (stop - 1).clip(start)], "right")
        refs = self.passage.refs
        first, last = ([refs[min(line, len(refs)) - 1] for line in edge] for edge in lines.tolist())
        return {"start": first, "end": last}

    def word_scores(self, author: str, channel: int | None = None) -> Array:
        """Each word's part of the author's score, in all or in a channel, times the text's size."""
        weights, column = self.panel.weights, self.authors.index(author)
        mix = weights.mix[column] if channel is None else np.eye(weights.mix.shape[1])[channel]
        own, offsets = metre(self.text), weights.offsets[:, column] @ mix
        of_metre = dict(zip(self.panel.profiles.metres, offsets, strict=True))
        scores = np.array([*(of_metre.get(m, 0) for m in own.names), 0], np.float32)[own.codes]
        scores *= self.tally.size
        for trait, found in self.found.items():
            if share := mix[weights.channel[trait]]:
                scores += self.tally.weigh(found, share * weights.weights[trait][:, column])
        return scores

    def worth(self, author: str) -> float:
        """The log-odds that one point of a line's or word's score for him adds."""
        calibration, scores = self.panel.rules.calibration, self.whole.scores
        emphasis = calibration.emphasis(scores)[self.authors.index(author)]
        slope = calibration.slope(self.whole.length) * scores.gain * emphasis
        return float(slope / max(self.sizes.sum(), 1e-9))


def weigh(text: Document, panel: Panel, window: int | None = None) -> Evidence:
    """No text is in a profile under its own test."""
    if window is not None and window < 1:
        raise VarroError("--window is a number of lines of verse or words of prose: 1 or more.")
    own = fingerprints(text.passage) * ~text.borrowings.borrowed
    return Evidence(text, panel.blind_to(own), window)

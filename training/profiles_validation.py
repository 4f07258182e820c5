"""Fits the rules on the trials, and measures them.

The rules that judge a text here are fitted without any text by its author or claimed for him.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from sklearn.linear_model import LogisticRegression

from training.profiles_trials import GENUINE, IMITATION, STRANGER, Claims, Steps, Tried
from varro.authorship.learning.changes import greatest_change
from varro.authorship.learning.claims import (
    CONSISTENT,
    INCONSISTENT,
    UNDECIDED,
    ClaimRules,
    Measured,
    growth,
    is_excused,
)
from varro.authorship.learning.counting import units_in
from varro.authorship.learning.sets import SCHOOL, SETS
from varro.authorship.learning.trials import LENGTHS, at_length
from varro.authorship.learning.verdicts import THIN, error_rates, make_rules
from varro.authorship.learning.weights import Scores
from varro.authorship.verification.reference import DISAGREEING, Reference

_FOLDS = 5
# The shares of trials on which each limit may err. They leave a margin for other authors.
_WORKS_REJECTED, _FOREIGN_REJECTED, _IMITATIONS_PASSED = 0.01, 0.01, 0.045
_PASSAGES_MISJUDGED, _CALLED_MIXED = 0.02, 0.02
_MANY_AUTHORS = 6
# No verdict is given on weaker evidence, whatever the trials allow. Most impostors in the trials
# are strangers, and below this ratio over one passage in twenty of the known imitations would pass.
_LEAST_RATIO = 4


def folds(authors: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Authors with most of the counted texts are dealt out first, so that every fold has some."""
    _, author = np.unique(authors, return_inverse=True)
    return (np.argsort(np.argsort(-np.bincount(author, counted), kind="stable")) % _FOLDS)[author]


class Attribution:
    """Of one set. Known imitations are tried apart: they are no ordinary strangers."""

    def __init__(self, tried: Tried, periods: Mapping[str, str]) -> None:
        self.tried = tried
        self.trials = trials = tried.passages.where(
            ~np.char.startswith(tried.passages.author, SCHOOL)
        )
        self.candidates = np.isin(tried.profiles.authors, tried.people)
        self.period = np.array([periods.get(author, "classical") for author in trials.author])
        self.rules = make_rules(trials, self.candidates, self.period)
        self.named, fold = np.full(len(trials.author), -1), folds(trials.author, ~trials.stranger)
        for inside in (fold == number for number in range(_FOLDS)):
            # Where only one author has several works, as in lyric, they cannot be done without.
            others = ~inside if (~inside & ~trials.stranger).any() else ~inside | ~trials.stranger
            rules = make_rules(trials.where(others), self.candidates, self.period[others])
            self.named[inside] = rules.named(trials.where(inside), self.candidates)
        self.error_rates = error_rates(trials, self.named)

    def change(self, text: Steps) -> float:
        found = greatest_change(text.scores, text.lengths, self.rules.calibration, self.candidates)
        return found.deviations if found else 0

    def names_someone(self, text: Steps) -> bool:
        length = text.lengths.sum()
        scores = Scores(*(np.tensordot(text.lengths / length, its, 1) for its in text.scores))
        probabilities = self.rules.calibration.probabilities(scores, length)[self.candidates]
        return bool(probabilities.max() >= self.rules.threshold(length))

    def summary(self, mixed_above: float) -> Iterator[str]:
        trials, named, tried = self.trials, self.named, self.tried
        yield from map(described, self.error_rates)
        for period in np.unique(self.period):
            rows = [
                trials.stranger & (self.period == period) & (trials.length == n) for n in LENGTHS
            ]
            shares = " ".join(f"{np.mean(named[its] >= 0):.1%}" for its in rows if its.any())
            yield f"Strangers named, {period}, by length: {shares}"
        longest = trials.stranger & (trials.length == LENGTHS[-1])
        shares = {
            a: np.mean(named[longest & (trials.author == a)] >= 0)
            for a in set(trials.author[longest])
        }
        worst = ", ".join(f"{a} {share:.0%}" for a, share in sorted(shares.items()) if share > 0.1)
        yield f"Of {len(shares)} strangers, named for over 10% of their longest windows: {worst}"
        imitations = tried.wholes.where(np.char.startswith(tried.wholes.author, SCHOOL))
        if len(imitations.author):
            fooled = imitations.work[self.rules.named(imitations, self.candidates) >= 0]
            titles = [tried.titles[number][1] for number in fooled]
            yield f"Of {len(imitations.author)} imitations, named: {titles}"
        mixed = [text.title for text in tried.single if self.change(text) > mixed_above]
        yield f"Of {len(tried.single)} single works, mixed: {mixed}"
        single = sum(
            self.change(t) <= mixed_above and self.names_someone(t) for t in tried.mixtures
        )
        found = sum(self.change(text) > mixed_above for text in tried.mixtures)
        yield f"Of {len(tried.mixtures)} mixtures, mixed: {found}; given to one: {single}"

    def by_work(self) -> Iterator[str]:
        trials = self.trials
        for number, (author, title) in enumerate(self.tried.titles):
            rows = (trials.work == number) & (trials.length == 1) & ~trials.stranger
            if rows.any():
                right = self.named[rows] == trials.column[rows]
                wrong = ~right & (self.named[rows] >= 0)
                yield f"{author}, {title}: {right.sum()}, {wrong.sum()} wrong, of {rows.sum()}"


def mixed_above(sets: Sequence[Attribution]) -> float:
    changes = [its.change(text) for its in sets for text in its.tried.single]
    return float(np.quantile(changes, 1 - _CALLED_MIXED))


class Verification:
    """Of all the sets together, since the imitations of any one are too few."""

    def __init__(self, sets: Mapping[str, Tried]) -> None:
        parts = [tried.claims for tried in sets.values()]
        claims = Claims(*map(np.concatenate, zip(*parts, strict=True)))
        self.claims = claims = claims._replace(foreign=is_excused(claims.foreign, claims.inputs))
        self.set = np.repeat(list(sets), [len(part.length) for part in parts])
        self.rules = _claim_rules(claims, self.set)
        self.verdicts = np.full(len(claims.length), "", object)
        fold = folds(claims.claimed, claims.whole & (claims.truth == IMITATION))
        for inside in (fold == number for number in range(_FOLDS)):
            others = _claim_rules(_where(claims, ~inside), self.set[~inside])
            for name, rules in others.items():
                own = _where(claims, rows := inside & (self.set == name))
                ratios, beats = rules.log_ratio(own.inputs, own.length), _beats_school(rules, own)
                self.verdicts[rows] = rules.verdicts(ratios, own.length, beats, own.foreign)
        thin = np.concatenate([_against_thin_profiles(tried) for tried in sets.values()])
        self.verdicts[thin & (self.verdicts == INCONSISTENT)] = UNDECIDED
        # Passages are not put to this last test, so their rates of passing are upper bounds.
        passed = claims.whole & (claims.truth != STRANGER) & (self.verdicts == CONSISTENT)
        for row in np.flatnonzero(passed):
            if _disagrees(sets[self.set[row]], _where(claims, row)):
                self.verdicts[row] = UNDECIDED

    def works(self, among: np.ndarray | bool = True) -> Measured:
        """The casebook."""
        return self._measured(None, self.claims.whole & among, self.claims.truth == IMITATION)

    def passages(self, name: str) -> list[Measured]:
        """A set with too few at some length has the figures of all the sets."""
        claims, found = self.claims, []
        for length in LENGTHS:
            rows = ~claims.whole & (claims.length == length)
            own = rows & (self.set == name)
            rows = own if (own & (claims.truth == GENUINE)).sum() >= 20 else rows
            found.append(self._measured(length, rows, claims.truth != GENUINE))
        return found

    def _measured(self, length: float | None, rows: np.ndarray, impostor: np.ndarray) -> Measured:
        figures = []
        for side in (self.claims.truth == GENUINE, impostor):
            verdicts = self.verdicts[rows & side]
            shares = [
                (verdicts == v).sum() / max(len(verdicts), 1) for v in (CONSISTENT, INCONSISTENT)
            ]
            figures += [len(verdicts), *map(float, shares)]
        return Measured(length, *figures)

    def summary(self) -> Iterator[str]:
        claims = self.claims
        yield f"Whole works: {described(self.works())}"
        others = self._measured(None, claims.whole, claims.truth == STRANGER)
        yield f"Other authors' works: {described(others)}"
        for name in dict.fromkeys(self.set):
            yield f"{name}, works: {described(self.works(self.set == name))}"
            yield f"{name}, passages: {described(self.passages(name)[LENGTHS.index(1)])}"
        for truth, verdict in ((GENUINE, INCONSISTENT), (IMITATION, CONSISTENT)):
            rows = claims.whole & (claims.truth == truth) & (self.verdicts == verdict)
            titles = claims.claimed[rows] + ", " + claims.title[rows]
            yield f"Wrongly {verdict}: {'; '.join(titles)}"


def _against_thin_profiles(tried: Tried) -> np.ndarray:
    claims, profiles = tried.claims, tried.profiles
    bulk = {author: profiles.windows[profiles.by(author)].sum() for author in tried.people}
    own = {
        (a, t): profiles.windows[its].sum() for a in bulk for t, its in profiles.works(a).items()
    }
    left = [
        bulk[author] - (own[author, title] if truth == GENUINE else 0)
        for author, title, truth in zip(claims.claimed, claims.title, claims.truth, strict=True)
    ]
    return np.array(left) < THIN


def _disagrees(tried: Tried, claim: Claims) -> bool:
    profiles, author = tried.profiles, str(claim.claimed)
    work = (author if claim.truth == GENUINE else SCHOOL + author), str(claim.title)
    row = np.flatnonzero(tried.wholes.work == tried.titles.index(work))[0]
    sizes = profiles.sizes[profiles.works(work[0])[work[1]]].sum(0)
    history = tried.history.of(author, {block for block in profiles.blocks if block[:2] != work})
    metres = np.compress(sizes > sizes.sum() / 10, profiles.metres).tolist()
    reference = Reference(history, metres, units_in(sizes.sum(), profiles.form))
    scores = tried.wholes.channels[row, profiles.authors.index(author)]
    return reference.low_channels(scores).sum() >= DISAGREEING


def _where(claims: Claims, rows: np.ndarray) -> Claims:
    return Claims(*(column[rows] for column in claims))


def _beats_school(rules: ClaimRules, claims: Claims) -> np.ndarray:
    beats, ends = np.zeros(len(claims.length), bool), np.flatnonzero(claims.whole) + 1
    for start, stop in pairwise([0, *ends]):  # each text's rows
        beats[start:stop] = rules.beats_school(claims.inputs[start:stop], claims.controls[start])
    return beats


def _regression(claims: Claims) -> ClaimRules:
    """A logistic regression at even odds, whose log-odds are thus a likelihood ratio's logarithm.

    Works count as much as passages, imitations as much as strangers, and an author by the square
    root of the number of his texts.
    """
    weight, genuine = np.zeros(len(claims.length)), claims.truth == GENUINE
    for truth, share in ((GENUINE, 2), (IMITATION, 1), (STRANGER, 1)):
        for whole in (True, False):
            rows = (claims.truth == truth) & (claims.whole == whole)
            _, author, bulk = np.unique(
                claims.claimed[rows], return_inverse=True, return_counts=True
            )
            weight[rows] = share * bulk[author] ** -0.5 / np.sqrt(bulk).sum()
    grown = growth(claims.length)[:, None] * np.c_[claims.inputs, np.ones(len(weight))]
    model = LogisticRegression(C=1000, max_iter=500).fit(grown, genuine, sample_weight=weight)
    *weights, bar = model.coef_[0].tolist()
    return ClaimRules(weights, [-bar, -float(model.intercept_[0])], (), (), 0)


def _claim_rules(claims: Claims, of_set: np.ndarray) -> dict[str, ClaimRules]:
    """For each set. One with few authors on trial rejects only what all the sets together would."""
    rules, genuine = _regression(claims), claims.truth == GENUINE
    ratios, usual = rules.log_ratio(claims.inputs, claims.length), genuine & ~claims.foreign

    def for_passages(values: np.ndarray, among: np.ndarray) -> np.ndarray:
        tested = (among & ~claims.whole & (claims.length == length) for length in LENGTHS)
        limits = [np.quantile(np.r_[values[rows], 0], 1 - _PASSAGES_MISJUDGED) for rows in tested]
        return np.maximum(limits, np.log(_LEAST_RATIO))

    def for_works(excess: np.ndarray, among: np.ndarray, share: float) -> float:
        """How much further the limits must go, which they do chiefly for long texts."""
        scaled = (excess / growth(claims.length) ** 2)[among & claims.whole]
        return max(float(np.quantile(scaled, 1 - share)), 0)

    passable = np.where(_beats_school(rules, claims), ratios, -1e9)
    above = for_passages(passable, ~genuine)
    excess = passable - at_length(above, claims.length)
    above += for_works(excess, claims.truth == IMITATION, _IMITATIONS_PASSED) * growth(LENGTHS) ** 2

    below, shortfall = {}, -ratios
    for name in SETS:
        own = of_set == name
        below[name] = -for_passages(-ratios, usual & own)
        if len(set(claims.claimed[usual & own])) < _MANY_AUTHORS:
            below[name] = np.minimum(below[name], -for_passages(-ratios, usual))
        shortfall[own] += at_length(below[name], claims.length[own])
    more = for_works(shortfall, usual, _WORKS_REJECTED)
    shortfall -= more * growth(claims.length) ** 2
    allowance = max(
        float(np.quantile(shortfall[genuine & claims.foreign], 1 - _FOREIGN_REJECTED)), 0
    )
    rules = replace(rules, pass_above=above.tolist(), foreign_allowance=allowance)
    return {
        name: replace(rules, reject_below=(limits - more * growth(LENGTHS) ** 2).tolist())
        for name, limits in below.items()
    }


def described(figures: Measured) -> str:
    values = figures._asdict().items()
    return ", ".join(f"{name} {value:.4g}" for name, value in values if value is not None)

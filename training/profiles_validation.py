"""Tests a set of profiles on works and authors left out.

The rules and limits that judge a window are fitted without any window of its author.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from training.catalogue import genre
from varro.authorship.learning.counting import CountedWork
from varro.authorship.learning.history import record_history, window_means
from varro.authorship.learning.profiles import Profiles
from varro.authorship.learning.trials import LENGTHS, each_work_and_author, in_thirds, trials_of
from varro.authorship.learning.verdicts import (
    ErrorRates,
    error_rates,
    make_rules,
    prior_for_new_text,
    safe_lead,
)
from varro.authorship.verification.judgement import (
    CONSISTENT,
    INCONSISTENT,
    LEAST_POWER,
    UNDECIDED,
    Measured,
    judge,
    make_limits,
)
from varro.authorship.verification.reference import Reference

_FOLDS, _FEW = 5, 3


class Validation:
    def __init__(
        self,
        profiles: Profiles,
        works: Sequence[CountedWork],
        allowance: float,
        complete: Sequence[str],
    ) -> None:
        self.profiles, self.works = profiles, works
        self.authors = self.profiles.authors
        self.history = record_history(profiles.form, works, in_thirds(self.profiles, works))
        self.people = np.isin(self.authors, profiles.people)
        trials = trials_of(each_work_and_author(self.profiles, works), self.authors)
        self.trials = trials = trials.where(self.people[trials.author])
        self.genres = {
            author: sorted({genre(w.author, w.title) for w in works if w.author == author})
            for author in self.authors
        }
        self._may_claim = np.array(
            [
                [a != w.author and genre(*w[:2]) in self.genres[a] for a in self.authors]
                for w in works
            ]
        )
        self.impostor = self._may_claim[trials.work] & trials.stranger[:, None]
        # Authors who have several works are dealt out first, so that every fold has some.
        known = np.bincount(trials.author, ~trials.stranger, len(self.authors))
        self.fold = np.argsort(np.argsort(-known, kind="stable")) % _FOLDS
        # An author is not complete once a work is left out, so only those with one are counted so.
        self.complete = np.isin(self.authors, complete) & (known == 0)
        self.rules, self.limits = [], []
        self.named, self.named_with_prior = np.full((2, len(trials.author)), -1)
        self.probabilities = np.zeros(trials.scores.shape[:2])
        for fold in range(_FOLDS):
            inside = self.fold[trials.author] == fold
            others, own = trials.where(~inside), trials.where(inside)
            self.rules.append(rules := make_rules(others, allowance))
            self.limits.append(make_limits(others, rules, self.impostor[~inside]))
            self.named[inside] = rules.named(own, self.people)
            lead = safe_lead(others, rules, self.complete, allowance)
            prior = prior_for_new_text(self.complete, lead)
            named = rules.named(own, prior=prior)
            self.named_with_prior[inside] = np.where(self.people[named], named, -1)
            self.probabilities[inside] = rules.calibration.probabilities(own.scores, own.length)
        self._withhold_the_lowest(self.named)
        self._withhold_the_lowest(self.named_with_prior)

    def _withhold_the_lowest(self, verdicts: np.ndarray) -> None:
        """As ``attribute`` does, name no one for a window that falls short of all his own."""
        trials = self.trials
        groups = np.c_[trials.work, verdicts, np.searchsorted(LENGTHS, trials.length)]
        for number, named, length in np.unique(groups[verdicts >= 0], axis=0).tolist():
            rows = np.flatnonzero((groups == (number, named, length)).all(1))
            rules = self.rules[self.fold[trials.author[rows[0]]]]
            weights = rules.calibration.weights(LENGTHS[length])
            rest = self.history.without(
                b for b in self.history.blocks if b[:2] == self.works[number][:2]
            )
            units, scores = (trials.stop - trials.first)[rows[0]], trials.scores[rows, named]
            verdicts[rows[rest.disowns(self.authors[named], units, scores, weights)]] = -1

    @cached_property
    def verdicts(self) -> np.ndarray:
        """Windows x authors: the verdict on each genuine claim, and on each impostor's."""
        verdicts = self._judged.copy()
        for author, power in self.power().items():
            weak = np.isin(self.trials.length, np.array(LENGTHS)[np.array(power) < LEAST_POWER])
            column = verdicts[:, self.authors.index(author)]
            column[weak & (column != "")] = UNDECIDED
        return verdicts

    @cached_property
    def _judged(self) -> np.ndarray:
        trials, history = self.trials, self.history
        claims = self.impostor.copy()
        claims[~trials.stranger, trials.author[~trials.stranger]] = True
        verdicts = np.full(claims.shape, "", object)
        columns = {name: column for column, name in enumerate(history.metrical)}
        for number, work in enumerate(self.works):
            his = [block for block in history.blocks if block[:2] == work[:2]]
            metres, fold = (
                {block.metre for block in his},
                self.fold[self.authors.index(work.author)],
            )
            rest = history.without(his)
            metrical = np.zeros((len(work.units.sizes), 0))
            if columns:
                metrical = work.units.counts["metre"].over(columns).toarray()
            for length in LENGTHS:
                windows = (trials.work == number) & (trials.length == length)
                for claimed in np.flatnonzero(claims[windows].any(0)):
                    rows = np.flatnonzero(windows & claims[:, claimed])
                    first, stop = trials.first[rows], trials.stop[rows]
                    reference = Reference(rest, self.authors[claimed], metres, stop[0] - first[0])
                    means = window_means(
                        reference.with_metres(metrical, work.units.metres), first, stop
                    )
                    # Surprise is shown to the reader, but has no part in the verdict.
                    summaries = np.c_[trials.scores[rows, claimed], np.zeros(len(rows)), means]
                    passages = summaries, self.probabilities[rows, claimed], length
                    verdicts[rows, claimed] = judge(
                        reference, *passages, self.rules[fold], self.limits[fold]
                    )
        return verdicts

    def verification_rates(self) -> Iterator[Measured]:
        for length in LENGTHS:
            figures = []
            for side in (~self.trials.stranger, self.trials.stranger):
                verdicts = self.verdicts[side & (self.trials.length == length)]
                verdicts = verdicts[verdicts != ""]
                figures += [
                    len(verdicts),
                    *(np.mean(verdicts == v).item() for v in (CONSISTENT, INCONSISTENT)),
                ]
            yield Measured(length, *figures)

    def power(self) -> dict[str, list[float]]:
        """For each author and length, the share of impostors' passages that are rejected."""
        power = {}
        for column, author in enumerate(self.authors):
            planted = [
                self._judged[self.impostor[:, column] & (self.trials.length == length), column]
                for length in LENGTHS
            ]
            if all(map(len, planted)):
                power[author] = [np.mean(found == INCONSISTENT).item() for found in planted]
        return power

    def among_few(self) -> ErrorRates:
        """At the standard length, with a few candidates from the text's own genre."""
        standard, random = self.trials.length == 1, np.random.default_rng(0)
        trials = self.trials.where(standard)
        preference = random.random(trials.scores.shape[:2]) + self._may_claim[trials.work]
        preference[:, ~self.people] = -1
        preference[np.arange(len(preference)), trials.author] = np.where(trials.stranger, -1, 2)
        candidates = (-preference).argsort(1).argsort(1) < _FEW
        by_fold = np.array([rules.named(trials, candidates) for rules in self.rules])
        return error_rates(trials, by_fold[self.fold[trials.author], np.arange(len(candidates))])[0]

    def summary(self) -> Iterator[str]:
        """The error rates, then what became of each work and author at the standard length."""
        trials, named = self.trials, self.named_with_prior
        for rates in (*error_rates(trials, named), *self.verification_rates()):
            yield "  " + ", ".join(f"{name} {value:.4g}" for name, value in rates._asdict().items())
        yield f"  At equal odds: {error_rates(trials, self.named)[LENGTHS.index(1)]}"
        yield f"  Among {_FEW} of the genre: {self.among_few()}"
        for number, work in enumerate(self.works):
            rows = (trials.work == number) & (trials.length == 1) & ~trials.stranger
            if rows.any():
                right = named[rows] == trials.author[rows]
                wrong = ~right & (named[rows] >= 0)
                passed = self.verdicts[rows, trials.author[rows]] == CONSISTENT
                yield (
                    f"  {work.author}, {work.title}: {rows.sum()} windows, "
                    f"right {right.mean():.0%}, wrong {wrong.mean():.0%}, "
                    f"consistent {passed.mean():.0%}"
                )
        for author in self.profiles.people:
            column = self.authors.index(author)
            his = named[(trials.author == column) & (trials.length == 1) & trials.stranger]
            yield f"  Without {author}: {len(his)} windows, named {np.mean(his >= 0):.0%}"

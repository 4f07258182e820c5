"""Puts every work and author of a set of profiles on trial, each left out in its turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from training.profiles_hands import hands_record
from varro.authorship.learning import claims
from varro.authorship.learning.changes import units_in_step
from varro.authorship.learning.history import one_history
from varro.authorship.learning.profiles import CountedWork, Profiles, cut
from varro.authorship.learning.sets import RUN_ON_VERSE, SCHOOL, STANDARD_WINDOW
from varro.authorship.learning.trials import (
    LeftOut,
    Trials,
    each_author,
    each_work,
    history_of,
    joined,
    leave_out,
    trials_of,
    windows,
)
from varro.authorship.learning.weights import Scorer, Scores, genre_scorer

GENUINE, IMITATION, STRANGER = range(3)
_CLAIMS = 3  # authors of its genre for whom a stranger's work is claimed
_MIXTURES = 100
_HALF = 3.125  # standard windows: 200 lines


class Claims(NamedTuple):
    """Texts, each claimed for an author whose profile lacks it."""

    inputs: np.ndarray
    length: np.ndarray
    whole: np.ndarray  # a whole work, and not a passage
    foreign: np.ndarray  # in a genre or metre that his profile lacks
    truth: np.ndarray  # GENUINE, IMITATION or STRANGER
    claimed: np.ndarray
    title: np.ndarray
    controls: np.ndarray  # for each, a list


class Steps(NamedTuple):
    """A text's scores along its length."""

    author: str
    title: str
    scores: Scores
    lengths: np.ndarray


class Tried:
    def __init__(self, profiles: Profiles, works: Sequence[CountedWork]) -> None:
        self.profiles, self.titles = profiles, [work[:2] for work in works]
        self.people = [a for a in profiles.authors if a not in RUN_ON_VERSE and SCHOOL not in a]
        trial = _Trial(profiles, works, self.people)
        several = {a for a, n in Counter(work.author for work in works).items() if n > 1}
        schools = [author for author in profiles.authors if author.startswith(SCHOOL)]
        passages, wholes, found, histories, self.single = [], [], [], [], []

        def record(text: LeftOut) -> None:
            first, stop, lengths = windows(text, STANDARD_WINDOW[profiles.form])
            length = text.sizes.sum() / STANDARD_WINDOW[profiles.form]
            edges = np.r_[first, 0], np.r_[stop, len(text.sizes)]
            trials = trials_of(text, *edges, np.r_[lengths, length])
            passages.append(trials.where(slice(-1)))
            wholes.append(trials.where(slice(-1, None)))
            found.extend(trial.claims(text, trials, *edges))

        for text in each_work(trial.scorer, works, trial.places, self.people):
            work, place = works[text.number], trial.places[text.number]
            histories.append(history_of(text, profiles, work.units, place))
            self.single.append(trial.steps(text))
            if text.author in several:
                record(text)
        for number in (i for i, work in enumerate(works) if work.author in schools):
            record(*trial.without([number], [np.arange(len(trial.places[number]))]))
        for text in each_author(trial.scorer, works, [*self.people, *sorted(profiles.background)]):
            record(text)
        self.passages, self.wholes = joined(passages), joined(wholes)
        self.claims = Claims(*map(np.concatenate, zip(*found, strict=True)))
        self.history, self.mixtures = one_history(histories), trial.mixtures()
        self.hands = hands_record(trial.scorer, works)


class _Trial:
    def __init__(self, profiles: Profiles, works: Sequence[CountedWork], people: list[str]) -> None:
        self.profiles, self.works, self.people = profiles, works, people
        self.scorer, self.genres = Scorer(profiles), genre_scorer(profiles)
        self.places = cut(profiles.form, works, profiles.background)[1]
        self.random = np.random.default_rng(0)
        self.nothing = np.zeros(len(profiles.blocks), bool)
        self.controls: Mapping[str, list[claims.Control]] = {
            author: claims.controls(self.scorer, author, self.nothing, rivals=False)
            for author in people
        }

    def without(self, numbers: Sequence[int], rows: Sequence[np.ndarray]) -> list[LeftOut]:
        """Some units of some works, without the blocks that hold them."""
        parts = list(zip(numbers, rows, strict=True))
        blocks = np.concatenate([self.places[number][its] for number, its in parts])
        dropped = np.isin(np.arange(len(self.nothing)), blocks)
        return list(leave_out(self.scorer, self.works, parts, dropped))

    def claims(self, text: LeftOut, trials: Trials, first: np.ndarray, stop: np.ndarray):
        """Its windows and its whole: for its author or its model, and for others of its genre."""
        profiles, work = self.profiles, self.works[text.number]
        weights = self.genres.weights(text.without[profiles.genre_of_block != ""])
        sums, sizes = (
            np.cumsum(np.insert(values, 0, 0, axis=0), axis=0)
            for values in (
                weights.sums(work.units.counts.__getitem__, work.units.sizes),
                work.units.sizes,
            )
        )
        sizes = sizes[stop] - sizes[first]
        best = weights.scores(sums[stop] - sums[first], sizes.sum(1)).total.argmax(1)
        genre = np.array(weights.authors)[best]
        alike = profiles.author_of_block[profiles.genre_of_block == genre[-1]]
        others = self.random.permutation(
            [a for a in self.people if a in alike and a != text.author]
        )
        if text.author.startswith(SCHOOL):
            claimed = {text.author.removeprefix(SCHOOL): IMITATION}
        elif trials.stranger[0]:
            claimed = dict.fromkeys(others[:_CLAIMS].tolist(), STRANGER)
        else:  # its own author is then a rival
            claimed = {text.author: GENUINE} | dict.fromkeys(others[:1].tolist(), STRANGER)
        for author, truth in claimed.items():
            known = self.controls[author]
            if truth != STRANGER:
                known = claims.controls(self.scorer, author, text.without, rivals=False)
            columns = claims.columns_of(profiles.authors, author)
            measured = claims.measures(
                Scores(trials.channels, trials.total, trials.clarity), columns
            )
            his = profiles.by(author) & ~text.without
            foreign = ~np.isin(genre, profiles.genre_of_block[his])
            foreign |= claims.lacks_metre(profiles.sizes[his].sum(0), sizes)
            count, controls = len(first), np.empty(len(first), object)
            controls.fill(known)
            about = (np.full(count, value) for value in (truth, author, work.title))
            whole = np.arange(count) == count - 1
            yield Claims(
                claims.inputs(measured, known), trials.length, whole, foreign, *about, controls
            )

    def steps(self, *texts: LeftOut) -> Steps:
        sums, sizes = (
            np.concatenate([getattr(t, name) for t in texts]) for name in ("sums", "sizes")
        )
        starts = np.arange(0, len(sizes), units_in_step(len(sizes), self.profiles.form))
        sizes = np.add.reduceat(sizes, starts)
        scores = texts[0].weights.scores(np.add.reduceat(sums, starts), sizes)
        lengths = sizes / STANDARD_WINDOW[self.profiles.form]
        return Steps(*self.works[texts[0].number][:2], scores, lengths)

    def mixtures(self) -> list[Steps]:
        """Halves by two candidates, one after the other."""
        size = _HALF * STANDARD_WINDOW[self.profiles.form]
        long = [i for i, work in enumerate(self.works) if work.units.sizes.sum() >= size]
        by_author = [[i for i in long if self.works[i].author == a] for a in self.people]
        by_author, found = list(filter(None, by_author)), []
        for _ in range(_MIXTURES):
            pair = self.random.choice(len(by_author), 2, replace=False)
            numbers, rows = [self.random.choice(by_author[i]) for i in pair], []
            for number in numbers:
                reached = np.cumsum(self.works[number].units.sizes.sum(1))
                start = self.random.uniform(0, reached[-1] - size)
                rows.append(np.flatnonzero((reached > start) & (reached <= start + size)))
            found.append(self.steps(*self.without(numbers, rows)))
        return found

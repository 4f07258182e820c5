"""Whether a text is by the author for whom it is claimed: a likelihood ratio, and a verdict.

Both are fitted on whole works and on passages: his own, his known imitators', and those of other
authors in his genre, each left out of the profiles in its turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from varro.authorship.learning.sets import SCHOOL
from varro.authorship.learning.trials import at_length
from varro.authorship.learning.weights import Scorer, Scores
from varro.support.arrays import Array, Flags

CONSISTENT, INCONSISTENT, UNDECIDED = "consistent", "inconsistent", "undecided"

_USUAL_WORK, _USUAL_IMITATION = 0.5, 0.2  # scores that count as one more control of each kind
_USUAL_CLARITY = 3
_BEATEN = 0.9  # the share of his known imitations that a text must outscore, if it is to pass
_CLEAR_SCORE, _CLEAR_LEAD = 0.6, 0.3  # a rival's score, and its lead over his
_MINOR_METRE = 0.05  # of an author's lines


class Control(NamedTuple):
    """A whole work, by him or his school, as it scores when it is left out."""

    title: str
    genuine: bool
    length: float  # in standard windows
    measures: Array  # see ``measures``
    channels: Sequence[float] = ()  # its scores for him


def columns_of(authors: Sequence[str], author: str) -> list[int]:
    """His own, and his school's if he has one."""
    return [authors.index(name) for name in (author, SCHOOL + author) if name in authors]


def measures(scores: Scores, columns: Sequence[int]) -> Array:
    """A text's scores for an author, in his weakest channel and for his school; a rival's lead;
    and the clarity of his profile, since a score means more or less as that is clear or faint.
    """
    total, channels = scores.total, scores.channels[..., columns[0], :]
    school = total[..., columns[1]] if len(columns) > 1 else np.zeros(total.shape[:-1])
    lead = (np.delete(total, columns, -1).max(-1, initial=-np.inf) - total[..., columns[0]]).clip(0)
    own, clarity = total[..., columns[0]], np.log(scores.clarity[..., columns[0]] / _USUAL_CLARITY)
    return np.stack([own, channels.min(-1), school, lead, clarity, own * clarity], -1)


def controls(scorer: Scorer, author: str, without: Flags, rivals: bool = True) -> list[Control]:
    """His works and his school's, but for any that has lost blocks or is all that he has.

    Without ``rivals`` they are scored much faster, and serve all but their own verdicts.
    """
    profiles, columns, found = scorer.profiles, columns_of(scorer.authors, author), []
    scored = np.r_[columns, np.delete(range(len(scorer.authors)), columns)[: None if rivals else 0]]
    for name in (author, SCHOOL + author):
        for title, blocks in profiles.works(name).items():
            if not (blocks & without).any() and (profiles.by(author) & ~blocks & ~without).any():
                scores = scorer.left_out(blocks, without, scored)
                own = measures(scores, range(len(columns))), scores.channels[0].tolist()
                length = float(profiles.windows[blocks].sum())
                found.append(Control(title, name == author, length, *own))
    return found


def inputs(measured: Array, known: Sequence[Control]) -> Array:
    """A text's measures, then how high his other works score, and how high his imitators'."""
    levels = [
        np.mean([prior, *(control.measures[0] for control in known if control.genuine == genuine)])
        for genuine, prior in ((True, _USUAL_WORK), (False, _USUAL_IMITATION))
    ]
    return np.concatenate([measured, np.broadcast_to(levels, (*measured.shape[:-1], 2))], -1)


def lacks_metre(his: Array, sizes: Array) -> Flags:
    """Whether a quarter of a text is in metres that he hardly uses. Both are sizes by metre."""
    return np.asarray(sizes @ (his < _MINOR_METRE * his.sum()) >= sizes.sum(-1) / 4)


def is_excused(foreign: ArrayLike, measured: Array) -> Flags:
    """A genre or metre that he lacks excuses a text, unless it is plainly more like a rival."""
    own, lead = measured[..., 0], measured[..., 3]
    is_anothers = (lead >= _CLEAR_LEAD) & (own + lead >= _CLEAR_SCORE)
    return np.asarray(np.logical_and(foreign, ~is_anothers))


def growth(length: ArrayLike) -> Array:
    """Evidence grows with length, and levels off, since a work's windows are not independent."""
    return np.divide(length, np.add(length, 1))


@dataclass(frozen=True)
class ClaimRules:
    weights: Sequence[float]  # of the inputs
    bars: Sequence[float]  # one that grows with length, and one that does not
    # Logarithms of the likelihood ratio, for each of ``LENGTHS``.
    pass_above: Sequence[float]
    reject_below: Sequence[float]
    foreign_allowance: float  # off the latter, for a genre or metre that the profile lacks

    def log_ratio(self, inputs: Array, length: ArrayLike) -> Array:
        return growth(length) * (inputs @ np.array(self.weights) - self.bars[0]) - self.bars[1]

    def likeness(self, measured: Array) -> Array:
        """The part of the ratio that sets him against his school, whatever the text's length."""
        return measured[..., :3] @ np.array(self.weights[:3])

    def beats_school(self, measured: Array, known: Sequence[Control]) -> Flags:
        imitations = [self.likeness(control.measures) for control in known if not control.genuine]
        bar = np.quantile(imitations, _BEATEN, method="higher") if imitations else -np.inf
        return np.asarray(self.likeness(measured) > bar)

    def limits(self, length: ArrayLike) -> tuple[Array, Array]:
        """For rejecting, and for passing."""
        return at_length(self.reject_below, length), at_length(self.pass_above, length)

    def verdicts(
        self, log_ratio: Array, length: ArrayLike, beats_school: ArrayLike, foreign: ArrayLike
    ) -> Array:
        below, above = self.limits(length)
        passed = np.logical_and(log_ratio >= above, beats_school)
        rejected = log_ratio <= np.where(foreign, below - self.foreign_allowance, below)
        return np.select([passed, rejected], [CONSISTENT, INCONSISTENT], UNDECIDED)


class Measured(NamedTuple):
    """What became of whole works, or of passages of one length, that were left out."""

    length: float | None
    genuine: int
    genuine_consistent: float
    genuine_inconsistent: float
    impostors: int
    impostors_consistent: float
    impostors_inconsistent: float  # the power of the test

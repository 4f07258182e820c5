"""Everything that the network is told of a form, before it sees the form's sentence."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagger.keys import Spellings, best, ranked, salted
from varro.grammar.tagger.lexicon import Analyses, Lexicon
from varro.support.arrays import Flags, Hashes, Ints

CANDIDATES = 8  # tags that a form was seen with, and as many that are inferred
_LEVELS = 8
GRADES = 1 + 2 * _LEVELS * _LEVELS  # of a candidate; the first marks an empty place
WHOLE_FORM, LEMMA, FAMILIARITY = 0, 1, 2  # columns of ``traits``, before the affixes


class Evidence(NamedTuple):
    """A row a form."""

    traits: Hashes  # the form, its likeliest lemma, how often it was seen, and its affixes
    tags: NDArray[np.int16]  # the candidates; -1 for none
    shares: NDArray[np.float32]  # each candidate's likelihood, softened
    grades: NDArray[np.int16]  # the strength of the evidence for it, and for its rivals

    @property
    def settled(self) -> Flags:
        """The forms seen so often that their candidates must include every tag they can have."""
        familiarity = (self.grades[:, 0] - 1) // _LEVELS
        return (familiarity >= _LEVELS - 2) & (self.tags[:, CANDIDATES - 1] < 0)


def gather(spellings: Spellings, lexicon: Lexicon) -> Evidence:
    size = len(spellings)
    seen, inferred = lexicon.seen(spellings), lexicon.inferred(spellings)
    counts = np.bincount(seen.forms, 2**seen.weights, size)
    familiarity = np.minimum(np.ceil(np.log2(counts + 0.99)), _LEVELS - 1).astype(int)
    lemmas = np.full(size, -1)
    for analyses in (inferred, seen):
        likeliest = best(analyses.forms, analyses.weights)
        lemmas[analyses.forms[likeliest]] = analyses.lemmas[likeliest]

    nothing = np.zeros(size, np.uint64)
    traits = [spellings.exact, *(salted(nothing, n * 64) for n in (lemmas, familiarity))]
    traits += [spellings.ending(n) for n in range(1, 7)] + [spellings.beginning(n) for n in (3, 5)]
    if spellings.accented is not None:
        traits += [spellings.accented.ending(n) for n in range(1, 5)]
    columns: Iterable[Any] = zip(
        _candidates(seen, familiarity, lowest=0, first_grade=1),
        _candidates(inferred, familiarity, lowest=-5, first_grade=1 + _LEVELS**2),
        strict=True,
    )
    return Evidence(salted(np.stack(traits, 1), range(len(traits))), *map(np.hstack, columns))


def _candidates(
    analyses: Analyses, familiarity: Ints, lowest: int, first_grade: int
) -> tuple[NDArray[np.int16], NDArray[np.float32], NDArray[np.int16]]:
    distinct = best(analyses.forms * 2**16 + analyses.tags, analyses.weights)
    order, places = ranked(analyses.forms[distinct], analyses.weights[distinct])
    forms, found, _, weights = analyses.take(distinct[order[places < CANDIDATES]])
    cells, shape = (forms, places[places < CANDIDATES]), (len(familiarity), CANDIDATES)
    tags, shares = np.full(shape, -1, np.int16), np.zeros(shape, np.float32)
    grades = np.zeros(shape, np.int16)
    tags[cells], shares[cells] = found, 2**weights
    levels = np.ceil(weights - lowest).clip(0, _LEVELS - 1)
    grades[cells] = first_grade + familiarity[forms] * _LEVELS + levels
    return tags, np.sqrt(shares / (shares.sum(1, keepdims=True) + 2.0**lowest / 2)), grades

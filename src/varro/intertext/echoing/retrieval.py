"""The first step: for each unit of the text, the units of the sources that are worth a score."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.intertext.echoing.links import Source
from varro.support.arrays import Array, Ints
from varro.text.ragged import changes, stretches

# A word is worth its rarity past this, which is once in 55 words; and in part, if it is only kin.
_COMMONEST = 4.0
_KIN, _ROOT, _FORM = 0.35, 0.4, 0.3


class Candidates(NamedTuple):
    """Pairs of units, in the order of the text's and then of the source's."""

    ours: Ints
    theirs: Ints

    @property
    def keys(self) -> Ints:
        return self.ours << 32 | self.theirs

    @classmethod
    def of(cls, keys: Ints) -> "Candidates":
        keys = np.sort(keys)
        keys = keys[changes(keys)]
        return cls(keys >> 32, keys & 0xFFFFFFFF)


def retrieve(units: range, sources: Sequence[Source], most: int) -> list[Candidates]:
    """For each source, its share of the ``most`` that have most in common with each unit."""
    scores, places = np.zeros((len(units), most)), np.full((len(units), most), -1)
    for number, source in enumerate(sources):
        for row, overlaps in enumerate(_overlaps(units, source)):
            found = np.flatnonzero(overlaps > scores[row].min())
            both = np.concatenate([scores[row], overlaps[found]])
            best = np.argpartition(-both, most - 1)[:most]
            scores[row] = both[best]
            places[row] = np.concatenate([places[row], number << 32 | found])[best]
    keys = np.array(units)[:, None] << 32 | places & 0xFFFFFFFF
    return [Candidates.of(keys[places >> 32 == number]) for number in range(len(sources))]


def _overlaps(units: range, source: Source) -> Iterator[Array]:
    """For each unit, the worth of what it shares with every unit of the source."""
    text = source.text
    unit_starts = text.segment.unit_starts[units.start : units.stop + 1]
    links = source.links(np.arange(unit_starts[0], unit_starts[-1]))
    is_form = links.term >= len(source.lemmas)
    theirs = np.where(is_form, np.inf, source.rarity.take(links.term, mode="clip"))
    worth = np.minimum(text.rarity[text.lemma(links.ours)], theirs) - _COMMONEST
    as_kin = _KIN * links.likeness + _ROOT * links.shares_root
    worth *= np.select([is_form, links.likeness < 1], [_FORM, as_kin], 1)
    links, worth = links.select(worth > 0), worth[worth > 0]

    starts, postings = _units_with(source, links.term)
    starts, counts = starts[links.term], np.diff(starts)[links.term]
    for first, stop in pairwise(np.searchsorted(links.ours, unit_starts).tolist()):
        found = postings.take(stretches(starts[first:stop], counts[first:stop]))
        yield np.bincount(found, worth[first:stop].repeat(counts[first:stop]), source.units)


def _units_with(source: Source, terms: Ints) -> tuple[Ints, Ints]:
    """The wanted units that hold some terms: where each term's begin, and the units."""
    needed = np.zeros(source.terms, bool)
    needed[terms] = True
    lengths = np.diff(source.segment.unit_starts)
    unit, wanted = np.arange(source.units).repeat(lengths), source.wanted.repeat(lengths)
    keys = [
        (term.astype(np.int64) << 32 | unit)[needed.take(term) & wanted]
        for term in source.terms_of_words()
    ]
    term, postings = Candidates.of(np.concatenate(keys))
    return np.searchsorted(term, np.arange(source.terms + 1)), postings

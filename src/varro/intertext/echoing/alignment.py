"""The second step: which word answers which, in each pair of units."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.intertext.echoing.links import Side, Source
from varro.intertext.echoing.retrieval import Candidates
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import changes, sort_with_places, stretches

MARGIN = 4  # words on either side of a unit, into which a phrase may run on
_WIDTH = 32  # a unit with its margins is never longer
# A link as a byte, greater as it is better: its likeness, and a bit for the same root.
_LIKENESS, _ROOT = 127, 128


class Matches(NamedTuple):
    """Words that answer one another, in the order of the candidates and of the text."""

    candidate: Ints
    ours: Ints
    theirs: Ints
    likeness: Floats  # 1 for the same lemma or form
    shares_root: Flags
    outside: Ints  # in how many of the two texts it lies beyond the unit


def align(source: Source, candidates: Candidates) -> Matches:
    """Each word answers at most one: its likest, and if it can one within the unit."""
    candidate, ours, theirs, code = _all_matches(source, candidates)
    outside = _is_outside(source.text, candidates.ours[candidate], ours).astype(np.int64)
    outside += _is_outside(source, candidates.theirs[candidate], theirs)
    likeness = (code & _LIKENESS).astype(np.float32) / _LIKENESS
    matches = Matches(candidate, ours, theirs, likeness, (code >= _ROOT) & (likeness < 1), outside)
    rank = 255 - code + 60 * outside
    kept = np.arange(len(rank))
    for words, side, units in (
        (theirs, source, candidates.theirs),
        (ours, source.text, candidates.ours),
    ):
        place = words[kept] - side.segment.unit_starts[units[candidate[kept]]] + MARGIN
        keys, order = sort_with_places((candidate[kept] * _WIDTH + place) << 9 | rank[kept])
        kept = kept[order[changes(keys >> 9)]]
    return Matches._make(column[kept] for column in matches)


def _all_matches(source: Source, candidates: Candidates) -> Ints:
    """Four rows: the candidate, our word, their word, and the link's byte."""
    firsts = np.flatnonzero(changes(candidates.ours))
    our_starts, our_counts = _windows(source.text, candidates.ours[firsts])
    their_starts, their_counts = _windows(source, candidates.theirs)
    links = source.links(np.arange(our_starts[0], our_starts[-1] + our_counts[-1]))
    has_root = links.shares_root | (links.likeness == 1)
    codes = (links.likeness * _LIKENESS + _ROOT * has_root).astype(np.uint8)
    link_limits = np.searchsorted(links.ours, [our_starts, our_starts + our_counts]).T.tolist()
    lemma_terms, form_terms = source.terms_of_words()

    # For one unit at a time: each term's link to each of its words.
    table, is_linked = np.zeros((source.terms, _WIDTH), np.uint8), np.zeros(source.terms, bool)
    found, spans = [], pairwise([*firsts.tolist(), len(their_starts)])
    for start, (first, stop), limits in zip(our_starts.tolist(), spans, link_limits, strict=True):
        rows = slice(*limits)
        terms = links.term[rows]
        table[terms, links.ours[rows] - start], is_linked[terms] = codes[rows], True
        words = stretches(their_starts[first:stop], their_counts[first:stop])
        lemmas, forms = lemma_terms.take(words), form_terms.take(words)
        linked = np.flatnonzero(is_linked.take(lemmas) | is_linked.take(forms))
        alike = table.take(lemmas[linked], axis=0) | table.take(forms[linked], axis=0)
        cells = np.flatnonzero(alike > 0)
        at = linked[cells // _WIDTH]
        candidate = np.arange(first, stop).repeat(their_counts[first:stop])[at]
        found.append([candidate, start + cells % _WIDTH, words[at], alike.take(cells)])
        table[terms], is_linked[terms] = 0, False
    return np.array([np.concatenate(column) for column in zip(*found, strict=True)])


def _windows(side: Side, units: Ints) -> tuple[Ints, Ints]:
    """Where each unit starts, with its margins, and its length."""
    segment = side.segment
    starts, stops = segment.unit_starts[units], segment.unit_starts[units + 1]
    work = segment.work_of(starts)
    starts = np.maximum(starts - MARGIN, segment.work_starts[work])
    return starts, np.minimum(stops + MARGIN, segment.work_starts[work + 1]) - starts


def _is_outside(side: Side, units: Ints, words: Ints) -> Flags:
    starts = side.segment.unit_starts
    return (words < starts[units]) | (words >= starts[units + 1])

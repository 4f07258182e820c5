"""Where a query matches in a segment."""

from collections.abc import Mapping, Sequence

import numpy as np

from varro.intertext.index.dictionary import WILDCARD, bare
from varro.intertext.index.segment import Segment
from varro.intertext.searching.query import Phrase, Query, Word
from varro.support.arrays import Flags, Ints
from varro.text.ragged import stretches

Lemmas = Mapping[str, Sequence[str]]  # what each lemma of a query stands for
_SCAN = 20  # where one word in this many matches, to look at every word is faster than to sort


def resolve_lemmas(query: Query, segments: Sequence[Segment]) -> Lemmas:
    """A word that is no lemma stands for the lemmas that the texts give it: *tulit* for *fero*."""
    resolved = {}
    for pattern in {
        w.pattern for w in query.words if w.is_lemma and not WILDCARD.search(w.pattern)
    }:
        found = {each.lemmas.words[n] for each in segments for n in each.lemmas.find(pattern)}
        is_accented = bare([pattern]) != [pattern.replace("ς", "σ")]
        if pattern in found and (query.exact or is_accented):
            found = {pattern}  # its accents tell εἰμί from εἶμι
        resolved[pattern] = sorted(found or _lemmas_of_form(pattern, segments))
    return resolved


def _lemmas_of_form(form: str, segments: Sequence[Segment]) -> set[str]:
    return {
        segment.lemmas.words[lemma]
        for segment in segments
        for lemma in segment.lemma_of[np.isin(segment.form_of, segment.forms.find(form))]
    }


class _WordMatcher:
    def __init__(self, word: Word, segment: Segment, lemmas: Lemmas, exact: bool) -> None:
        self.word, self.segment = word, segment
        self.allowed = np.ones(len(segment.form_of), bool)  # for each analysis
        if word.pattern != "*":
            dictionary = segment.lemmas if word.is_lemma else segment.forms
            named = np.zeros(len(dictionary.words), bool)
            if word.is_lemma and word.pattern in lemmas:
                for lemma in lemmas[word.pattern]:
                    named[dictionary.find_exactly(lemma)] = True
            else:
                named[(dictionary.find_exactly if exact else dictionary.find)(word.pattern)] = True
            self.allowed = named.take(segment.lemma_of if word.is_lemma else segment.form_of)
        if bits := word.grammar_bits:
            self.allowed &= (segment.grammar_bits & bits == bits).take(segment.tag_of)
        analyses = np.flatnonzero(self.allowed)
        self._starts = segment.posting_starts[analyses]
        self._counts = segment.posting_starts[analyses + 1] - self._starts
        self.most = int(self._counts.sum())

    def positions(self) -> Ints:
        if self.most * _SCAN > len(self.segment.analyses):
            found = np.flatnonzero(self.allowed.take(self.segment.analyses))
        else:
            found = np.sort(self.segment.postings[stretches(self._starts, self._counts)])
        return found[self._is_placed(found)] if self.word.terms else found

    def accepts(self, positions: Ints) -> Flags:
        return self.allowed[self.segment.analyses[positions]] & self._is_placed(positions)

    def _is_placed(self, positions: Ints) -> Flags:
        segment, placed = self.segment, np.ones(len(positions), bool)
        if bits := self.word.place_bits:
            placed = segment.place_bits[positions] & bits == bits
        if metre := self.word.metre:
            named = np.array([metre <= set(name.split()) for name in segment.metres.unpack()])
            placed[placed] = named[segment.line_metre[segment.line_of(positions[placed])]]
        return placed


def find_hits(query: Query, segment: Segment, lemmas: Lemmas) -> Ints:
    """A row for each hit, in order, with the first word of each of the query's phrases."""
    hits = _phrase_starts(query.phrases[0], segment, lemmas, query.exact)[:, None]
    lengths = [len(phrase) for phrase in query.phrases]
    for phrase in query.phrases[1:]:
        if len(hits):
            others = _phrase_starts(phrase, segment, lemmas, query.exact)
            hits = _with_nearest(hits, others, lengths, query.distance, segment)
    if not len(hits):
        return np.zeros((0, len(lengths)), int)
    if any(phrase == query.phrases[0] for phrase in query.phrases[1:]):  # each would find the other
        hits = hits[np.sort(np.unique(np.sort(hits), axis=0, return_index=True)[1])]
    return hits


def _phrase_starts(phrase: Phrase, segment: Segment, lemmas: Lemmas, exact: bool) -> Ints:
    """From the rarest word outwards."""
    slots = [[_WordMatcher(word, segment, lemmas, exact) for word in slot] for slot in phrase]
    rarest, *others = sorted(range(len(slots)), key=lambda n: sum(m.most for m in slots[n]))
    found = [matcher.positions() for matcher in slots[rarest]]
    starts = np.unique(np.concatenate(found)) if len(found) > 1 else found[0]
    if not others:
        return starts
    starts = starts - rarest
    starts = starts[(starts >= 0) & (starts + len(slots) <= len(segment.analyses))]
    for n in others:
        starts = starts[np.any([matcher.accepts(starts + n) for matcher in slots[n]], axis=0)]
    return starts[segment.work_of(starts) == segment.work_of(starts + len(slots) - 1)]


def _with_nearest(
    hits: Ints, others: Ints, lengths: Sequence[int], distance: int, segment: Segment
) -> Ints:
    """The hits that have one of ``others`` near their first phrase, on words not yet used."""
    if not len(others):
        return hits[:0]
    first, placed = hits[:, 0], hits.shape[1]
    length, work = lengths[placed], segment.work_of(first)
    earliest, latest = segment.work_starts[work], segment.work_starts[work + 1] - 1
    nearest, least = np.zeros_like(first), np.full(len(first), distance + 1)
    reach = sum(lengths[:placed]) + placed * length  # so many of them may be on used words
    following = np.searchsorted(others, first)
    for step in range(-reach, reach):
        other = others.take(following + step, mode="clip")
        gap = np.maximum(other - first - lengths[0], first - other - length) + 1
        better = (gap < least) & (earliest <= other) & (other <= latest)
        for used, its_length in zip(hits.T, lengths, strict=False):
            better &= (other + length <= used) | (used + its_length <= other)
        nearest[better], least[better] = other[better], gap[better]
    return np.column_stack([hits, nearest])[least <= distance]

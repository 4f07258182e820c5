"""The third step: what two units have in common, as the numbers that a score weighs.

Each feature is named for its part of the score, and then for itself.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from varro.intertext.echoing.alignment import align
from varro.intertext.echoing.links import Side, Source
from varro.intertext.echoing.retrieval import Candidates
from varro.intertext.index.dictionary import bare
from varro.intertext.index.segment import COMMA, STOP
from varro.intertext.terms import GRAMMAR_BITS, PLACE_BITS
from varro.support.arrays import Array, Flags, Floats, Hashes, Ints
from varro.text.ragged import changes, offsets, renumber, rows_and_places, stretches
from varro.text.runs import run_hashes

Features = dict[str, Array]

_COMMON = 5.0  # the rarity at which a word begins to count: once in 150 words
_USUAL_PAIR = 10.0
_PRIOR_WORDS = 5000  # of the language at large, added to a work's own in judging a word's rarity
_FARTHEST = 8  # words between the two of a pair
_SOUND_BITS = 9  # a unit's runs of three letters are hashed into 512 bits


def _bits(terms: str) -> int:
    return sum(GRAMMAR_BITS[term] for term in terms.split())


class _Words(NamedTuple):
    """One side of the matches."""

    known: Ints
    rarity: Floats
    form: Hashes
    grammar: Ints
    place: Ints
    ends_verse: Flags
    commas: Ints  # before the word
    stops: Ints

    @classmethod
    def of(cls, side: Side, words: Ints) -> "_Words":
        segment, lemmas = side.segment, side.lemma(words)
        return cls(
            side.known[lemmas],
            side.rarity[lemmas],
            segment.hashes(words),
            segment.grammar_bits[segment.tag_of[segment.analyses[words]]],
            segment.metrical_place[words],
            segment.place_bits[words] & PLACE_BITS["end"] > 0,
            offsets(segment.pauses == COMMA)[words],
            offsets(segment.pauses == STOP)[words],
        )

    def are(self, terms: str) -> Flags:
        return self.grammar & _bits(terms) > 0

    def agree(self, first: Ints, second: Ints) -> Flags:
        shared = self.grammar[first] & self.grammar[second]
        cases = _bits("nominative vocative accusative genitive dative ablative")
        return (shared & cases > 0) & (shared & _bits("singular dual plural") > 0)

    def govern(self, first: Ints, second: Ints) -> Flags:
        verb, governed = self.are("verb"), self.are("accusative dative ablative")
        return verb[first] & governed[second] | verb[second] & governed[first]

    def pauses(self, first: Ints, second: Ints) -> tuple[Flags, Flags]:
        return self.commas[first] != self.commas[second], self.stops[first] != self.stops[second]


class Evidence:
    def __init__(self, source: Source, candidates: Candidates) -> None:
        self.source, self.candidates = source, candidates
        self.matches = matches = align(source, candidates)
        ours, theirs = _Words.of(source.text, matches.ours), _Words.of(source, matches.theirs)
        self._ours, self._theirs = ours, theirs
        self._same, self._same_form = matches.likeness == 1, ours.form == theirs.form
        self._same_place = (ours.place == theirs.place) & (ours.place >= 0)
        as_kin = 0.8 * matches.likeness + np.float32(0.2) * matches.shares_root
        self._strength = np.where(self._same, 1, as_kin)
        self.rarity = (np.minimum(ours.rarity, theirs.rarity) - _COMMON).clip(0)
        self._content = self.rarity.clip(max=2) / 2  # 0 for et, and 1 for most nouns and verbs
        self._local_rarity = np.minimum(self._rarity_in_work() - _COMMON, self.rarity + 1).clip(0)

    def features(self, weights: Mapping[str, float]) -> Features:
        """For each candidate. The weights choose which of its pairs of words is the best."""
        return self._of_words() | self._of_best_pair(weights) | self._of_units()

    def _rarity_in_work(self) -> Floats:
        """A word that the source uses once points to that place, however common it is elsewhere."""
        segment, theirs = self.source.segment, self.matches.theirs
        lemmas, lengths = self.source.lemma(slice(None)), np.diff(segment.work_starts)
        used, columns = renumber(lemmas[theirs])
        column_of = np.full(len(self.source.lemmas), len(used))
        column_of[used] = np.arange(len(used))
        cells = (np.arange(len(lengths)) * (len(used) + 1)).repeat(lengths) + column_of.take(lemmas)
        work = segment.work_of(theirs)
        counts = np.bincount(cells)[work * (len(used) + 1) + columns]
        expected = _PRIOR_WORDS * np.exp(-self._theirs.rarity)
        return np.log((lengths[work] + _PRIOR_WORDS) / (counts + expected)).astype(np.float32)

    def _of_words(self) -> Features:
        matches, ours, theirs = self.matches, self._ours, self._theirs
        inside = matches.outside == 0
        near = np.where(inside, np.float32(1), np.float32(0.3))
        same, kin, strength = self._same * near, ~self._same * near, self._strength * near
        like_part = ours.grammar & theirs.grammar & _bits("noun verb adjective adverb") > 0
        summed = {
            "words: rarity": same * self.rarity,
            "words: form": self._same_form * near * self._content,
            "words: grammar": (ours.grammar == theirs.grammar) * strength * self._content,
            "words: verb": ours.are("verb") * strength * self._content,
            "words: name": ours.are("name") * strength,
            "kin: meaning": kin * like_part * matches.likeness,
            "kin: root": near * matches.shares_root * (self._local_rarity - 3).clip(0),
            "verse: place of a small word": self._same_place * same * (1 - self._content),
            "verse: end": (ours.ends_verse & theirs.ends_verse) * strength,
        }
        count = len(self.candidates.ours)
        rarest = np.zeros(count, np.float32)
        np.maximum.at(rarest, matches.candidate, self._strength * inside * self._local_rarity)
        sums = {name: np.bincount(matches.candidate, its, count) for name, its in summed.items()}
        return sums | {"words: rarest": rarest}

    def _of_best_pair(self, weights: Mapping[str, float]) -> Features:
        first, second = self._pairs()
        features, candidate = self._of_pairs(first, second), self.matches.candidate[first]
        scores = sum(np.float32(weights[name]) * values for name, values in features.items())
        highest = np.zeros(len(self.candidates.ours), np.float32)  # a pair never counts against
        np.maximum.at(highest, candidate, scores)
        best = np.flatnonzero(scores == highest[candidate])
        best = best[changes(candidate[best])]
        self.paired = np.zeros(len(self.matches.ours), bool)
        self.paired[first[best]] = self.paired[second[best]] = True
        return {
            name: np.bincount(candidate[best], values[best], len(highest))
            for name, values in features.items()
        }

    def _pairs(self) -> tuple[Ints, Ints]:
        """Two matches that are close in both texts, of which one is within both units."""
        candidate, ours, theirs, _, _, outside = self.matches
        ends = np.cumsum(np.bincount(candidate))[candidate]
        first, step = rows_and_places(ends - np.arange(len(ours)) - 1)
        second = first + step + 1
        farther = np.maximum(ours[second] - ours[first], abs(theirs[second] - theirs[first]))
        kept = (farther <= _FARTHEST) & (outside[first] * outside[second] == 0)
        return first[kept], second[kept]

    def _of_pairs(self, first: Ints, second: Ints) -> Features:
        matches, ours, theirs, model = self.matches, self._ours, self._theirs, self.source.model
        here, there = (np.float32(at[second] - at[first]) for at in (matches.ours, matches.theirs))
        rarity = model.pair_rarity(theirs.known[first], theirs.known[second])
        commas, stops = np.add(ours.pauses(first, second), theirs.pauses(first, second), dtype="i1")
        unweighted = {
            "pair: any": np.float32(1),
            "pair: lemmas": self._same[first] & self._same[second],
            "pair: forms": self._same_form[first] & self._same_form[second],
            "pair: rarity": rarity - _USUAL_PAIR,
            "pair: content": np.minimum(self._content[first], self._content[second]),
            "pair: commoner word": np.minimum(
                self._local_rarity[first], self._local_rarity[second]
            ),
            "pair: closeness": 1 / here + 1 / abs(there),
            "pair: distance": np.maximum(here, abs(there)) / 4,
            "pair: order": there > 0,
            "pair: spacing": there == here,
            "pair: agreement": ours.agree(first, second) & theirs.agree(first, second),
            "pair: government": ours.govern(first, second) & theirs.govern(first, second),
            "pair: comma": commas,
            "pair: stop": stops,
            "pair: run on": np.float32(matches.outside[first] + matches.outside[second]),
        }
        strength = self._strength[first] * self._strength[second]
        return {name: strength * values for name, values in unweighted.items()}

    def _of_units(self) -> Features:
        our_sounds, our_places = _signatures(self.source.text, self.candidates.ours)
        their_sounds, their_places = _signatures(self.source, self.candidates.theirs)
        return {
            "sound: letters": _cosine(our_sounds, their_sounds),
            "verse: word-ends": _cosine(our_places, their_places),
        }


def _signatures(side: Side, units: Ints) -> tuple[Array, Array]:
    """For each unit, a bit for each run of three letters; and one for each place of a word."""
    segment, (used, unit) = side.segment, renumber(units)
    counts = np.diff(segment.unit_starts)[used]
    words, firsts = stretches(segment.unit_starts[used], counts), offsets(counts)[:-1]
    forms, form = renumber(segment.form_of[segment.analyses[words]])
    spelt = f" {' '.join(bare(segment.forms.words.take(forms)))} "
    letters = np.frombuffer(spelt.encode("utf-32-le"), np.uint32)
    bit = run_hashes(letters, 3) >> np.uint64(64 - _SOUND_BITS)
    within, owner = letters[1:-1] != ord(" "), np.cumsum(letters[:-2] == ord(" ")) - 1
    sounds = np.zeros((len(forms), 1 << _SOUND_BITS), bool)
    sounds[owner[within], bit[within]] = True
    places = segment.metrical_place[words].astype(np.int64)
    by_word = (
        np.packbits(sounds, axis=1).view(np.uint64)[form],
        ((places >= 0) << places.clip(0, 62))[:, None],
    )
    sound_bits, place_bits = (
        np.bitwise_or.reduceat(bits, firsts).take(unit, axis=0) for bits in by_word
    )
    return sound_bits, place_bits


def _cosine(ours: Array, theirs: Array) -> Floats:
    ones = np.ones(ours.shape[1], np.float32)
    shared, our_count, their_count = (
        np.bitwise_count(b) @ ones for b in (ours & theirs, ours, theirs)
    )
    return shared / np.sqrt((our_count * their_count).clip(1))

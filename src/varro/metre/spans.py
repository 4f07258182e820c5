"""Where the syllables of scanned words lie in the user's spelling."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from varro.metre.prosody.letters import Letters
from varro.metre.prosody.marks import letters_of
from varro.metre.prosody.readings import CLOSED
from varro.metre.search.words import ScannedWords
from varro.support.arrays import Flags, Ints
from varro.text import Passage
from varro.text.ragged import offsets, rows_and_places


class Spans(NamedTuple):
    """Arrays parallel to the written syllables, the elided among them."""

    word: Ints
    number: Ints  # in the word, from 0
    start: Ints  # in ``passage.string``
    end: Ints


def set_bits(masks: Ints) -> Ints:
    """The positions of the bits that are set, mask after mask, the lowest first."""
    starts = offsets(np.bitwise_count(masks).astype(np.int64))
    positions, slot, rest = np.zeros(starts[-1], np.int64), starts[:-1], masks
    while len(row := np.flatnonzero(rest)):
        slot, rest = slot[row], rest[row]
        positions[slot] = np.bitwise_count((rest & -rest) - 1)
        slot, rest = slot + 1, rest & (rest - 1)
    return positions


def syllable_spans(passage: Passage, words: ScannedWords) -> Spans:
    forms, form = passage.distinct_words()
    letters = Letters(forms)
    word, index = rows_and_places(np.bitwise_count(words.vowel_starts).astype(np.int64))
    first, last = set_bits(words.vowel_starts), set_bits(words.vowel_ends)
    kind = words.vowels[word] >> 2 * index & 3
    later = np.flatnonzero(index)
    vowel, consonants = first[later], first[later] - last[later - 1] - 1
    at = letters.starts[form[word[later]]] + vowel
    onset = _onset(letters, at, consonants, kind[later - 1] == CLOSED)

    letter_end, (start, end) = letter_ends(passage), passage.spans.take(word, axis=0).T
    start[later] = end[later - 1] = letter_end(word[later], vowel - onset - 1)
    return Spans(word, index, start, end)


def _onset(letters: Letters, vowel: Ints, consonants: Ints, after_closed: Flags) -> Ints:
    """How many of the consonant letters before each vowel go with it."""
    onset, several = np.minimum(consonants, 1), np.flatnonzero(consonants > 1)
    vowel, consonants = vowel[several], consonants[several]
    digraph = letters.pair_among(vowel - 2, vowel - 1, ("qu", "gu", "ch", "ph", "rh", "th"))
    pair = 2 + letters.among(vowel - 2, "h")
    together = letters.mute_and_liquid(vowel - pair) & (consonants >= pair)
    together &= (consonants > pair) | ~after_closed[several]  # cas-tra, pa-tris, but also pat-ris
    onset[several] = np.where(together, pair, 1 + digraph)
    return onset


def with_inserted(text: str, at: Ints, characters: Ints | int) -> str:
    """A text with characters, given by their codes, put in at many places."""
    return np.insert(_codes(text), at, characters).tobytes().decode("utf-32-le")


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.int32)


def letter_ends(passage: Passage) -> Callable[[Ints, Ints], Ints]:
    """Gives where letters, counted from 0 in their words, end with their diacritics."""
    string = f" {passage.string} "
    codes = _codes(string)
    table = np.zeros(sys.maxunicode + 1, np.int8)
    for character in set(string):
        table[ord(character)] = len(letters_of(character))
    before = table[codes].cumsum(dtype=np.int32)  # the letters before each of the passage's places

    def letter_end(word: Ints, letter: Ints) -> Ints:
        wanted = before[passage.spans[word, 0]] + letter.astype(np.int32)
        ends = np.searchsorted(before, wanted, "right").clip(max=len(codes) - 2)
        marked = np.arange(len(ends))
        while len(marked):
            following = codes[ends[marked] + 1]
            marked = marked[(following >= 0x300) & (following < 0x370)]
            ends[marked] += 1
        return np.minimum(ends, passage.spans[word, 1])  # a form may be longer: & is et

    return letter_end

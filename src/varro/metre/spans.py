"""Where the syllables of scanned words lie in the user's spelling."""

from typing import NamedTuple

import numpy as np

from varro.metre.prosody.letters import Letters
from varro.metre.prosody.marks import letters_of
from varro.metre.prosody.readings import CLOSED, LONG
from varro.metre.search.words import Words
from varro.text import Passage
from varro.text.ragged import Flags, Ints, offsets, renumber, spread


class Spans(NamedTuple):
    """Arrays parallel to the written syllables, the elided among them."""

    word: Ints
    number: Ints  # in the word, from 0
    start: Ints  # in ``passage.string``
    end: Ints
    vowel_end: Ints
    long_vowel: Flags  # a single letter, long by nature


def set_bits(masks: Ints) -> Ints:
    """The positions of the bits that are set, mask after mask, the lowest first."""
    starts = offsets(np.bitwise_count(masks).astype(np.int64))
    positions, slot, rest = np.zeros(starts[-1], np.int64), starts[:-1], masks
    while len(row := np.flatnonzero(rest)):
        slot, rest = slot[row], rest[row]
        positions[slot] = np.bitwise_count((rest & -rest) - 1)
        slot, rest = slot + 1, rest & (rest - 1)
    return positions


def syllable_spans(passage: Passage, words: Words) -> Spans:
    used, form = renumber(passage.word_ids)
    letters = Letters([passage.work.vocabulary.forms[i] for i in used.tolist()])
    word, index = spread(np.bitwise_count(words.vowel_starts).astype(np.int64))
    first, last = set_bits(words.vowel_starts), set_bits(words.vowel_ends)
    kind = words.vowels[word] >> 2 * index & 3
    consonants = first - np.roll(last, 1) - 1
    closed = np.roll(kind, 1) == CLOSED
    onset = _onset(letters, letters.starts[form[word]] + first, consonants, closed)

    ends, first_letter = _letter_ends(passage)
    previous_end = ends.take(first_letter[word] + first - onset - 1, mode="clip")
    start = np.where(index > 0, previous_end, passage.spans[word, 0])
    end = np.where(np.roll(index, -1) > 0, np.roll(start, -1), passage.spans[word, 1])
    vowel_end = ends.take(first_letter[word] + last, mode="clip")
    return Spans(word, index, start, end, vowel_end, (kind == LONG) & (first == last))


def _onset(letters: Letters, vowel: Ints, consonants: Ints, after_closed: Flags) -> Ints:
    """How many of the consonant letters before each vowel go with it."""
    digraph = letters.pair_among(vowel - 2, vowel - 1, ("qu", "gu", "ch", "ph", "rh", "th"))
    aspirated = letters.among(vowel - 2, "h")
    pair = 2 + aspirated
    together = letters.mute_and_liquid(vowel - pair) & (consonants >= pair)
    together &= (consonants > pair) | ~after_closed  # cas-tra and pa-tris, but also pat-ris
    return np.minimum(np.where(together, pair, 1 + digraph), consonants)


def _letter_ends(passage: Passage) -> tuple[Ints, Ints]:
    """Where each letter of the passage ends, with its diacritics; and each word's first letter."""
    string = passage.string
    codes = np.frombuffer(string.encode("utf-32-le", "replace"), np.int32)
    table = np.zeros(codes.max(initial=0) + 1, np.int8)
    for character in set(string):
        table[ord(character)] = len(letters_of(character))
    ends = np.arange(1, len(codes) + 1, dtype=np.int32)
    combining = np.flatnonzero((codes >= 0x300) & (codes < 0x370))
    if len(combining):
        ends[combining[combining > 0] - 1] = len(codes)
        ends = np.minimum.accumulate(ends[::-1])[::-1]
    counts = table[codes]
    ends = ends[counts > 0] if table.max() <= 1 else np.repeat(ends, counts)
    return ends, np.searchsorted(ends, passage.spans[:, 0].astype(np.int32), "right")

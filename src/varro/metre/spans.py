"""Where the syllables of scanned words lie in the user's spelling."""

import sys
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

import numpy as np

from varro.metre.prosody.letters import Letters
from varro.metre.prosody.marks import letters_of
from varro.metre.prosody.readings import CLOSED
from varro.metre.search.words import ScannedWords
from varro.support.arrays import Flags, Ints
from varro.text import Passage
from varro.text.ragged import numbered, offsets, rows_and_places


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
    """Gives where letters, counted from 0 in their words' forms, end with their diacritics."""
    codes, before = _codes(f" {passage.string} "), _sums_before(f"{passage.string} ", len)
    as_spelt = _as_spelt(passage)

    def letter_end(word: Ints, letter: Ints) -> Ints:
        wanted = before[passage.spans[word, 0]] + as_spelt(word, letter).astype(np.int32)
        ends = np.searchsorted(before, wanted, "right").clip(max=len(codes) - 2)
        marked = np.arange(len(ends))
        while len(marked):
            following = codes[ends[marked] + 1]
            marked = marked[(following >= 0x300) & (following < 0x370)]
            ends[marked] += 1
        return np.minimum(ends, passage.spans[word, 1])  # a form may be longer: & is et

    return letter_end


def _sums_before(text: str, value: Callable[[list[str]], int]) -> Ints:
    """For each place in a text, and for its end, the total value of the letters before it."""
    table = np.zeros(sys.maxunicode + 1, np.int32)
    for character in set(text):
        table[ord(character)] = value(letters_of(character))
    return table[_codes(f" {text}")].cumsum(dtype=np.int32)


def _checksum(letters: list[str]) -> int:
    """Its sums may overflow, which leaves their differences as they are."""
    return sum(ord(_folded(letter)[0]) ** 2 for letter in letters)


def _folded(spelling: str) -> str:
    return spelling.casefold().replace("v", "u").replace("j", "i")


def _as_spelt(passage: Passage) -> Callable[[Ints, Ints], Ints]:
    """Gives the letter of a word's spelling for that of its form: *celum* is read as *caelum*.

    Only the words whose letters differ from their forms' are aligned. Most texts have few.
    """
    forms, form = passage.distinct_words()
    ends = offsets(np.fromiter(map(len, forms), np.int64))
    own = np.diff(_sums_before("".join(forms), _checksum)[ends])[form]
    theirs = np.diff(_sums_before(passage.string, _checksum)[passage.spans])[:, 0]
    if not len(respelt := np.flatnonzero(own != theirs)):
        return lambda _, letter: letter
    spellings = (passage.string[start:end] for start, end in passage.spans[respelt].tolist())
    pairs, pair = numbered(zip(form[respelt].tolist(), spellings, strict=True))
    rows = [_aligned(forms[number], spelling) for number, spelling in pairs]
    starts, spelt = np.full(len(form), -1), np.fromiter(chain(*rows), np.int64)
    starts[respelt] = offsets(np.array(list(map(len, rows))))[pair]
    return lambda word, letter: np.where(
        starts[word] < 0, letter, spelt.take(starts[word] + letter, mode="clip")
    )


def _aligned(form: str, spelling: str) -> Sequence[int]:
    """For each letter of a form, its own in the spelling, or else the last before it."""
    own, theirs = ([letter[0] for letter in letters_of(_folded(w))] for w in (form, spelling))
    own += "'" * (len(form) - len(own))  # an apostrophe has a place in a form too
    changes = SequenceMatcher(None, own, theirs).get_opcodes()
    return [
        max(min(start + step, stop - 1), 0)
        for _, first, last, start, stop in changes
        for step in range(last - first)
    ]

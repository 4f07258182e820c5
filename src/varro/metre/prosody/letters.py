"""Word forms as one array of letters, and what surrounds each of their vowels."""

import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from varro.languages.greek import prosody as greek
from varro.languages.greek.spelling import ELISION
from varro.languages.latin import prosody as latin
from varro.support.arrays import Flags, Ints
from varro.text.ragged import offsets

ACUTE, CIRCUMFLEX, SMOOTH, ROUGH, SUBSCRIPT, DIAERESIS, MACRON, BREVE = (1 << i for i in range(8))
DIACRITICS = {
    "\u0301": ACUTE,
    "\u0300": ACUTE,
    "\u0342": CIRCUMFLEX,
    "\u0313": SMOOTH,
    "\u0314": ROUGH,
    "\u0345": SUBSCRIPT,
    "\u0308": DIAERESIS,
    "\u0304": MACRON,
    "\u0306": BREVE,
}
_CODES = 0x400  # decomposed Latin and Greek lie below this
_MARKS = np.zeros(_CODES, np.int64)
_MARKS[list(map(ord, DIACRITICS))] = list(DIACRITICS.values())
_MARGIN = "\n" * 6  # so that looking a few letters ahead or behind stays inside the array


@cache
def _table(letters: str) -> Flags:
    return np.isin(np.arange(_CODES), list(map(ord, letters)))


@cache
def _pair_table(pairs: tuple[str, ...]) -> Flags:
    table = np.zeros(_CODES**2, bool)
    table[[ord(pair[0]) * _CODES + ord(pair[1]) for pair in pairs]] = True
    return table


class Letters:
    """The letters of many forms, with a line break between forms and diacritics set apart."""

    def __init__(self, forms: Sequence[str]) -> None:
        self.forms = forms
        text = unicodedata.normalize("NFD", "\n".join(["", *forms, ""]))
        text = _MARGIN + text.replace(ELISION, "'").replace("ς", "σ") + _MARGIN
        codes = np.minimum(np.frombuffer(text.encode("utf-32-le"), np.int32), _CODES - 1)
        combining = (codes >= 0x300) & (codes < 0x370)
        self.codes = codes[~combining].astype(np.int64)
        self.marks, at = np.zeros(len(self.codes), np.int64), np.flatnonzero(combining)
        np.bitwise_or.at(self.marks, at - 1 - np.arange(len(at)), _MARKS[codes[at]])
        breaks = np.flatnonzero(self.codes == ord("\n"))[len(_MARGIN) : -len(_MARGIN)]
        self.starts, self.ends = breaks[:-1] + 1, breaks[1:]
        self._among: dict[frozenset[str], Flags] = {}

    @cached_property
    def bare(self) -> list[str]:
        """The forms without their diacritics."""
        text = self.codes.astype(np.int32).tobytes().decode("utf-32-le")
        return text.split("\n")[len(_MARGIN) + 1 : -len(_MARGIN) - 1]

    def among(self, at: Ints | slice, letters: str) -> Flags:
        return _table(letters).take(self.codes[at])

    def spell(self, at: Ints, word: str) -> Flags:
        """Whether ``word`` is written from each position on."""
        found: Flags = self.codes[at] == ord(word[0])
        so_far = np.flatnonzero(found)
        if len(so_far) and word[1:]:
            found[so_far] = self.spell(at[so_far] + 1, word[1:])
        return found

    def pair_among(self, first: Ints, second: Ints, pairs: tuple[str, ...]) -> Flags:
        return _pair_table(pairs).take(self.codes[first] * _CODES + self.codes[second])

    def mute_and_liquid(self, at: Ints) -> Flags:
        """Whether each position starts a pair of consonants that poets may treat either way."""
        second = at + 1 + self.among(at + 1, "h")
        found = self.among(at, latin.MUTES + greek.MUTES)
        found &= self.among(second, latin.LIQUIDS + greek.LIQUIDS)
        found &= ~self.pair_among(at, second, greek.HEAVY_PAIRS)
        return found & ~self.ends_prefix(at)

    def ends_prefix(self, at: Ints) -> Flags:
        """Whether each is the mute that ends a prefix, and so closes its syllable: *ob-ruo*."""
        found = self.among(at, "bdκ")
        mute = at[found]
        prefixes = (*latin.CLOSED_PREFIXES, *greek.CLOSED_PREFIXES)
        begins = np.any([self.spell(mute - len(p), f"\n{p}") for p in prefixes], axis=0)
        seems = np.any([self.spell(mute - 1, start) for start in latin.NO_PREFIX], axis=0)
        found[found] = begins & ~seems
        return found

    def is_one_of(self, words: frozenset[str]) -> Flags:
        if words not in self._among:
            self._among[words] = np.frombuffer(bytes(map(words.__contains__, self.bare)), bool)
        return self._among[words]


class Vowels:
    """Every letter that may be the vowel of a syllable, form by form."""

    def __init__(self, letters: Letters) -> None:
        self.letters = letters
        everywhere = slice(None)
        vowel = letters.among(everywhere, latin.VOWELS + greek.VOWELS)
        silent = letters.among(everywhere, "h'\n")
        silent[1:] |= (letters.codes[1:] == ord("u")) & (letters.codes[:-1] == ord("q"))
        vowel &= ~silent
        double = letters.among(everywhere, latin.DOUBLE_CONSONANTS + greek.DOUBLE_CONSONANTS)
        consonants_before = offsets((~vowel & ~silent).astype(np.int8) + double)

        self.at = np.flatnonzero(vowel)
        self.starts = np.searchsorted(self.at, np.append(letters.starts, len(vowel)))
        self.counts = np.diff(self.starts)
        self.form = np.repeat(np.arange(len(self.counts)), self.counts)
        self.marks = letters.marks[self.at]

        following = np.append(self.at, len(vowel))
        stop = np.minimum(following[1:], letters.ends[self.form])
        first = np.minimum(following[self.starts[:-1]], letters.ends)
        self.consonants_after = consonants_before[stop] - consonants_before[self.at]
        self.initial_consonants = consonants_before[first] - consonants_before[letters.starts]
        self.touches_next = (self.consonants_after == 0) & (stop < letters.ends[self.form])
        self.touches_previous = np.roll(self.touches_next, 1)

"""Alliteration and rhyme, counted line by line."""

from collections.abc import Iterator, Sequence

import numpy as np

from varro.metre.scansion import Scansion
from varro.metre.style.rhyme import RHYME, Rhymer
from varro.support.arrays import Flags, Ints
from varro.text.prosody import Prosody
from varro.text.ragged import row_sums


def sound_counts(scansion: Scansion) -> Iterator[tuple[str, Ints | Flags]]:
    passage, words = scansion.passage, scansion.words
    # Words of one form sound alike unless they are divided or stressed differently.
    syllables = np.bitwise_count(words.vowel_starts).astype(np.int64)
    keys = (passage.word_ids.astype(np.int64) << 8) + (syllables << 4) + np.maximum(words.stress, 0)
    distinct, spoken = np.unique(keys, return_inverse=True)
    forms = passage.work.vocabulary.forms
    sounds = [
        _pronounce(forms[k >> 8], k >> 4 & 15, k & 15, scansion.prosody) for k in distinct.tolist()
    ]
    initials = np.array([ord(syllables[0][:1] or "h") for syllables, _ in sounds], np.int64)
    yield from _alliteration(initials[spoken], scansion)
    yield from _rhymes(Rhymer(sounds or [(("",), 0)]), spoken, scansion)


def _pronounce(form: str, count: int, stress: int, prosody: Prosody) -> tuple[Sequence[str], int]:
    sounds = prosody.pronounce(form, count or None)
    return sounds, min(stress, len(sounds) - 1)


def _alliteration(initial: Ints, scansion: Scansion) -> Iterator[tuple[str, Ints | Flags]]:
    line, starts = scansion.passage.line_of_word, scansion.passage.line_starts
    consonant = ~np.isin(initial, list(map(ord, "aeiouyh")))
    key = line << 8 | initial
    yield (
        "alliteration of neighbouring words",
        row_sums(consonant & (np.diff(key, append=-1) == 0), starts),
    )
    _, same, counts = np.unique(key, return_inverse=True, return_counts=True)
    yield (
        "three words with one initial consonant",
        row_sums(consonant & (counts[same] > 2), starts) > 0,
    )


def _rhymes(rhymer: Rhymer, spoken: Ints, scansion: Scansion) -> Iterator[tuple[str, Flags]]:
    """Whether a word of each line rhymes with a word in the same line or a later one."""
    s, starts, lines = scansion.syllables, scansion.passage.line_starts, len(scansion.pattern)
    whole = scansion.scanned & ~scansion.shared
    last = np.full(lines, -1)
    last[whole] = s.word[scansion.syllable_starts[1:][whole] - 1]
    second_last = np.where(last > starts[:-1], last - 1, -1)
    middle = np.full(lines, -1)
    middle[s.line[scansion.main_caesura]] = s.word[scansion.main_caesura]

    def rhyme(one: Ints, other: Ints, distances: range) -> Flags:
        found = np.zeros(lines, bool)
        for distance in distances:
            at = np.flatnonzero((one[: max(lines - distance, 0)] >= 0) & (other[distance:] >= 0))
            found[at] |= rhymer.score(spoken[one[at]], spoken[other[at + distance]]) > RHYME
        return found

    yield "rhyme of caesura and line end", rhyme(middle, last, range(1))
    yield "end rhyme within three lines", rhyme(last, last, range(1, 4))
    yield (
        "rhyme of second-last words within three lines",
        rhyme(second_last, second_last, range(1, 4)),
    )
    yield "rhyme at the caesura within two lines", rhyme(middle, middle, range(1, 3))

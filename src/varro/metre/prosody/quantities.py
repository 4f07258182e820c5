"""The learned part of prosody: the odds on each vowel, from the letters around it.

One logistic model a language answers four questions. Its features are stretches of letters
around the vowel, from the vowel alone to the whole word. So a known word is remembered, a new
form of a known stem is answered by that stem and its ending, and a new name by its likes.
A second set of weights, added to the first, turns epic or classical prosody into that of drama:
Attic in Greek, and early in Latin.
"""

from enum import IntEnum
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from varro.languages import LANGUAGES
from varro.metre.prosody.letters import ACUTE, BREVE, CIRCUMFLEX, DIAERESIS, MACRON, Vowels
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Floats, Hashes, Ints
from varro.text.ragged import offsets, row_sums

KIND = "quantities"
DRAMATIC = "dramatic."  # begins the names of the second set of arrays
SLOT_BITS = 23  # a feature's hash is a slot in the table, then a check byte
WEIGHT_UNIT = 1 / 24

_AT_ONCE = 2048  # vowels, whose features stay in the processor's cache
_ALL = 99
# How many letters each feature takes to the left and to the right of the vowel
_PLAIN_WINDOWS = (
    *((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 1), (1, 2), (0, 3), (2, 2), (1, 4), (3, 3)),
    *((_ALL, 1), (_ALL, 2), (_ALL, 3), (_ALL, 4), (_ALL, 5)),
    *((0, _ALL), (1, _ALL), (2, _ALL), (4, _ALL), (_ALL, _ALL)),
)
_ACCENTED_WINDOWS = ((0, 0), (1, 0), (1, 1), (0, _ALL), (2, _ALL))
_BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)


class Question(IntEnum):
    SYLLABIC = 1  # does this letter make a syllable?
    LONG = 2  # is the vowel long by nature?
    CLOSED = 3  # if it is short, do the doubtful consonants after it close its syllable?
    HIDDEN = 5  # is it long by nature, in a syllable that is closed in any case?


class Features:
    """Hashes of the stretches of letters around each vowel."""

    def __init__(self, vowels: Vowels, language: str) -> None:
        self.vowels, self.accented = vowels, LANGUAGES[language].prosody.writes_accents
        letters = vowels.letters
        # A word is read as if it ended before -que, so that armaque learns from arma.
        enclitic = letters.spell(letters.ends - 3, "que") & (vowels.counts > 1)
        self.host_ends = letters.ends - 3 * enclitic
        self.powers, self.inverses = (
            np.cumprod(np.broadcast_to(np.uint64(base), len(letters.codes)))
            for base in (_BASE, pow(_BASE, -1, 2**64))
        )
        self.plain = self.marked = self._running_hash(letters.codes)
        if self.accented:
            accents = letters.marks & ~(MACRON | BREVE)
            self.marked = self._running_hash(letters.codes + (accents << 10))

    def _running_hash(self, codes: Ints) -> Hashes:
        return np.append(np.uint64(0), np.cumsum(codes.astype(np.uint64) * self.powers))

    def of(self, vowel: Ints, question: Question) -> NDArray[np.uint32]:
        """A row for each feature, and a column for each vowel."""
        letters, at, form = self.vowels.letters, self.vowels.at[vowel], self.vowels.form[vowel]
        start, end, inverse = letters.starts[form] - 1, letters.ends[form], self.inverses[at]
        stop = np.where(at < self.host_ends[form], self.host_ends[form], end)

        def windows(running: Hashes, sides: tuple[tuple[int, int], ...]) -> list[Hashes]:
            ends = self.powers[stop]  # marks the end of the word
            lefts, rights = map(set, zip(*sides, strict=True))
            before = {n: running[np.maximum(at - n, start)] * inverse for n in lefts}
            through = {
                n: (running[np.minimum(at + n + 1, stop)] + ends * (at + n >= stop)) * inverse
                for n in rights
            }
            return [through[right] - before[left] for left, right in sides]

        rows = windows(self.plain, _PLAIN_WINDOWS)
        rows.append((self.marked[end] - self.marked[start]) * inverse + np.uint64(1))
        if self.accented:
            rows += [row + np.uint64(2) for row in windows(self.marked, _ACCENTED_WINDOWS)]
            rows += [self._accent_pattern[vowel], self._accent_pattern[vowel] + rows[16]]
        hashes = np.array(rows)
        hashes += np.uint64(question << 8)
        hashes *= _MIXER
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MIXER
        hashes >>= np.uint64(64 - SLOT_BITS - 8)
        return hashes.astype(np.uint32)

    @cached_property
    def _accent_pattern(self) -> Hashes:
        """Where the vowel and the accent stand, from the word's end: the laws of accent."""
        vowels, letters = self.vowels, self.vowels.letters
        second = vowels.touches_previous & letters.among(vowels.at, "ιυ")
        passed = np.cumsum(~second | (vowels.marks & DIAERESIS > 0))
        last = vowels.starts[1:][vowels.form] - 1
        from_end = np.minimum(passed[last] - passed, 3)
        accents = (vowels.marks & (ACUTE | CIRCUMFLEX)) << 2 * from_end
        pattern = row_sums(accents, vowels.starts)[vowels.form] << 2 | from_end
        elided = letters.among(letters.ends - 1, "'")[vowels.form]
        doubtful = letters.among(vowels.at, "αιυ")
        return ((pattern << 2 | elided << 1 | doubtful) << 20).astype(np.uint64)


class _Table:
    """A hash table as it is stored: a bit for each slot, and the entries of those that are full."""

    def __init__(self, slots: NDArray[np.uint8], entries: NDArray[np.int16]) -> None:
        self._full = slots.view(">u4").astype(np.uint32)  # 32 slots each, the first highest
        self._before = offsets(np.bitwise_count(self._full).astype(np.int64)).astype(np.uint32)
        self._entries = np.append(np.int16(0), entries)  # the weight, then the check byte

    def weights(self, hashes: NDArray[np.uint32]) -> Ints:
        """0 for a feature that is not in the table."""
        slot = hashes >> 8
        group = (slot >> 5).astype(np.intp)
        up_to_slot = self._full.take(group) >> (~slot & 31)
        rank = self._before.take(group) + np.bitwise_count(up_to_slot)
        entries = self._entries.take(rank * (up_to_slot & 1))
        return np.asarray((entries >> 8) * (entries.astype(np.uint8) == hashes.astype(np.uint8)))


class QuantityModel:
    """Feature weights in a hash table, and the costs of what can happen between words."""

    def __init__(self, file: ModelFile, usual: "QuantityModel | None" = None) -> None:
        self.file, self.is_dramatic = file, usual is not None
        self.language: str = file.manifest.settings["language"]
        self.prosody = LANGUAGES[self.language].prosody
        prefix = DRAMATIC if usual else ""
        self.junction_costs: Floats = file.arrays[f"{prefix}junction_costs"]
        table = _Table(file.arrays[f"{prefix}slots"], file.arrays[f"{prefix}entries"])
        self._tables: list[_Table] = [*usual._tables, table] if usual else [table]

    @cached_property
    def dramatic(self) -> "QuantityModel":
        return QuantityModel(self.file, self)

    def log_odds(self, features: Features, vowel: Ints, question: Question) -> Floats:
        odds = np.zeros(len(vowel), np.float32)
        for start in range(0, len(vowel), _AT_ONCE):
            hashes = features.of(vowel[part := slice(start, start + _AT_ONCE)], question)
            for table in self._tables:
                odds[part] += table.weights(hashes).sum(axis=0, dtype=np.int16) * WEIGHT_UNIT
        return odds


@cache
def shipped_model(language: str) -> QuantityModel:
    return QuantityModel(load_model(shipped(f"quantities-{language}"), KIND))

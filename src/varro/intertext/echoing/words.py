"""What is known of a language's lemmas: how common each is, alone and in pairs, and its kin."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from varro.models import ModelFile, load_model, shipped, unpack_strings
from varro.support.arrays import Floats, Ints
from varro.text import Language
from varro.text.ragged import offsets

KIND = "echoes"
WINDOW = 5  # two lemmas make a pair if they are at most so many words apart


class WordModel:
    """Lemmas are numbered from the commonest. All that the model lacks share the last number."""

    def __init__(self, file: ModelFile) -> None:
        self.file, arrays = file, file.arrays
        self.lemmas = unpack_strings(arrays["lemmas"])
        self.unknown = len(self.lemmas)
        self._numbers = dict(zip(self.lemmas, range(self.unknown), strict=True))
        self._words = file.manifest.settings["words"]
        self.rarity = np.log(self._words / arrays["counts"]).astype(np.float32)  # -log p

        self.kin_starts: Ints = offsets(arrays["kin_counts"].astype(int))
        self.kin: Ints = arrays["kin"].astype(np.int32)
        self.kin_likeness: Floats = arrays["kin_likeness"] / np.float32(255)  # a cosine
        self.kin_shares_root = np.unpackbits(arrays["kin_shares_root"]).astype(bool)

        firsts = np.repeat(np.arange(self.unknown + 1), arrays["pair_counts"])
        self._pairs = np.append(self._pair_keys(firsts, arrays["pair_seconds"]), 2**32 - 1)
        self._pair_counts = np.append(np.exp2(arrays["pair_log_occurrences"] / 8), 0)
        self._fewest = self._pair_counts[:-1].min()

    def numbers(self, lemmas: Sequence[str]) -> Ints:
        return np.array([self._numbers.get(lemma, self.unknown) for lemma in lemmas], np.int32)

    def pair_rarity(self, first: Ints, second: Ints) -> Floats:
        """-log p of two lemmas close together. One too rare to be listed is put down to chance."""
        keys, pair = np.unique(self._pair_keys(first, second), return_inverse=True)
        rows = np.searchsorted(self._pairs, keys)
        listed = np.where(self._pairs[rows] == keys, self._pair_counts[rows], 0)[pair]
        by_chance = 2 * WINDOW * self._words * np.exp(-self.rarity[first] - self.rarity[second])
        counts = np.where(listed, listed, by_chance.clip(max=self._fewest))
        return np.log(self._words / (counts + 1)).astype(np.float32)

    def _pair_keys(self, first: Ints, second: Ints) -> Ints:
        return np.minimum(first, second).astype(np.int64) << 16 | np.maximum(first, second)


@cache
def word_model(language: Language) -> WordModel:
    return WordModel(load_model(shipped(f"{KIND}-{language.name}"), KIND))

"""What Latin has been written already, as hashes: its words, and its runs of five words."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from varro.models import ModelFile, load_model, shipped
from varro.models.file import Arrays
from varro.support.arrays import Array, Flags, Hashes
from varro.text import Passage
from varro.text.bloom import BloomFilter
from varro.text.runs import passage_hashes, run_hashes, word_hashes

KIND = "canon"
RUN = 5  # words in a row that count as a borrowing
_WORD_PROBES, _RUN_PROBES = 12, 4
_RECENT = 150  # words within which no three may come twice


class KnownLatin:
    """The shipped corpus and, if a model was trained on others, those too."""

    def __init__(self, own: Arrays | None = None) -> None:
        parts = [canon_file().arrays, *([own] if own and "canon.words" in own else [])]
        self._words = [BloomFilter(part["canon.words"], _WORD_PROBES) for part in parts]
        self._runs = [BloomFilter(part["canon.runs"], _RUN_PROBES) for part in parts]

    def attests(self, words: Hashes) -> Flags:
        return np.logical_or.reduce([bloom.holds(words) for bloom in self._words])

    def may_hold(self, runs: Hashes) -> Flags:
        """True for every run that the corpus has, and for one in sixteen of the others."""
        return np.logical_or.reduce([bloom.holds(runs) for bloom in self._runs])

    def is_fresh(self, before: Sequence[str], word: str, borrow: bool = False) -> bool:
        """Whether ``word`` may follow without the text repeating itself or the corpus."""
        recent = [*before[-_RECENT:], word]
        if recent[-2:] == [word, word] or f" {' '.join(recent[-3:])} " in f" {' '.join(recent)}":
            return False
        return borrow or not self.may_hold(run_hashes(word_hashes(recent[-RUN:]), RUN)).any()


def known_arrays(passages: Sequence[Passage]) -> dict[str, Array]:
    words = [passage_hashes(passage) for passage in passages]
    runs = [run_hashes(hashes, RUN) for hashes in words]
    return {
        "canon.words": BloomFilter.of(np.concatenate(words), _WORD_PROBES).bits,
        "canon.runs": BloomFilter.of(np.concatenate(runs), _RUN_PROBES).bits,
    }


@cache
def canon_file() -> ModelFile:
    return load_model(shipped(KIND), KIND)

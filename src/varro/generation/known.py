"""What Latin has been written already, as hashes: its words, and its runs of five words."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from varro.borrowing import shipped_index
from varro.languages.latin import LATIN
from varro.models import ModelFile, load_model, shipped
from varro.models.file import Arrays
from varro.support.arrays import Array, Flags, Hashes
from varro.text import Passage
from varro.text.bloom import BloomFilter
from varro.text.runs import passage_hashes, run_hashes, word_hashes

KIND = "attested-words"
RUN = 5  # words in a row that count as copied
WORDS, _RUNS = "canon.words", "canon.runs"  # as saved generators name their arrays
_WORD_PROBES, _RUN_PROBES = 12, 4
_RECENT = 150  # words within which no three may come twice


class KnownLatin:
    """The shipped corpus and, if a model was trained on other texts, those too."""

    def __init__(self, own: Arrays | None = None) -> None:
        parts = [own] if own and WORDS in own else []
        self._runs = [BloomFilter(part[_RUNS], _RUN_PROBES) for part in parts]
        parts.append(attested_words().arrays)
        self._words = [BloomFilter(part[WORDS], _WORD_PROBES) for part in parts]

    def attests(self, words: Hashes) -> Flags:
        return np.logical_or.reduce([known.holds(words) for known in self._words])

    def may_hold(self, run: Sequence[str]) -> bool:
        """True for every ``RUN`` words that the corpus has, and for a few others."""
        if any(own.holds(run_hashes(word_hashes(run), RUN)).any() for own in self._runs):
            return True
        return shipped_index(LATIN).may_hold(word_hashes(map(_folded, run)))

    def copies(self, before: Sequence[str], words: Sequence[str]) -> bool:
        """Whether any of some new words may end a run of the corpus."""
        text = [*before[1 - RUN :], *words]
        return any(self.may_hold(text[n : n + RUN]) for n in range(len(text) - RUN + 1))


def repeats(before: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the last of some new words doubles a word, or ends three that came lately."""
    recent = [*before[-_RECENT:], *words]
    return recent[-2:-1] == recent[-1:] or f" {' '.join(recent[-3:])} " in f" {' '.join(recent)}"


@lru_cache(10_000)
def _folded(word: str) -> str:
    return LATIN.fold([word])[0]


def known_arrays(passages: Sequence[Passage]) -> dict[str, Array]:
    words = [passage_hashes(passage) for passage in passages]
    runs = [run_hashes(hashes, RUN) for hashes in words]
    return {
        WORDS: BloomFilter.of(np.concatenate(words), _WORD_PROBES).bits,
        _RUNS: BloomFilter.of(np.concatenate(runs), _RUN_PROBES).bits,
    }


@cache
def attested_words() -> ModelFile:
    return load_model(shipped(KIND), KIND)

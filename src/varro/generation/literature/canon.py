"""What Latin has been written already, as hashes: its words, its runs of five words, and where."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varro.generation.literature.hashes import (
    Hashes,
    Sieve,
    passage_hashes,
    run_hashes,
    word_hashes,
)
from varro.models import ModelFile, load_model, pack_strings, shipped, unpack_strings
from varro.models.file import Arrays
from varro.text import Passage

KIND = "canon"
RUN = 5  # words in a row that count as a borrowing
_WORD_PROBES, _RUN_PROBES = 12, 4
_PROSE_SPACING = 16  # words between landmarks, on average
_RECENT = 150  # words within which no three may come twice


class Canon:
    """The shipped corpus and, if a model was trained on others, those too."""

    def __init__(self, own: Arrays | None = None) -> None:
        parts = [canon_file().arrays, *([own] if own and "canon.words" in own else [])]
        self._words = [Sieve(part["canon.words"], _WORD_PROBES) for part in parts]
        self._runs = [Sieve(part["canon.runs"], _RUN_PROBES) for part in parts]

    def attests(self, words: Hashes) -> NDArray[np.bool_]:
        return np.logical_or.reduce([sieve.holds(words) for sieve in self._words])

    def may_hold(self, runs: Hashes) -> NDArray[np.bool_]:
        """True for every run that the corpus has, and for one in sixteen of the others."""
        return np.logical_or.reduce([sieve.holds(runs) for sieve in self._runs])

    def is_fresh(self, before: Sequence[str], word: str, borrow: bool = False) -> bool:
        """Whether ``word`` may follow without the text repeating itself or the corpus."""
        recent = [*before[-_RECENT:], word]
        if recent[-2:] == [word, word] or f" {' '.join(recent[-3:])} " in f" {' '.join(recent)}":
            return False
        return borrow or not self.may_hold(run_hashes(word_hashes(recent[-RUN:]), RUN)).any()


def canon_arrays(passages: Sequence[Passage]) -> dict[str, NDArray[Any]]:
    words = [passage_hashes(passage) for passage in passages]
    runs = [run_hashes(hashes, RUN) for hashes in words]
    return {
        "canon.words": Sieve.of(np.concatenate(words), _WORD_PROBES).bits,
        "canon.runs": Sieve.of(np.concatenate(runs), _RUN_PROBES).bits,
    }


class Landmarks:
    """Citations for a sample of the runs: the first of each verse, and one in sixteen of prose."""

    def __init__(self) -> None:
        self._marks = canon_file().arrays["landmarks.runs"]

    def find(self, runs: Hashes) -> NDArray[np.int64]:
        """Each run's landmark, or -1."""
        order = np.argsort(self._marks, kind="stable")
        marks = _shortened(runs)
        found = order[np.searchsorted(self._marks, marks, sorter=order).clip(max=len(order) - 1)]
        return np.where(self._marks[found] == marks, found, -1)

    @cached_property
    def citations(self) -> list[str]:
        """For each landmark. A title is stored once, behind a tab, before the references in it."""
        cited, title = [], ""
        for entry in unpack_strings(canon_file().arrays["landmarks.citations"]):
            if entry.startswith("\t"):
                title = entry[1:]
            else:
                cited.append(f"{title} {entry}")
        return cited


def landmark_arrays(passages: Sequence[tuple[str, Passage]]) -> dict[str, NDArray[Any]]:
    """Landmarks for titled passages. A run that comes twice is cited where it comes first."""
    marks: dict[int, None] = {}
    citations = []
    for title, passage in passages:
        runs = _shortened(run_hashes(passage_hashes(passage), RUN))
        if passage.form == "verse":
            places = passage.line_starts[passage.line_starts < len(runs)]
        else:
            places = np.flatnonzero(runs % _PROSE_SPACING == 0)
        citations.append(f"\t{title}")
        for mark, line in zip(runs[places].tolist(), passage.line_of_word[places], strict=True):
            if mark not in marks:
                marks[mark] = None
                citations.append(passage.refs[line])
    return {
        "landmarks.runs": np.fromiter(marks, np.uint32),
        "landmarks.citations": pack_strings(citations),
    }


def _shortened(runs: Hashes) -> NDArray[np.uint32]:
    return (runs >> np.uint64(32)).astype(np.uint32)


@cache
def canon_file() -> ModelFile:
    return load_model(shipped(KIND), KIND)

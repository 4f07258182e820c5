"""Citations for a sample of the canon's runs: the first of each verse, and some of prose."""

from collections.abc import Sequence
from functools import cached_property
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from varro.generation.literature.known import RUN, canon_file
from varro.models import pack_strings, unpack_strings
from varro.support.arrays import Array, Hashes
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

_PROSE_SPACING = 16  # words between landmarks, on average


class Landmarks:
    def __init__(self) -> None:
        self._marks = canon_file().arrays["landmarks.runs"]

    def find(self, runs: Hashes) -> NDArray[np.int64]:
        """Each run's landmark, or -1."""
        order = np.argsort(self._marks, kind="stable")
        marks = _shortened(runs)
        found = order[np.searchsorted(self._marks, marks, sorter=order).clip(max=len(order) - 1)]
        return np.where(self._marks[found] == marks, found, -1)

    def cite(self, landmarks: NDArray[np.int64]) -> str:
        """The first of those in the work that has most of them: the others only quote it."""
        entries, titles = self._entries
        works = np.searchsorted(titles - np.arange(len(titles)), landmarks, "right") - 1
        names = [entries[titles[work]][1:] for work in works.tolist()]
        first = names.index(mode(names))
        return f"{names[first]} {entries[landmarks[first] + works[first] + 1]}"

    @cached_property
    def _entries(self) -> tuple[list[str], NDArray[np.int64]]:
        """References, and where among them the titles are: each once, behind a tab."""
        entries = unpack_strings(canon_file().arrays["landmarks.citations"])
        return entries, np.array([i for i, entry in enumerate(entries) if "\t" in entry])


def landmark_arrays(passages: Sequence[tuple[str, Passage]]) -> dict[str, Array]:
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

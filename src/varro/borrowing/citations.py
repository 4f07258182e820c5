"""The citation of each word of a work, in about a byte a line."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from varro.models import pack_strings, unpack_strings
from varro.text import Passage

_LAST_NUMBER = re.compile(r"(?<![0-9])[1-9][0-9]{0,8}$")


def pack_citations(passage: Passage) -> NDArray[np.uint8]:
    """The number of words in each line, then each citation that does not follow from the last."""
    lengths = " ".join(map(str, np.diff(passage.line_starts).tolist()))
    refs = [
        "" if ref and ref == _counted_on(last, 1) else f"={ref}"
        for last, ref in pairwise(["", *passage.refs])
    ]
    return pack_strings([lengths, *refs])


class Citations:
    def __init__(self, packed: NDArray[np.uint8]) -> None:
        lengths, *self._refs = unpack_strings(packed)
        self._line_stops = np.array(lengths.split(), np.int64).cumsum()
        self._given = np.flatnonzero(list(map(bool, self._refs)))

    def of_word(self, word: int) -> str:
        line = int(self._line_stops.searchsorted(word, "right"))
        given = int(self._given[self._given.searchsorted(line, "right") - 1])
        return _counted_on(self._refs[given][1:], line - given)


def _counted_on(ref: str, lines: int) -> str:
    return _LAST_NUMBER.sub(lambda number: str(int(number[0]) + lines), ref)

"""A label, or none, for each word: held as codes, so that work is done once for each label."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from varro.support.arrays import Array, Flags

NONE = -1


@dataclass(frozen=True)
class Labels:
    codes: Array  # into names, or NONE
    names: Sequence[str]

    @classmethod
    def of(cls, labels: Iterable[str]) -> "Labels":
        """An empty string is no label."""
        labels = list(labels)
        names = list(filter(None, dict.fromkeys(labels)))
        codes = dict(zip(["", *names], range(NONE, len(names)), strict=True))
        return cls(np.fromiter(map(codes.__getitem__, labels), np.int64, len(labels)), names)

    @classmethod
    def of_numbers(cls, numbers: Array) -> "Labels":
        distinct, codes = np.unique(numbers, return_inverse=True)
        return cls(codes, list(map(str, distinct.tolist())))

    def __getitem__(self, items: Array) -> "Labels":
        return Labels(np.append(self.codes, NONE)[items], self.names)

    def map(self, rename: Callable[[str], str]) -> "Labels":
        return Labels.of(map(rename, self.names))[self.codes]

    def where(self, kept: Array) -> "Labels":
        return Labels(np.where(kept, self.codes, NONE), self.names)

    def or_else(self, other: "Labels") -> "Labels":
        """The ``other`` label for each word that has none. The two must share no name."""
        others = np.where(other.codes == NONE, NONE, other.codes + len(self.names))
        return Labels(np.where(self.codes == NONE, others, self.codes), [*self.names, *other.names])

    def then(self, other: "Labels", distance: int = 1) -> "Labels":
        """Each word's label together with the ``other`` label of the word ``distance`` later."""
        later = np.r_[other.codes, np.full(distance, NONE)][distance:]
        both = (self.codes != NONE) & (later != NONE)
        pairs, found = np.unique((self.codes << 32 | later)[both], return_inverse=True)
        codes = np.full(len(both), NONE)
        codes[both] = found
        firsts = map(self.names.__getitem__, (pairs >> 32).tolist())
        seconds = map(other.names.__getitem__, (pairs & 0xFFFFFFFF).tolist())
        return Labels(codes, list(map(" ".join, zip(firsts, seconds, strict=True))))

    def runs(self, length: int) -> "Labels":
        """The labels of ``length`` consecutive words."""
        return self if length == 1 else self.runs(length - 1).then(self, length - 1)

    def repeats(self, within: int) -> Flags:
        """Which words have the label of one of the ``within`` words before them."""
        order = np.argsort(self.codes, kind="stable")
        repeats = np.zeros(len(order), bool)
        repeats[order[1:]] = (np.diff(self.codes[order]) == 0) & (np.diff(order) <= within)
        return repeats

"""Maps of a whole text, window by window."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray

from varro.neural.encoding.blocks import cover
from varro.neural.encoding.verse import Verse
from varro.neural.explaining import faithfulness, methods
from varro.neural.explaining.window import WindowEmbedder
from varro.neural.networks.model import LONG_SPAN, Model, Span
from varro.support.progress import track

Item = TypeVar("Item")

CHECKED_WINDOWS = 4
FEWEST_TO_COMPARE = 8  # lines


class Map(NamedTuple):
    """Each syllable's share of a score, in two parts; NaN where it was not measured."""

    sound: NDArray[np.float64]
    metre: NDArray[np.float64]

    @property
    def total(self) -> NDArray[np.float64]:
        return self.sound + self.metre


class Mapper:
    def __init__(self, model: Model, verse: Verse) -> None:
        self.model, self.verse = model, verse
        self.grid = model.encoder.encode(verse)
        self.inputs = torch.from_numpy(self.grid.inputs)
        self._prepare = WindowEmbedder(model)

    def spans(self, method: str) -> list[Span]:
        length = LONG_SPAN if method == "contributions" else None
        return list(self.model.spans(len(self.verse), length))

    def draw(self, method: str, author: int, spans: Sequence[Span]) -> Map:
        total, sound = np.full((2, *self.inputs.shape[:2]), np.nan)
        for seen, kept in track(spans, "Mapping"):
            window = self._prepare(self.inputs[seen], author)
            drawn = methods.draw(method, window)
            total[seen][kept] = drawn[kept].numpy()
            sound[seen][kept] = methods.share_of_sound(method, window, drawn)[kept].numpy()
        return Map(self._by_syllable(sound), self._by_syllable(total - sound))

    def check(self, method: str, author: int) -> faithfulness.Faithfulness:
        """On a few windows, each set against the lines that are half the text away."""
        lines = len(self.verse)
        pairs = [
            (
                self._prepare(self.inputs[rows], author),
                self._prepare(self.inputs[(rows + lines // 2) % lines], author)
                if lines >= FEWEST_TO_COMPARE
                else None,
            )
            for rows in evenly_spaced(list(cover(lines, self.model.design.window)), CHECKED_WINDOWS)
        ]
        return faithfulness.check(method, pairs)

    def _by_syllable(self, cells: NDArray[np.float64]) -> NDArray[np.float64]:
        return cells[self.grid.rows, self.grid.columns] / self._sharers

    @cached_property
    def _sharers(self) -> NDArray[np.int64]:
        """How many syllables each one's cell holds: two, in a metron of shorts."""
        cell = self.grid.rows * self.inputs.shape[1] + self.grid.columns
        return np.bincount(cell)[cell]


def evenly_spaced(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(len(items), most)
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]

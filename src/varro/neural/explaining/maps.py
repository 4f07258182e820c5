"""Maps of a whole text, window by window."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch

from varro.neural.encoding.verse import Verse
from varro.neural.explaining import methods
from varro.neural.explaining.window import WindowEmbedder
from varro.neural.networks.model import LONG_SPAN, Model, Span
from varro.support.arrays import Floats
from varro.support.progress import track

Item = TypeVar("Item")


class Map(NamedTuple):
    """Each syllable's share of a score, in two parts; NaN where it was not measured."""

    sound: Floats
    metre: Floats

    @property
    def total(self) -> Floats:
        return self.sound + self.metre


class Mapper:
    def __init__(self, model: Model, verse: Verse) -> None:
        self.model, self.verse = model, verse
        self.grid = model.encoder.encode(verse)
        self.inputs = torch.from_numpy(self.grid.inputs)
        self.embed = WindowEmbedder(model)

    def spans(self, method: str) -> list[Span]:
        length = LONG_SPAN if method == "contributions" else None
        return list(self.model.spans(len(self.verse), length))

    def draw(self, method: str, author: int, spans: Sequence[Span]) -> Map:
        total, sound = np.full((2, *self.inputs.shape[:2]), np.nan)
        for seen, kept in track(spans, "Mapping"):
            window = self.embed(self.inputs[seen], author)
            drawn = methods.draw(method, window)
            total[seen][kept] = drawn[kept].numpy()
            sound[seen][kept] = methods.share_of_sound(method, window, drawn)[kept].numpy()
        at = self.grid.rows, self.grid.columns
        cell = np.ravel_multi_index(at, total.shape)
        sharers = np.bincount(cell)[cell]  # of each syllable's cell: two, in a metron of shorts
        return Map(sound[at] / sharers, (total - sound)[at] / sharers)


def evenly_spaced(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(len(items), most)
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]

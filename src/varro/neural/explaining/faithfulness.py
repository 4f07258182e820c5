"""Two checks of a map: does the score depend on what it marks, and it on the passage?"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from varro.neural.encoding.blocks import cover
from varro.neural.explaining import methods
from varro.neural.explaining.maps import Mapper, evenly_spaced
from varro.neural.explaining.window import EmbeddedWindow
from varro.support.arrays import Floats

REMOVED = (0.01, 0.02, 0.05, 0.1, 0.2)  # shares of the syllables
HEADLINE = REMOVED.index(0.05)
DRAWS = 32  # of syllables at random
CHECKED_WINDOWS = 4
FEWEST_TO_COMPARE = 8  # lines


class Faithfulness(NamedTuple):
    """Means over windows."""

    score: float
    top: Floats  # the fall of the score without each share of the top syllables
    random: Floats
    class_alone: float | None  # None for a passage too short to tell

    @property
    def ratios(self) -> list[float | None]:
        pairs = zip(self.top.tolist(), self.random.tolist(), strict=True)
        return [top / random if random > 0 else None for top, random in pairs]


def check(mapper: Mapper, method: str, author: int) -> Faithfulness:
    """On a few windows. Each is set against the lines half the text away, scored for the same
    author: what their maps have in common cannot come from the syllables."""
    lines = len(mapper.verse)
    scores, top, random, correlations = [], [], [], []
    chance = torch.Generator().manual_seed(torch.initial_seed())  # the same for every method
    for rows in evenly_spaced(list(cover(lines, mapper.model.design.window)), CHECKED_WINDOWS):
        window = mapper.embed(mapper.inputs[rows], author)
        drawn = methods.draw(method, window)
        scores.append(float(window.score(window.embedded)))
        top.append(scores[-1] - _after_removal(window, drawn[None]))
        noise = torch.rand(DRAWS, *drawn.shape, generator=chance)
        random.append(scores[-1] - _after_removal(window, noise))
        if lines >= FEWEST_TO_COMPARE:
            other = mapper.embed(mapper.inputs[(rows + lines // 2) % lines], author)
            shared = window.syllables & other.syllables
            maps = torch.stack([drawn[shared], methods.draw(method, other)[shared]])
            correlations.append(float(maps.corrcoef()[0, 1].nan_to_num()))
    class_alone = max(float(np.mean(correlations)), 0.0) if correlations else None
    return Faithfulness(float(np.mean(scores)), np.mean(top, 0), np.mean(random, 0), class_alone)


def _after_removal(window: EmbeddedWindow, maps: Tensor) -> Floats:
    """The mean score, over (B, L, W) maps, without each share of their highest syllables."""
    ranked = maps.masked_fill(~window.syllables, -torch.inf).flatten(1)
    ranks = ranked.argsort(descending=True, stable=True).argsort().view(maps.shape)
    counts = [max(round(share * int(window.syllables.sum())), 1) for share in REMOVED]
    return np.array([float(window.without(ranks < count).mean()) for count in counts])

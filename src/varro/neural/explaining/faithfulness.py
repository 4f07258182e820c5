"""Two checks of a map: does the score depend on what it marks, and it on the passage?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from varro.neural.explaining import methods
from varro.neural.explaining.window import EmbeddedWindow

REMOVED = (0.01, 0.02, 0.05, 0.1, 0.2)  # shares of the syllables
HEADLINE = REMOVED.index(0.05)
DRAWS = 32  # of syllables at random


class Faithfulness(NamedTuple):
    """Means over windows."""

    score: float
    top: NDArray[np.float64]  # the fall of the score without each share of the top syllables
    random: NDArray[np.float64]
    class_alone: float | None  # None for a passage too short to tell

    @property
    def ratios(self) -> list[float | None]:
        pairs = zip(self.top.tolist(), self.random.tolist(), strict=True)
        return [top / random if random > 0 else None for top, random in pairs]


def check(
    method: str, pairs: Sequence[tuple[EmbeddedWindow, EmbeddedWindow | None]]
) -> Faithfulness:
    """Each window comes with another that is scored for the same author, and has other lines
    in its rows. What their maps have in common cannot come from the syllables."""
    scores, top, random, correlations = [], [], [], []
    chance = torch.Generator().manual_seed(torch.initial_seed())  # the same for every method
    for window, other in pairs:
        drawn = methods.draw(method, window)
        scores.append(float(window.score(window.embedded)))
        top.append(scores[-1] - _after_removal(window, drawn[None]))
        noise = torch.rand(DRAWS, *drawn.shape, generator=chance)
        random.append(scores[-1] - _after_removal(window, noise))
        if other:
            shared = window.syllables & other.syllables
            maps = torch.stack([drawn[shared], methods.draw(method, other)[shared]])
            correlations.append(float(maps.corrcoef()[0, 1].nan_to_num()))
    class_alone = max(float(np.mean(correlations)), 0.0) if correlations else None
    return Faithfulness(float(np.mean(scores)), np.mean(top, 0), np.mean(random, 0), class_alone)


def _after_removal(window: EmbeddedWindow, maps: Tensor) -> NDArray[np.float64]:
    """The mean score, over (B, L, W) maps, without each share of their highest syllables."""
    ranked = maps.masked_fill(~window.syllables, -torch.inf).flatten(1)
    ranks = ranked.argsort(descending=True, stable=True).argsort().view(maps.shape)
    counts = [max(round(share * int(window.syllables.sum())), 1) for share in REMOVED]
    return np.array([float(window.without(ranks < count).mean()) for count in counts])

"""What is to be trained, and how."""

import math
from dataclasses import dataclass
from typing import Literal

from varro.errors import VarroError
from varro.neural.encoding.grids import Encoding

Kind = Literal["additive", "cnn", "lstm"]
Pooling = Literal["average", "max"]
NAMES = {"additive": "additive network", "cnn": "CNN", "lstm": "LSTM"}

Method = Literal[
    "contributions",
    "occlusion",
    "integrated-gradients",
    "saliency",
    "smoothgrad",
    "grad-cam",
    "score-cam",
]
# The ways to explain each network. The first is the most faithful, and the default.
METHODS: dict[Kind, tuple[Method, ...]] = {
    "additive": ("contributions", "occlusion", "integrated-gradients", "saliency", "smoothgrad"),
    "cnn": ("occlusion", "integrated-gradients", "saliency", "smoothgrad", "grad-cam", "score-cam"),
    "lstm": ("integrated-gradients", "occlusion", "saliency", "smoothgrad"),
}


@dataclass(frozen=True)
class Design:
    """All that is needed, with the vocabulary and the authors, to build a network again."""

    kind: Kind
    encoding: Encoding
    window: int  # the lines that it reads at once, and the longest length that is measured
    pooling: Pooling = "average"


@dataclass(frozen=True)
class Stage:
    number: int
    rate: float
    patience: int  # epochs without a better validation accuracy
    epochs: int
    frozen: bool = False  # whether the embedding is fixed
    settled: bool = False  # whether batch normalisation is measured anew, without dropout
    batch: int = 32
    fewest_batches: int = 1  # in an epoch: a small corpus is dealt out in smaller ones
    decay: float = 0.0
    annealed: bool = False
    balanced: bool = False  # whether every author weighs the same

    def batches(self, examples: int) -> int:
        return min(max(math.ceil(examples / self.batch), self.fewest_batches), examples)

    def rate_at(self, epoch: float) -> float:
        """If annealed, the rate rises through the first tenth of training and falls to zero."""
        done = epoch / self.epochs
        shape = min(10 * done, 1) * (1 + math.cos(math.pi * done)) / 2
        return self.rate * (shape if self.annealed else 1)


# The paper's learning rate and patience for each of its two stages.
PAPER_STAGES = {"cnn": ((1e-4, 8), (5e-5, 15)), "lstm": ((5e-4, 10), (5e-4, 10))}
ADDITIVE_LINES = 4  # in each of the additive network's training examples


def paper_stages(kind: Kind, epochs: int, freeze: bool, settle: bool) -> list[Stage]:
    first, second = PAPER_STAGES[kind]
    return [Stage(1, *first, epochs, False, settle), Stage(2, *second, epochs, freeze, settle)]


def additive_stage(epochs: int) -> Stage:
    return Stage(
        1,
        5e-3,
        epochs,
        epochs,
        batch=64,
        fewest_batches=50,
        decay=0.1,
        annealed=True,
        balanced=True,
    )


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise VarroError(f"The seed must be from 0 to {2**32 - 1}, not {seed}.")

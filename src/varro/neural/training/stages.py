"""How each network is trained: its stages, with their rates and their rules for stopping."""

import math
from dataclasses import dataclass

from varro.neural.networks.designs import Kind


@dataclass(frozen=True)
class Stage:
    number: int
    rate: float
    patience: int  # epochs without a better validation accuracy
    epochs: int
    frozen: bool = False  # whether the embedding is fixed
    settled: bool = False  # whether batch normalisation is measured anew, without dropout
    patient_above: float | None = None  # an epoch with a higher training loss tries no patience
    batch: int = 32
    fewest_batches: int = 1  # in an epoch: a small corpus is dealt out in smaller ones
    decay: float = 0.0
    annealed: bool = False
    balanced: bool = False  # whether every author weighs the same

    def batches(self, examples: int) -> int:
        return min(max(math.ceil(examples / self.batch), self.fewest_batches), examples)

    def rate_at(self, epoch: float) -> float:
        """As a share of ``rate``: if annealed, rising through a tenth and falling as a cosine."""
        done = epoch / self.epochs
        return min(10 * done, 1) * (1 + math.cos(math.pi * done)) / 2 if self.annealed else 1


# The paper's learning rate and patience for each of its two stages.
PAPER_STAGES = {"cnn": ((1e-4, 8), (5e-5, 15)), "lstm": ((5e-4, 10), (5e-4, 10))}
# The LSTM's loss leaps about for dozens of epochs, and a lucky early one would end the stage.
_LSTM_CONVERGED = 0.1
ADDITIVE_LINES = 4  # in each of the additive network's training examples


def paper_stages(kind: Kind, epochs: int, freeze: bool, settle: bool) -> list[Stage]:
    first, second = PAPER_STAGES[kind]
    patient_above = _LSTM_CONVERGED if kind == "lstm" else None
    return [
        Stage(1, *first, epochs, False, settle, patient_above),
        Stage(2, *second, epochs, freeze, settle, patient_above),
    ]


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

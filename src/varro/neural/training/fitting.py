"""Trains a syllable network, in stages that stop on the validation block."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.neural.encoding.blocks import Windows
from varro.neural.networks.network import VerseClassifier, cut
from varro.neural.training.stages import Stage
from varro.nn.checkpoint import Checkpoint, reseed
from varro.nn.device import mixed_precision
from varro.nn.loop import Check, Run, TrainingLoop

_SETTLING_BATCHES = 32


class Epoch(NamedTuple):
    stage: int
    epoch: int
    training_loss: float
    validation_loss: float
    validation_accuracy: float
    test_accuracy: float  # for the record: nothing is chosen by it
    seconds: float
    cpu_seconds: float


class StageHistory(NamedTuple):
    """A stage, and its epochs so far."""

    stage: Stage
    epochs: Sequence[Epoch]

    @classmethod
    def of(cls, stage: Stage, checks: Sequence[Check]) -> "StageHistory":
        rows = ((n, check.training_loss or 0, *check.measures) for n, check in enumerate(checks))
        return cls(stage, [Epoch._make((stage.number, *row)) for row in rows][1:])

    @property
    def best(self) -> Epoch:
        """An annealed stage is best at its end."""
        return self.epochs[-1] if self.stage.annealed else most_accurate(self.epochs)

    @property
    def is_stale(self) -> bool:
        """Whether the best epoch has stood for as long as the stage's patience."""
        later, ceiling = self.epochs[self.best.epoch :], self.stage.patient_above
        trying = [epoch for epoch in later if epoch.training_loss <= (ceiling or math.inf)]
        return len(trying) >= self.stage.patience


class Examples(NamedTuple):
    grid: Tensor  # (lines, W, C), on the device that trains
    training: Windows
    validation: Windows
    test: Windows


def training_loop(
    network: VerseClassifier, examples: Examples, stage: Stage, seed: int
) -> TrainingLoop[Tensor]:
    """A check follows each epoch: one pass over the training windows, in random order."""
    grid, windows = examples.grid, examples.training
    starts, authors = torch.from_numpy(windows.starts), torch.from_numpy(windows.authors)
    weights = (1 / authors.bincount()).to(grid.device) if stage.balanced else None
    in_epoch, random = stage.batches(len(starts)), np.random.default_rng(seed)
    orders = (torch.from_numpy(random.permutation(len(starts))) for _ in count())
    learning = [each for each in network.parameters() if each.requires_grad]
    clocks = time.perf_counter(), time.process_time()

    def loss(batch: Tensor) -> Tensor:
        inputs = cut(grid, starts[batch], windows.length)
        return network.loss(inputs, authors[batch].to(grid.device), weights)

    def validate() -> Sequence[float]:
        """The rest of an ``Epoch``'s fields."""
        nonlocal clocks
        if stage.settled:
            settle(network, grid, windows, stage.batch)
        validation_loss, accuracy = _measure(network, grid, examples.validation)
        _, test_accuracy = _measure(network, grid, examples.test)
        started, clocks = clocks, (time.perf_counter(), time.process_time())
        seconds, cpu_seconds = np.subtract(clocks, started).tolist()
        print(
            f"Stage {stage.number}: on the validation block, loss {validation_loss:.3f} and "
            f"{accuracy:.1%} right ({seconds:.0f} s)",
            file=sys.stderr,
        )
        return validation_loss, accuracy, test_accuracy, seconds, cpu_seconds

    return TrainingLoop(
        network,
        [torch.optim.AdamW(learning, stage.rate, eps=1e-7, weight_decay=stage.decay, fused=True)],
        ([batch] for order in orders for batch in order.tensor_split(in_epoch)),
        loss,
        validate,
        checks=stage.epochs,
        rate=lambda step, _: stage.rate_at((step - 0.5) / in_epoch),
        best=lambda checks: checks[StageHistory.of(stage, checks).best.epoch],
        stops_early=lambda checks: StageHistory.of(stage, checks).is_stale,
    )


@torch.no_grad()
def settle(network: VerseClassifier, grid: Tensor, windows: Windows, batch: int) -> None:
    """Batch normalisation learns the variance of values that dropout has shaken, and so is wrong
    once dropout is off. This measures it again, on training windows."""
    network.eval()
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.reset_running_stats()
            layer.train().momentum = None  # a plain mean
    chosen = torch.randint(len(windows.starts), (_SETTLING_BATCHES, batch))
    with mixed_precision(grid.device):
        for starts in torch.from_numpy(windows.starts)[chosen]:
            network(cut(grid, starts, windows.length))


def _measure(network: VerseClassifier, grid: Tensor, windows: Windows) -> tuple[float, float]:
    with mixed_precision(grid.device):
        scores = network.predict(grid, windows.starts, windows.length)
    authors = torch.from_numpy(windows.authors)
    right = scores.argmax(1) == authors
    return float(functional.cross_entropy(scores, authors)), float(right.double().mean())


def most_accurate(epochs: Iterable[Epoch]) -> Epoch:
    """The first with the best validation accuracy. A second stage may never match the first."""
    return max(epochs, key=lambda epoch: epoch.validation_accuracy)


def fit(
    build: Callable[[], VerseClassifier],
    examples: Examples,
    stages: Sequence[Stage],
    seed: int,
    checkpoints: Sequence[Checkpoint],
) -> tuple[VerseClassifier, list[StageHistory]]:
    """Each stage starts a new network, with the embedding that the one before it learned.
    The result is the best of any stage."""
    networks: dict[int, VerseClassifier] = {}
    histories = []
    with torch.random.fork_rng():
        for stage, checkpoint in zip(stages, checkpoints, strict=True):
            reseed(stage_seed := 2 * seed + stage.number)
            networks[stage.number] = network = build().to(examples.grid.device)
            if earlier := networks.get(stage.number - 1):
                network.embedding = deepcopy(earlier.embedding)
            network.embedding.requires_grad_(not stage.frozen)
            steps = stage.epochs * stage.batches(len(examples.training.starts))
            loop = training_loop(network, examples, stage, stage_seed)
            histories.append(StageHistory.of(stage, loop.train(Run(steps, stage_seed, checkpoint))))
    return networks[most_accurate(history.best for history in histories).stage], histories

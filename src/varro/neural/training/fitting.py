"""Trains a syllable network, in stages that stop on the validation block."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Examples:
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

    def loss(batch: Tensor) -> Tensor:
        inputs = cut(grid, starts[batch], windows.length)
        return network.loss(inputs, authors[batch].to(grid.device), weights)

    def best(checks: Sequence[Check]) -> Check:
        return checks[best_epoch(_epochs(stage, checks), stage).epoch]

    return TrainingLoop(
        network,
        [torch.optim.AdamW(learning, stage.rate, eps=1e-7, weight_decay=stage.decay, fused=True)],
        ([batch] for order in orders for batch in order.tensor_split(in_epoch)),
        loss,
        _Validator(network, examples, stage),
        checks=stage.epochs,
        rate=lambda step, _: stage.rate_at((step - 0.5) / in_epoch),
        best=best,
        stops_early=lambda checks: is_stale(_epochs(stage, checks), stage),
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


def best_epoch(history: Sequence[Epoch], stage: Stage) -> Epoch:
    """Of one stage. An annealed stage is best at its end."""
    epochs = [epoch for epoch in history if epoch.stage == stage.number]
    return epochs[-1] if stage.annealed else kept_epoch(epochs)


def kept_epoch(history: Sequence[Epoch]) -> Epoch:
    """The first with the best validation accuracy. A second stage may never match the first."""
    return max(history, key=lambda epoch: epoch.validation_accuracy)


def is_stale(history: Sequence[Epoch], stage: Stage) -> bool:
    """Whether the stage's best epoch has stood for as long as its patience."""
    best = best_epoch(history, stage)
    later = [e for e in history if e.stage == stage.number and e.epoch > best.epoch]
    return (
        sum(e.training_loss <= (stage.patient_above or math.inf) for e in later) >= stage.patience
    )


def fit(
    build: Callable[[], VerseClassifier],
    examples: Examples,
    stages: Sequence[Stage],
    seed: int,
    checkpoints: Sequence[Checkpoint],
) -> tuple[VerseClassifier, list[Epoch]]:
    """Each stage starts a new network, with the embedding that the one before it learned.
    The result is the best of any stage."""
    networks: dict[int, VerseClassifier] = {}
    history: list[Epoch] = []
    with torch.random.fork_rng():
        for stage, checkpoint in zip(stages, checkpoints, strict=True):
            reseed(stage_seed := 2 * seed + stage.number)
            networks[stage.number] = network = build().to(examples.grid.device)
            if earlier := networks.get(stage.number - 1):
                network.embedding = deepcopy(earlier.embedding)
            network.embedding.requires_grad_(not stage.frozen)
            run = Run(
                stage.epochs * stage.batches(len(examples.training.starts)), stage_seed, checkpoint
            )
            history += _epochs(
                stage, training_loop(network, examples, stage, stage_seed).train(run)
            )
    return networks[kept_epoch([best_epoch(history, stage) for stage in stages]).stage], history


def _epochs(stage: Stage, checks: Sequence[Check]) -> list[Epoch]:
    return [
        Epoch(stage.number, number, check.training_loss or 0, *check.measures)
        for number, check in enumerate(checks[1:], 1)
    ]


class _Validator:
    """Measures the rest of an ``Epoch``'s fields."""

    def __init__(self, network: VerseClassifier, examples: Examples, stage: Stage) -> None:
        self.network, self.examples, self.stage = network, examples, stage
        self.clocks = time.perf_counter(), time.process_time()

    def __call__(self) -> Sequence[float]:
        examples, started = self.examples, self.clocks
        if self.stage.settled:
            settle(self.network, examples.grid, examples.training, self.stage.batch)
        loss, accuracy = self._measure(examples.validation)
        test_accuracy = self._measure(examples.test)[1]
        self.clocks = time.perf_counter(), time.process_time()
        seconds, cpu_seconds = np.subtract(self.clocks, started).tolist()
        print(
            f"Stage {self.stage.number}: on the validation block, loss {loss:.3f} and "
            f"{accuracy:.1%} right ({seconds:.0f} s)",
            file=sys.stderr,
        )
        return loss, accuracy, test_accuracy, seconds, cpu_seconds

    def _measure(self, windows: Windows) -> tuple[float, float]:
        with mixed_precision(self.examples.grid.device):
            scores = self.network.predict(self.examples.grid, windows.starts, windows.length)
        authors = torch.from_numpy(windows.authors)
        right = scores.argmax(1) == authors
        return float(functional.cross_entropy(scores, authors)), float(right.double().mean())

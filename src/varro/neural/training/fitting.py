"""The training loop: stages that stop on the validation block, and survive an interruption."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.neural.encoding.blocks import Windows
from varro.neural.networks.network import Network, cut
from varro.neural.training.checkpoint import Checkpoint, assign, copy, reseed
from varro.neural.training.stages import Stage
from varro.nn.device import keep_freed_memory, mixed_precision
from varro.support.progress import track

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


def adam(network: Network, stage: Stage) -> torch.optim.Optimizer:
    learning = [weights for weights in network.parameters() if weights.requires_grad]
    return torch.optim.AdamW(learning, stage.rate, eps=1e-7, weight_decay=stage.decay, fused=True)


def train_epoch(
    network: Network,
    optimiser: torch.optim.Optimizer,
    grid: Tensor,
    windows: Windows,
    stage: Stage,
    epoch: int,
) -> float:
    """One pass over the windows, in random order. Returns the mean loss."""
    network.train()
    starts, authors = torch.from_numpy(windows.starts), torch.from_numpy(windows.authors)
    weights = (1 / authors.bincount()).to(grid.device) if stage.balanced else None
    batches = torch.randperm(len(starts)).tensor_split(stage.batches(len(starts)))
    total = torch.zeros((), device=grid.device)
    for step, batch in enumerate(track(batches, f"Epoch {epoch}")):
        optimiser.param_groups[0]["lr"] = stage.rate_at(epoch - 1 + (step + 0.5) / len(batches))
        inputs = cut(grid, starts[batch], windows.length)
        with mixed_precision(grid.device):
            loss = network.loss(inputs, authors[batch].to(grid.device), weights)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        total += loss.detach()
    return float(total) / len(batches)


@torch.no_grad()
def settle(network: Network, grid: Tensor, windows: Windows, batch: int) -> None:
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


class Training:
    """Every epoch is seeded afresh and saved, so a resumed run ends with the very same weights."""

    def __init__(self, examples: Examples, seed: int, checkpoint: Checkpoint) -> None:
        self.examples, self.seed, self.checkpoint = examples, seed, checkpoint
        self.history = [Epoch(*epoch) for epoch in checkpoint.record.get("history", ())]

    def run(self, build: Callable[[], Network], stages: Sequence[Stage]) -> Network:
        """Each stage starts a new network, with the embedding that the one before it learned.
        The result is the best of any stage."""
        keep_freed_memory()
        network, reached = None, self.history[-1].stage if self.history else 1
        with torch.random.fork_rng():
            for stage in (stage for stage in stages if stage.number >= reached):
                reseed(self.seed, stage.number, 0)
                earlier, network = network, build().to(self.examples.grid.device)
                if earlier:
                    network.embedding = earlier.embedding
                network.embedding.requires_grad_(not stage.frozen)
                self._run_stage(network, stage, earlier)
        assert network
        return network

    def _run_stage(self, network: Network, stage: Stage, earlier: Network | None) -> None:
        optimiser = adam(network, stage)
        best = self.checkpoint.restore(network.state_dict(), [optimiser])
        best = copy(earlier.state_dict()) if earlier else best
        while (epoch := self._next_epoch(stage)) is not None:
            reseed(self.seed, stage.number, epoch)
            self.history.append(self._run_epoch(network, optimiser, stage, epoch))
            now = network.state_dict()
            if stage.annealed or kept_epoch(self.history) is self.history[-1]:
                best = copy(now)
            self.checkpoint.save({"history": self.history}, now, best, [optimiser])
        assign(network.state_dict(), best)

    def _next_epoch(self, stage: Stage) -> int | None:
        done = sum(epoch.stage == stage.number for epoch in self.history)
        return (
            None if done >= stage.epochs or (done and is_stale(self.history, stage)) else done + 1
        )

    def _run_epoch(
        self,
        network: Network,
        optimiser: torch.optim.Optimizer,
        stage: Stage,
        epoch: int,
    ) -> Epoch:
        clock, cpu_clock, examples = time.perf_counter(), time.process_time(), self.examples
        loss = train_epoch(network, optimiser, examples.grid, examples.training, stage, epoch)
        if stage.settled:
            settle(network, examples.grid, examples.training, stage.batch)
        validation_loss, accuracy = self._measure(network, examples.validation)
        test_accuracy = self._measure(network, examples.test)[1]
        seconds = time.perf_counter() - clock, time.process_time() - cpu_clock
        print(
            f"Stage {stage.number}, epoch {epoch}: loss {loss:.3f}; on the validation block, "
            f"loss {validation_loss:.3f} and {accuracy:.1%} right ({seconds[0]:.0f} s)",
            file=sys.stderr,
        )
        return Epoch(stage.number, epoch, loss, validation_loss, accuracy, test_accuracy, *seconds)

    def _measure(self, network: Network, windows: Windows) -> tuple[float, float]:
        with mixed_precision(self.examples.grid.device):
            scores = network.predict(self.examples.grid, windows.starts, windows.length)
        authors = torch.from_numpy(windows.authors)
        right = scores.argmax(1) == authors
        return float(functional.cross_entropy(scores, authors)), float(right.double().mean())

"""The one loop that trains every generator. It keeps the weights that validate best, and resumes
after an interruption."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from varro.models.file import Arrays
from varro.neural.training.checkpoint import Checkpoint, assign, copy, reseed
from varro.nn.device import keep_freed_memory
from varro.support.progress import track

Batch = TypeVar("Batch")

SAVING_INTERVAL = 20.0  # seconds between checkpoints, or longer if saving is slow
_SAVING_SHARE = 0.05  # the most of a run's time that saving may take


class Check(NamedTuple):
    step: int
    training_loss: float | None  # since the last check
    validation_loss: float


class Learned(NamedTuple):
    arrays: Arrays  # for a model file
    history: list[Check]


def best_check(history: Sequence[Check]) -> Check:
    return min(history, key=lambda check: check.validation_loss)


class Run(NamedTuple):
    steps: int
    seed: int
    checkpoint: Checkpoint
    minutes: float = math.inf  # the run ends at this many, if that is sooner


@dataclass(frozen=True)
class Lesson(Generic[Batch]):
    network: nn.Module
    optimisers: Sequence[torch.optim.Optimizer]
    steps: Iterator[Sequence[Batch]]  # each step's batches, which must depend on the seed alone
    loss: Callable[[Batch], Tensor]
    validation_loss: Callable[[], float]
    checks: int = 10  # of the validation loss, in a run
    rate: Callable[[int, float], float] = lambda step, done: 1.0  # times the optimisers' own

    def learn(self, run: Run) -> list[Check]:
        """Leaves the network with its best weights. Returns its losses along the way."""
        keep_freed_memory()
        weights = {name: w for name, w in self.network.named_parameters() if w.requires_grad}
        best, record = run.checkpoint.restore(weights, self.optimisers), run.checkpoint.record
        history = [Check(*row) for row in record.get("history", ())] or [self._check(0, None)]
        first, done, seconds, losses = record.get("place", (0, 0.0, 0.0, []))
        start, saving_due = time.monotonic() - seconds, time.monotonic() + SAVING_INTERVAL
        steps = enumerate(islice(self.steps, first, run.steps), first + 1)
        for step, batches in track(steps, "Training", run.steps - first):
            reseed(run.seed, step)
            losses.append(self._step(batches, self.rate(step, done)))
            before, seconds = done, time.monotonic() - start
            done = min(max(step / run.steps, seconds / 60 / run.minutes), 1)
            if int(done * self.checks) > int(before * self.checks):
                history.append(self._check(step, sum(losses) / len(losses)))
                losses = []
                if best_check(history) is history[-1]:
                    best = copy(weights)
            if done == 1:
                break
            if (now := time.monotonic()) >= saving_due:
                record = {"history": history, "place": (step, done, seconds, losses)}
                run.checkpoint.save(record, weights, best, self.optimisers)
                saving_due = now + max(SAVING_INTERVAL, (time.monotonic() - now) / _SAVING_SHARE)
        assign(weights, best)
        return history

    def _step(self, batches: Sequence[Batch], rate: float) -> float:
        self.network.train()
        total = 0.0
        for batch in batches:
            (loss := self.loss(batch) / len(batches)).backward()
            total += loss.item()
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group.setdefault("initial_lr", group["lr"])
            optimiser.step()
            optimiser.zero_grad()
        return total

    @torch.no_grad()
    def _check(self, step: int, training_loss: float | None) -> Check:
        self.network.eval()
        return Check(step, training_loss, self.validation_loss())

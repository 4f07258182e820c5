"""The one loop that trains every network. It resumes after an interruption."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from varro.nn.checkpoint import Checkpoint, assign, copy, learned_weights, reseed
from varro.nn.device import keep_freed_memory, mixed_precision
from varro.support.progress import track

Batch = TypeVar("Batch")

SAVING_INTERVAL = 20.0  # seconds between checkpoints, or longer if saving is slow
_SAVING_SHARE = 0.05  # the most of a run's time that saving may take


class Check(NamedTuple):
    step: int
    training_loss: float | None  # since the last check; none before the first step
    measures: Sequence[float]  # what ``validate`` returned


def lowest_loss(history: Sequence[Check]) -> Check:
    """The first with the lowest first measure. With nothing measured, the latest."""
    return min(history, key=lambda check: check.measures[0] if check.measures else -check.step)


class Run(NamedTuple):
    steps: int
    seed: int
    checkpoint: Checkpoint
    minutes: float = math.inf  # the run ends at this many, if that is sooner


@dataclass(frozen=True)
class TrainingLoop(Generic[Batch]):
    """Every step is seeded afresh, so a resumed run ends with the very same weights."""

    network: nn.Module
    optimisers: Sequence[torch.optim.Optimizer]
    steps: Iterable[Sequence[Batch]]  # each step's batches, which must depend on the seed alone
    loss: Callable[[Batch], Tensor]  # is called in mixed precision
    validate: Callable[[], Sequence[float]] = tuple  # the validation loss, and any other measures
    checks: int = 10  # how often ``validate`` is called, after once at the start
    rate: Callable[[int, float], float] = lambda step, done: 1.0  # times the optimisers' own
    best: Callable[[Sequence[Check]], Check] = lowest_loss
    stops_early: Callable[[Sequence[Check]], bool] = lambda history: False

    def train(self, run: Run) -> list[Check]:
        """Leaves the network with the weights of its ``best`` check. Returns every check."""
        keep_freed_memory()
        weights, record = learned_weights(self.network), run.checkpoint.record
        best = run.checkpoint.restore(weights, self.optimisers)
        history = [Check(*row) for row in record.get("history", ())] or [self._check(0, None)]
        step, done, seconds, losses = record.get("place", (0, 0.0, 0.0, []))
        start, saving_due = time.monotonic() - seconds, time.monotonic() + SAVING_INTERVAL
        remaining = islice(self.steps, step, run.steps) if done < 1 else ()
        for batches in track(remaining, "Training", run.steps - step):
            step += 1
            reseed(run.seed, step)
            losses.append(self.step(batches, self.rate(step, done)))
            before, seconds = done, time.monotonic() - start
            done = min(max(step / run.steps, seconds / 60 / run.minutes), 1)
            if checked := self._checks_due(done) > self._checks_due(before):
                history.append(self._check(step, sum(losses) / len(losses)))
                losses = []
                if self.best(history) is history[-1]:
                    best = copy(weights)
                if self.stops_early(history):
                    done = 1
            if (now := time.monotonic()) >= saving_due or checked:
                record = {"history": history, "place": (step, done, seconds, losses)}
                run.checkpoint.save(record, weights, best, self.optimisers)
                saving_due = now + max(SAVING_INTERVAL, (time.monotonic() - now) / _SAVING_SHARE)
            if done == 1:
                break
        assign(weights, best)
        return history

    def _checks_due(self, done: float) -> int:
        return int(round(done * self.checks, 9))

    def step(self, batches: Sequence[Batch], rate: float) -> float:
        self.network.train()
        total = 0.0
        for batch in batches:
            with mixed_precision(next(self.network.parameters()).device):
                loss = self.loss(batch) / len(batches)
            loss.backward()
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
        return Check(step, training_loss, self.validate())

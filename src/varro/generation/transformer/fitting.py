"""What the network reads at each step of training, and how fast it learns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from varro.generation.transformer.network import Network
from varro.nn.device import best_device
from varro.nn.loop import Check, Run, TrainingLoop
from varro.nn.muon import Muon

_ANONYMOUS = 0.08  # the share of windows shown as author 0, which teaches Latin at large
_WARM_UP = 30  # steps
_DECAY = 0.7  # the last part of a run, over which the learning rate falls to nothing


class Stream(NamedTuple):
    tokens: NDArray[np.int64]
    author: int
    form: int
    weights: tuple[float, float] = (1, 1)  # how often it is read, at the start and end of a run


class Recipe(NamedTuple):
    rate: float = 1.0  # relative to pre-training's
    windows: int = 16  # in a batch
    batches: int = 4  # in a step
    compiled: bool = False  # quicker, but needs a C++ compiler


def fit(
    network: Network,
    streams: Sequence[Stream],
    validation_loss: Callable[[], float],
    recipe: Recipe,
    run: Run,
) -> list[Check]:
    network.to(device := best_device())
    draw = _windows(streams, network.shape.context + 1, np.random.default_rng(run.seed))
    steps = (
        [draw(recipe.windows, step / run.steps) for _ in range(recipe.batches)]
        for step in range(run.steps)
    )

    def entropy(tokens: Tensor, authors: Tensor, forms: Tensor) -> Tensor:
        logits = network(tokens[:, :-1], authors, forms)
        return functional.cross_entropy(logits.flatten(0, 1), tokens[:, 1:].flatten())

    measure = torch.compile(entropy) if recipe.compiled else entropy

    def loss(batch: Sequence[NDArray[np.int64]]) -> Tensor:
        return measure(*(torch.as_tensor(part, device=device) for part in batch))

    def rate(step: int, done: float) -> float:
        return min(step / min(_WARM_UP, run.steps / 10), 1, (1 - done) / _DECAY)

    optimisers = _optimisers(network, recipe.rate)
    loop = TrainingLoop(network, optimisers, steps, loss, lambda: [validation_loss()], rate=rate)
    return loop.train(run)


def _optimisers(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon (Jordan et al. 2024) for the blocks' matrices, and Adam for the rest."""
    inner = list(network.blocks.parameters())
    groups = [
        {"params": [network.token.weight, network.pair.weight], "lr": 0.15 * rate},
        {"params": [network.author.weight, network.form.weight], "lr": 0.03},  # never slowed
        {"params": [network.head.weight], "lr": 0.006 * rate, "weight_decay": 0.05},
        {"params": [p for p in inner if p.ndim == 1], "lr": 0.01 * rate, "weight_decay": 0},
    ]
    return [
        Muon([p for p in inner if p.ndim == 2], lr=0.015 * rate, weight_decay=0.08),
        torch.optim.AdamW(groups, betas=(0.8, 0.98), eps=1e-10, weight_decay=0.005, fused=True),
    ]


def _windows(
    streams: Sequence[Stream], length: int, random: np.random.Generator
) -> Callable[[int, float], tuple[NDArray[np.int64], ...]]:
    """Draws windows with their authors and forms, reading each stream through before repeating."""
    streams = [stream for stream in streams if len(stream.tokens) >= length]
    early, late = np.array([np.multiply(s.weights, len(s.tokens)) for s in streams], float).T
    authors, forms = np.array([(stream.author, stream.form) for stream in streams]).T

    def passes(tokens: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
        while True:
            last = len(tokens) - length
            starts = np.arange(random.integers(min(length, last + 1)), last + 1, length - 1)
            yield from (tokens[start : start + length] for start in random.permutation(starts))

    readers = [passes(stream.tokens) for stream in streams]

    def draw(count: int, done: float) -> tuple[NDArray[np.int64], ...]:
        shares = (1 - done**2) * early / early.sum() + done**2 * late / late.sum()
        chosen = random.choice(len(streams), count, p=shares)
        named = random.random(count) >= _ANONYMOUS
        return np.stack([next(readers[i]) for i in chosen]), authors[chosen] * named, forms[chosen]

    return draw

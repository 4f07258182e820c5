"""From texts to a generator's model file: from nothing, or by tuning another."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from varro.generation.alphabet import plain_text
from varro.generation.backends.weights import TrainingResult
from varro.generation.corpus import Split, TrainingText
from varro.generation.transformer.lexicon import LexiconWord, gather_words, lexicon_arrays
from varro.generation.transformer.model import (
    ANONYMOUS,
    STYLES,
    Dimensions,
    Generator,
    weight_arrays,
)
from varro.generation.transformer.network import Decoder
from varro.generation.transformer.tokens import Tokeniser
from varro.nn.device import best_device
from varro.nn.loop import Check, Run, TrainingLoop
from varro.nn.muon import Muon
from varro.support.arrays import Array, Floats, Ints

_ANONYMOUS = 0.08  # the share of windows shown as author 0, which teaches Latin at large
_WARM_UP = 30  # steps
_DECAY = 0.7  # the last part of a run, over which the learning rate falls to nothing


class Stream(NamedTuple):
    tokens: Array
    author: int
    form: int
    weights: tuple[float, float] = (1, 1)  # how often it is read, at the start and end of a run


class Recipe(NamedTuple):
    rate: float = 1.0  # relative to pre-training's
    windows: int = 16  # in a batch
    batches: int = 4  # in a step
    compiled: bool = False  # quicker, but needs a C++ compiler


class Trainer:
    """A network in training, with its tokens and its authors' names."""

    def __init__(self, shape: Dimensions, tokeniser: Tokeniser, names: Sequence[str]) -> None:
        self.shape, self.tokeniser = replace(shape, tokens=len(tokeniser.pieces)), tokeniser
        self.names, self.words = list(names), dict[str, LexiconWord]()
        self.network = Decoder(self.shape, len(names), len(STYLES))

    @classmethod
    def new(cls, shape: Dimensions, texts: Sequence[TrainingText], seed: int) -> Self:
        """Untrained, with the tokens and the authors of some texts."""
        torch.manual_seed(seed)
        tokeniser = Tokeniser.learn((plain_text(text.lines) for text in texts), shape.tokens)
        return cls(shape, tokeniser, sorted({"", *(text.author for text in texts)}))

    @classmethod
    def after(cls, generator: Generator, authors: Sequence[str] = ()) -> Self:
        """A trained generator again. New authors start as Latin at large."""
        names = list(dict.fromkeys([*generator.names, *authors]))
        trainer = cls(generator.shape, generator.tokeniser, names)
        weights = {name: torch.tensor(weight) for name, weight in generator.weights.items()}
        rows = [row if row < len(generator.names) else ANONYMOUS for row in range(len(names))]
        weights["author.weight"] = weights["author.weight"][rows]
        trainer.network.load_state_dict(weights)
        trainer.words = generator.lexicon.entries()
        trainer.tokeniser.update(generator.lexicon.tokens())
        return trainer

    def learn_split(self, split: Split, recipe: Recipe, run: Run) -> TrainingResult:
        """Learns a user's texts and their words."""
        history = self.learn(self.streams(split.training), split.validation, recipe, run)
        for word, entry in gather_words([*split.training, *split.validation], fewest=1).items():
            known = self.words.get(word, entry)
            self.words[word] = known._replace(poetic=known.poetic or entry.poetic)
        arrays = weight_arrays(self.weights) | lexicon_arrays(self.words, self.tokeniser)
        return TrainingResult(arrays, history)

    def learn(
        self,
        streams: Sequence[Stream],
        validation: Sequence[TrainingText],
        recipe: Recipe,
        run: Run,
    ) -> list[Check]:
        network = self.network.to(device := best_device())
        draw = _windows(streams, network.shape.context + 1, np.random.default_rng(run.seed))
        steps = (
            [draw(recipe.windows, step / run.steps) for _ in range(recipe.batches)]
            for step in range(run.steps)
        )

        def entropy(tokens: Tensor, authors: Tensor, forms: Tensor) -> Tensor:
            logits = network(tokens[:, :-1], authors, forms)
            return functional.cross_entropy(logits.flatten(0, 1), tokens[:, 1:].flatten())

        measure = torch.compile(entropy) if recipe.compiled else entropy

        def loss(batch: Sequence[Ints]) -> Tensor:
            return measure(*(torch.as_tensor(part, device=device) for part in batch))

        def rate(step: int, done: float) -> float:
            return min(step / min(_WARM_UP, run.steps / 10), 1, (1 - done) / _DECAY)

        def validate() -> list[float]:
            return [self.bits_per_character(validation)]

        optimisers = _optimisers(network, recipe.rate)
        return TrainingLoop(network, optimisers, steps, loss, validate, rate=rate).train(run)

    def streams(self, texts: Sequence[TrainingText]) -> list[Stream]:
        """The tokens of each author in each style."""
        parts = defaultdict(list)
        for text in texts:
            kind = self.names.index(text.author), STYLES.index(text.style)
            parts[kind].append(self.tokeniser.encode(plain_text(text.lines)))
        return [Stream(np.concatenate(tokens), *kind) for kind, tokens in parts.items()]

    @torch.no_grad()
    def bits_per_character(self, texts: Sequence[TrainingText], window: int | None = None) -> float:
        """Over disjoint windows of so many characters, or else as long as the context allows."""
        nats, characters = 0.0, 0
        device = self.network.head.weight.device
        for text in texts:
            plain = plain_text(text.lines)
            tokens = self.tokeniser.encode(f"\n{plain}")
            labels = self.names.index(text.author), STYLES.index(text.style)
            author, style = torch.tensor(labels, device=device)[:, None]
            cuts = self._cuts(tokens, window)
            for start, stop in zip(cuts, [*cuts[1:], len(tokens) - 1], strict=True):
                part = torch.as_tensor(tokens[start : stop + 1], device=device)
                logits = self.network(part[None, :-1], author, style)[0]
                nats += functional.cross_entropy(logits, part[1:], reduction="sum").item()
            characters += len(plain)
        return nats / math.log(2) / characters

    def _cuts(self, tokens: np.ndarray, window: int | None) -> list[int]:
        """The token before each window, which is all that the window's first token sees."""
        if window is None:
            return list(range(0, len(tokens) - 1, self.shape.context))
        lengths = np.array([len(piece.replace("\n", "")) for piece in self.tokeniser.pieces])
        ends = lengths[tokens[:-1]].cumsum()
        return np.searchsorted(ends, range(0, ends[-1], window)).tolist()

    @property
    def settings(self) -> dict[str, Any]:
        """Those of a model file."""
        return {"shape": asdict(self.shape), "pieces": self.tokeniser.pieces, "names": self.names}

    @property
    def weights(self) -> dict[str, Floats]:
        return {name: weight.cpu().numpy() for name, weight in self.network.state_dict().items()}


def _optimisers(network: Decoder, rate: float) -> list[torch.optim.Optimizer]:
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
) -> Callable[[int, float], tuple[Ints, ...]]:
    """Draws windows with their authors and forms, reading each stream through before repeating."""
    streams = [stream for stream in streams if len(stream.tokens) >= length]
    early, late = np.array([np.multiply(s.weights, len(s.tokens)) for s in streams], float).T
    authors, forms = np.array([(stream.author, stream.form) for stream in streams]).T

    def passes(tokens: Ints) -> Iterator[Ints]:
        while True:
            last = len(tokens) - length
            starts = np.arange(random.integers(min(length, last + 1)), last + 1, length - 1)
            yield from (tokens[start : start + length] for start in random.permutation(starts))

    readers = [passes(stream.tokens) for stream in streams]

    def draw(count: int, done: float) -> tuple[Ints, ...]:
        shares = (1 - done**2) * early / early.sum() + done**2 * late / late.sum()
        chosen = random.choice(len(streams), count, p=shares)
        named = random.random(count) >= _ANONYMOUS
        windows = np.stack([next(readers[i]) for i in chosen]).astype(np.int64)
        return windows, authors[chosen] * named, forms[chosen]

    return draw

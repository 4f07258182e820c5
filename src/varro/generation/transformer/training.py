"""From documents to a generator's model file: from nothing, or by tuning another."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from varro.generation.alphabet import plain_text
from varro.generation.corpus import Document
from varro.generation.transformer.fitting import Recipe, Stream, fit
from varro.generation.transformer.lexicon import Entry, lexicon_arrays
from varro.generation.transformer.model import ANONYMOUS, STYLES, Generator, weight_arrays
from varro.generation.transformer.network import Network
from varro.generation.transformer.shape import Shape
from varro.generation.transformer.tokens import Tokeniser
from varro.nn.loop import Check, Run

Weights = tuple[float, float]


class Pupil:
    """A network in training, with its tokens and its authors' names."""

    def __init__(self, shape: Shape, tokeniser: Tokeniser, names: Sequence[str]) -> None:
        self.shape, self.tokeniser = replace(shape, tokens=len(tokeniser.pieces)), tokeniser
        self.names = list(names)
        self.network = Network(self.shape, len(names), len(STYLES))

    @classmethod
    def new(
        cls, shape: Shape, documents: Sequence[Document], sample: Sequence[Document]
    ) -> "Pupil":
        """Untrained, with tokens learnt from ``sample``."""
        tokeniser = Tokeniser.learn((plain_text(each.lines) for each in sample), shape.tokens)
        return cls(shape, tokeniser, sorted({"", *(document.author for document in documents)}))

    @classmethod
    def after(cls, generator: Generator, authors: Sequence[str] = ()) -> "Pupil":
        """A trained generator again. New authors start as Latin at large."""
        names = list(dict.fromkeys([*generator.names, *authors]))
        pupil = cls(generator.shape, generator.tokeniser, names)
        weights = {name: torch.tensor(weight) for name, weight in generator.weights.items()}
        rows = [row if row < len(generator.names) else ANONYMOUS for row in range(len(names))]
        pupil.network.load_state_dict({**weights, "author.weight": weights["author.weight"][rows]})
        return pupil

    def learn(
        self,
        training: Sequence[Document],
        validation: Sequence[Document],
        recipe: Recipe,
        run: Run,
        weigh: Callable[[Document], Weights] = lambda _: (1, 1),
    ) -> list[Check]:
        streams = self._streams(training, weigh)
        return fit(self.network, streams, lambda: self.bits_per_character(validation), recipe, run)

    def _streams(
        self, documents: Sequence[Document], weigh: Callable[[Document], Weights]
    ) -> list[Stream]:
        texts = defaultdict(list)
        for document in documents:
            kind = self.names.index(document.author), STYLES.index(document.style), weigh(document)
            texts[kind].append(self.tokeniser.encode(plain_text(document.lines)))
        return [Stream(np.concatenate(tokens), *kind) for kind, tokens in texts.items()]

    @torch.no_grad()
    def bits_per_character(self, documents: Sequence[Document], window: int | None = None) -> float:
        """Over disjoint windows of so many characters, or else as long as the context allows."""
        nats, characters = 0.0, 0
        device = self.network.head.weight.device
        for document in documents:
            text = plain_text(document.lines)
            tokens = self.tokeniser.encode(f"\n{text}")
            labels = self.names.index(document.author), STYLES.index(document.style)
            author, style = torch.tensor(labels, device=device)[:, None]
            cuts = self._cuts(tokens, window)
            for start, stop in zip(cuts, [*cuts[1:], len(tokens) - 1], strict=True):
                part = torch.as_tensor(tokens[start : stop + 1], device=device)
                logits = self.network(part[None, :-1], author, style)[0]
                nats += functional.cross_entropy(logits, part[1:], reduction="sum").item()
            characters += len(text)
        return nats / math.log(2) / characters

    def _cuts(self, tokens: np.ndarray, window: int | None) -> list[int]:
        """The token before each window, which is all that the window's first token sees."""
        if window is None:
            return list(range(0, len(tokens) - 1, self.shape.context))
        lengths = np.array([len(piece.replace("\n", "")) for piece in self.tokeniser.pieces])
        ends = lengths[tokens[:-1]].cumsum()
        return np.searchsorted(ends, range(0, ends[-1], window)).tolist()

    def contents(self, entries: dict[str, Entry]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The settings and the arrays of a model file."""
        settings = {
            "shape": asdict(self.shape),
            "pieces": self.tokeniser.pieces,
            "names": self.names,
        }
        weights = {name: weight.cpu().numpy() for name, weight in self.network.state_dict().items()}
        return settings, {**weight_arrays(weights), **lexicon_arrays(entries, self.tokeniser)}

"""The dissertation's character transformer (Behr 2023), trained from scratch on one author.

Shapes: B windows, T characters, W width, H heads.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.generation.alphabet import LETTERS, MARKS, plain_line
from varro.generation.backends.weights import TrainingResult, halved, restore
from varro.generation.composing.request import TextSoFar
from varro.models import ModelFile
from varro.nn.device import best_device
from varro.nn.loop import Run, TrainingLoop

ALPHABET = f"\n {MARKS}{LETTERS}"
_DROPOUT, _RATE = 0.2, 3e-4
_LONGEST = 220  # characters in a proposal


@dataclass(frozen=True)
class CharacterDimensions:
    width: int = 384
    layers: int = 6
    context: int = 256


class CharacterLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attend = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width, bias=False))
        self.merge = nn.Sequential(nn.Linear(width, width), nn.Dropout(_DROPOUT))
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width),
            nn.ReLU(),
            nn.Linear(4 * width, width),
            nn.Dropout(_DROPOUT),
        )

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = self.attend(x).unflatten(-1, (3, -1, 64)).permute(2, 0, 3, 1, 4)  # (B, H, T, 64)
        heard = functional.scaled_dot_product_attention(
            q, k, v, dropout_p=_DROPOUT * self.training, is_causal=True, scale=x.shape[-1] ** -0.5
        )
        x = x + self.merge(heard.transpose(1, 2).flatten(2))
        return x + self.feed(x)


class CharacterNetwork(nn.Module):
    def __init__(self, shape: CharacterDimensions, characters: int = len(ALPHABET)) -> None:
        super().__init__()
        self.shape = shape
        self.character = nn.Embedding(characters, shape.width)
        self.position = nn.Embedding(shape.context, shape.width)
        self.blocks = nn.Sequential(*(CharacterLayer(shape.width) for _ in range(shape.layers)))
        self.head = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, characters))

    def forward(self, characters: Tensor) -> Tensor:
        x = self.character(characters) + self.position.weight[: characters.shape[1]]  # (B, T, W)
        return self.head(self.blocks(x))

    def sample(self, opening: str, temperature: float, seed: int) -> Iterator[str]:
        """The whole context is read again for each character, as in the dissertation."""
        random, context = torch.Generator().manual_seed(seed), _encode(opening)
        while True:
            with torch.inference_mode():
                logits = self(context[None, -self.shape.context :])[0, -1]
            drawn = torch.multinomial((logits / temperature).softmax(0), 1, generator=random)
            context = torch.cat([context, drawn])
            yield ALPHABET[int(drawn)]


class Character:
    def __init__(self, file: ModelFile) -> None:
        self.network = CharacterNetwork(
            CharacterDimensions(**file.manifest.settings["shape"])
        ).eval()
        restore(self.network, file.arrays)

    def __call__(self, draft: TextSoFar, seed: int) -> Iterator[str]:
        opening = "\n".join(map(plain_line, [".", *draft.lines[-8:], draft.line]))
        characters = self.network.sample(opening or "\n", draft.request.temperature, seed)
        yield from (next(characters) for _ in range(_LONGEST))


def _encode(plain: str) -> Tensor:
    return torch.tensor([ALPHABET.index(character) for character in plain])


def fit(
    shape: CharacterDimensions, training: str, validation: str, batch_size: int, run: Run
) -> TrainingResult:
    """Its losses are in bits a character."""
    torch.manual_seed(run.seed)
    network = CharacterNetwork(shape).to(device := best_device())
    windows = _encode(training).unfold(0, shape.context + 1, 1)
    held = _encode(validation).unfold(0, min(shape.context + 1, len(validation)), shape.context)

    def bits(batch: Tensor) -> Tensor:
        logits = network(batch[:, :-1].to(device))
        targets = batch[:, 1:].flatten().to(device)
        return functional.cross_entropy(logits.float().flatten(0, 1), targets) / math.log(2)

    def validate() -> list[float]:
        total = sum(bits(batch).item() * len(batch) for batch in held.split(batch_size))
        return [total / len(held)]

    random = np.random.default_rng(run.seed)
    steps = ([windows[random.integers(len(windows), size=batch_size)]] for _ in count())
    optimiser = torch.optim.AdamW(network.parameters(), _RATE)
    history = TrainingLoop(network, [optimiser], steps, bits, validate).train(run)
    return TrainingResult(halved(network), history)

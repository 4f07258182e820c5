"""The network in numpy, with a key-value cache, so that generating needs no PyTorch.

Shapes: S styles, N tokens read at once, W width, H heads, C places in the cache.
"""

from collections.abc import Sequence

import numpy as np

from varro.generation.transformer.model import (
    EPSILON,
    HEAD,
    LOGIT_CAP,
    STYLE_SCALE,
    STYLES,
    Generator,
)
from varro.support.arrays import Flags, Floats, Ints

Path = tuple[int, ...]  # tokens after the context


def _norm(x: Floats) -> Floats:
    return x / np.sqrt(np.einsum("...i,...i->...", x, x)[..., None] / x.shape[-1] + EPSILON)


class Sampler:
    """Reads a context as several authors at once, and then branches from it. A token sees the
    context and its own branch, so that all branches share one cache, with ``room`` for them."""

    def __init__(self, generator: Generator, authors: Sequence[int], form: str, room: int) -> None:
        self.shape, self.weights = shape, weights = generator.shape, generator.weights
        style = weights["form.weight"][STYLES.index(form if form in STYLES else "verse")]
        sums = STYLE_SCALE * (weights["author.weight"][list(authors)] + style)
        self._styles = np.split(sums[:, None], shape.layers, axis=-1)  # each (S, 1, W)
        self._cos, self._sin = shape.rotations()
        cache = (2, shape.layers, len(authors), shape.width // HEAD, shape.context + room, HEAD)
        self._keys, self._values = np.zeros(cache, np.float32)
        self._context: list[int] = []
        self.forget_branches()

    def forget_branches(self) -> None:
        self.size = len(self._context)  # places of the cache that are in use
        self._places: dict[Path, list[int]] = {(): []}

    def read_on(self, context: list[int]) -> Floats:
        """Logits (S, tokens) after a context. If it lengthens the last, only the rest is read."""
        if context[:-1][: len(self._context)] != self._context:
            self._context = []
        self.forget_branches()
        new, padded = np.arange(self.size, len(context)), np.array([0, *context])
        sees, self._context = np.arange(len(context)) <= new[:, None], list(context)
        return self._logits(self._read(padded[new + 1], padded[new], new, sees)[:, -1])

    def branch(self, paths: Sequence[Path]) -> Floats:
        """Logits (S, N, tokens) after N paths, each one token longer than an earlier path."""
        sees = np.zeros((len(paths), self.size + len(paths)), bool)
        sees[:, : len(self._context)] = True
        for row, path in enumerate(paths):
            self._places[path] = [*self._places[path[:-1]], self.size + row]
            sees[row, self._places[path]] = True
        before, tokens = np.array([(self._context[-1], *path)[-2:] for path in paths]).T
        positions = len(self._context) - 1 + np.array(list(map(len, paths)))
        return self._logits(self._read(tokens, before, positions, sees))

    def _read(self, tokens: Ints, before: Ints, positions: Ints, sees: Flags) -> Floats:
        weights, hidden = self.weights, np.where(sees, np.float32(0), np.float32(-np.inf))
        x = token = _norm(weights["token.weight"][tokens])  # (N, W)
        pair = weights["pair.weight"][self.shape.pair(before, tokens)]
        for layer, style in enumerate(self._styles):
            block = f"blocks.{layer}"
            mix = weights[f"{block}.mix"]
            x = mix[0] * x + mix[1] * token + mix[2] * pair + style  # (S, N, W)
            heard = self._attend(self._apply(f"{block}.attend", _norm(x)), layer, positions, hidden)
            x += self._apply(f"{block}.merge", heard)
            expanded = np.maximum(self._apply(f"{block}.expand", _norm(x)), 0)
            x += self._apply(f"{block}.contract", expanded * expanded)
        self.size += len(tokens)
        return x

    def _attend(self, projected: Floats, layer: int, positions: Ints, hidden: Floats) -> Floats:
        styles, count, _ = projected.shape
        parts = projected.reshape(styles, count, 3, -1, HEAD).transpose(2, 0, 3, 1, 4)
        a, b = np.split(_norm(parts[:2]), 2, axis=-1)
        cos, sin = self._cos[positions], self._sin[positions]
        queries, new_keys = np.concatenate([a * cos - b * sin, a * sin + b * cos], axis=-1)
        keys, values = (c[layer, :, :, : self.size + count] for c in (self._keys, self._values))
        keys[:, :, self.size :], values[:, :, self.size :] = new_keys, parts[2]
        # Queries and keys have unit scale, so no score exceeds 8 and exp is safe.
        scores = np.exp(queries @ keys.mT * HEAD**-0.5 + hidden)  # (S, H, N, C)
        heard = scores @ values / scores.sum(axis=-1, keepdims=True)
        return heard.transpose(0, 2, 1, 3).reshape(styles, count, -1)

    def _apply(self, layer: str, x: Floats) -> Floats:
        rows = x.reshape(-1, x.shape[-1])
        return (self.weights[f"{layer}.weight"] @ rows.T).T.reshape(*x.shape[:-1], -1)

    def _logits(self, x: Floats) -> Floats:
        logits = self._apply("head", _norm(x))
        return logits / np.sqrt(1 + np.square(logits / LOGIT_CAP))

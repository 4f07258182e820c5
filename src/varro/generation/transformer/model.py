"""A generator's dimensions, on which training and sampling must agree, and its model file."""

import os
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, get_args

import numpy as np

from varro.generation.corpus import Style
from varro.generation.transformer.lexicon import Lexicon
from varro.generation.transformer.tokens import Tokeniser
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Array, Floats

HEAD = 64  # the width of an attention head
LOGIT_CAP = 20.0
EPSILON = 1e-6
STYLE_SCALE = 0.1


@dataclass(frozen=True)
class Dimensions:
    tokens: int = 4096
    width: int = 256
    layers: int = 4
    hidden: int = 768
    pairs: int = 16381  # rows in the hashed table of token pairs
    context: int = 128

    def pair(self, before: Any, token: Any) -> Any:
        """The row for a token with the one before it, from arrays or tensors."""
        return (before * 40503 + token * 9973) % self.pairs

    def rotations(self) -> tuple[Floats, Floats]:
        """Cosines and sines of the rotary positions, (context, HEAD / 2)."""
        angles = np.outer(np.arange(self.context), 2000.0 ** -np.linspace(0, 1, HEAD // 2))
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


KIND = "generator"
STYLES: tuple[Style, ...] = get_args(Style)
ANONYMOUS = 0  # the author who stands for all
_LEVELS = {"pair.weight": 7}  # on each side of zero; this table is half the model, and forgiving


class Generator:
    def __init__(self, file: ModelFile) -> None:
        self.file = file
        settings = file.manifest.settings
        self.shape = Dimensions(**settings["shape"])
        self.tokeniser = Tokeniser(settings["pieces"])
        self.names: list[str] = settings["names"]  # of every author that it was trained on

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.file.arrays)

    @cached_property
    def weights(self) -> dict[str, Floats]:
        arrays = self.file.arrays
        weights = {name[6:]: array for name, array in arrays.items() if name.startswith("exact.")}
        for name in (name[7:] for name in arrays if name.startswith("scales.")):
            scales, packed = arrays[f"scales.{name}"], arrays[f"levels.{name}"]
            levels = np.frombuffer(zlib.decompress(packed.tobytes()), np.int8)
            weights[name] = levels.reshape(len(scales), -1) * scales
        return weights


@cache
def shipped_generator() -> Generator:
    return Generator(load_model(shipped(KIND), KIND))


def open_generator(model: str | os.PathLike[str] | None) -> Generator:
    return Generator(load_model(model, KIND)) if model else shipped_generator()


def weight_arrays(weights: Mapping[str, Floats], levels: int = 127) -> dict[str, Array]:
    """Each matrix as small whole numbers, compressed, with a scale for each row."""
    arrays: dict[str, Array] = {}
    for name, weight in weights.items():
        if weight.ndim == 1:
            arrays[f"exact.{name}"] = weight
            continue
        scales = np.abs(weight).max(axis=1, keepdims=True).clip(1e-12) / _LEVELS.get(name, levels)
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = (
            packer.compress(np.rint(weight / scales).astype(np.int8).tobytes()) + packer.flush()
        )
        arrays[f"scales.{name}"], arrays[f"levels.{name}"] = scales, np.frombuffer(packed, np.uint8)
    return arrays

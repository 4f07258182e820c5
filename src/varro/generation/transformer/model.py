"""A generator as it is kept in a model file."""

import zlib
from collections.abc import Mapping
from functools import cache, cached_property
from typing import get_args

import numpy as np

from varro.generation.corpus import Style
from varro.generation.transformer.lexicon import Lexicon
from varro.generation.transformer.shape import Shape
from varro.generation.transformer.tokens import Tokeniser
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Array, Floats

KIND = "generator"
STYLES: tuple[Style, ...] = get_args(Style)
ANONYMOUS = 0  # the author who stands for all
_LEVELS = {"pair.weight": 7}  # on each side of zero; this table is half the model, and forgiving


class Generator:
    def __init__(self, file: ModelFile) -> None:
        self.file = file
        settings = file.manifest.settings
        self.shape = Shape(**settings["shape"])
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


def weight_arrays(weights: Mapping[str, Floats]) -> dict[str, Array]:
    """Each matrix as small whole numbers, compressed, with a scale for each row."""
    arrays: dict[str, Array] = {}
    for name, weight in weights.items():
        if weight.ndim == 1:
            arrays[f"exact.{name}"] = weight
            continue
        scales = np.abs(weight).max(axis=1, keepdims=True).clip(1e-12) / _LEVELS.get(name, 127)
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = (
            packer.compress(np.rint(weight / scales).astype(np.int8).tobytes()) + packer.flush()
        )
        arrays[f"scales.{name}"], arrays[f"levels.{name}"] = scales, np.frombuffer(packed, np.uint8)
    return arrays

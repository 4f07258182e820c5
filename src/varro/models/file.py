"""Every model is one safetensors file, with a JSON manifest in its header."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from varro.errors import VarroError
from varro.support.arrays import Array
from varro.support.atomic import write_atomically

FORMAT_VERSION = 1
MAX_BYTES = 2_000_000_000
MAX_STRINGS = 200_000_000  # bytes in one list, unpacked
Arrays = Mapping[str, Array]

_FAULTS = (
    SafetensorError,
    OSError,
    json.JSONDecodeError,
    KeyError,
    TypeError,
    AttributeError,
    RecursionError,
)


@dataclass(frozen=True)
class Manifest:
    kind: str
    settings: dict[str, Any] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)  # what it was trained on, with credit
    licence: str = ""
    accuracy: dict[str, Any] = field(default_factory=dict)  # as measured on text held out
    format_version: int = FORMAT_VERSION


class _Loaded(dict[str, Array]):
    """The arrays of a file, which may not be those that its kind should have."""

    def __missing__(self, name: str) -> NoReturn:
        raise VarroError(f"The model lacks its array '{name}'. Train it again.")


@dataclass(frozen=True)
class ModelFile:
    name: str
    manifest: Manifest
    arrays: Arrays

    @cached_property
    def checksum(self) -> str:
        digest = hashlib.sha256(json.dumps(asdict(self.manifest), sort_keys=True).encode())
        for name in sorted(self.arrays):
            digest.update(name.encode())
            digest.update(np.ascontiguousarray(self.arrays[name]).data)
        return digest.hexdigest()

    @property
    def identity(self) -> dict[str, str]:
        """What a signature records of the model."""
        return {"name": self.name, "sha256": self.checksum, "licence": self.manifest.licence}


def shipped(name: str) -> Path:
    return Path(__file__).parent / "shipped" / f"{name}.safetensors"


def save_model(path: str | os.PathLike[str], manifest: Manifest, arrays: Arrays) -> None:
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    manifest = Manifest(**json.loads(json.dumps(asdict(manifest))))  # as a reader will see it
    header = {"manifest": asdict(manifest), "sha256": ModelFile("", manifest, arrays).checksum}
    write_atomically(path, save(arrays, {"varro": json.dumps(header)}))


def load_model(path: str | os.PathLike[str], *kinds: str) -> ModelFile:
    """Open a model, which must be of one of ``kinds``."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise VarroError(f"There is no model file {path}. `varro train` makes one.")
    if path.stat().st_size > MAX_BYTES:
        raise VarroError(f"{path} is over the limit of {MAX_BYTES // 10**9} GB for a model.")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})["varro"])
            if header["manifest"]["format_version"] > FORMAT_VERSION:
                raise VarroError(f"{path} was made by a newer Varro. Upgrade to open it.")
            arrays = _Loaded(zip(file.keys(), map(file.get_tensor, file.keys()), strict=True))
        model = ModelFile(path.stem, Manifest(**header["manifest"]), arrays)
        is_sound = model.checksum == header["sha256"]
    except _FAULTS as error:
        raise VarroError(f"{path} is damaged, or is not a Varro model.") from error
    if not is_sound:
        raise VarroError(f"{path} is damaged: its contents do not match its checksum.")
    if model.manifest.kind not in kinds:
        wanted = " or ".join(f"'{kind}'" for kind in kinds)
        raise VarroError(f"{path} is a '{model.manifest.kind}' model; this needs {wanted}.")
    return model


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks, compressed into an array that a model file can hold."""
    return np.frombuffer(zlib.compress("".join(f"{s}\n" for s in strings).encode()), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error, UnicodeError):
        content = unpacker.decompress(packed.tobytes(), MAX_STRINGS)
        if unpacker.eof:
            return content.decode().split("\n")[:-1]
    raise VarroError(
        f"A list of words in the model is damaged, or over the limit of {MAX_STRINGS // 10**6} MB."
    )

"""The model file format, and the models that come with Varro."""

from varro.models.file import (
    Manifest,
    ModelFile,
    load_model,
    pack_strings,
    save_model,
    shipped,
    unpack_strings,
)

__all__ = [
    "Manifest",
    "ModelFile",
    "load_model",
    "pack_strings",
    "save_model",
    "shipped",
    "unpack_strings",
]

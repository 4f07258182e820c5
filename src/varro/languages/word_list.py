"""The Latin and Greek words that Varro knows. ``training/word_list.py`` makes the list."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from varro.models import ModelFile, load_model, shipped, unpack_strings
from varro.support.arrays import Flags
from varro.text.bloom import BloomFilter
from varro.text.runs import word_hashes

PROBES = 6  # so that one unknown word in 64 passes for known

_WITHOUT_MARKS = dict.fromkeys(range(0x300, 0x370))


def entries(forms: Sequence[str]) -> list[str]:
    """Normalised forms as they are listed: without accents and breathings, or a final -que."""
    text = unicodedata.normalize("NFD", "".join(f"{form}\n" for form in forms))
    bare = text if text.isascii() else text.translate(_WITHOUT_MARKS)
    return bare.replace("que\n", "\n").split("\n")[:-1]


def are_known(forms: Sequence[str]) -> Flags:
    return BloomFilter(_model().arrays["known"], PROBES).holds(word_hashes(entries(forms)))


def listed_words(name: str) -> list[str]:
    return unpack_strings(_model().arrays[name])


@cache
def _model() -> ModelFile:
    return load_model(shipped("word-list"), "word list")

"""How unexpected letters are in the language at large: what any author's rare word would cost.

The model is a table of the bits of each letter after each three, without accents or breathings.
"""

import unicodedata
from functools import cache

import numpy as np

from varro.languages import LANGUAGES
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Floats, Ints
from varro.surprisal.characters.letters import Letters
from varro.text import Passage

KIND = "surprise-background"
ORDER = 4
STEPS_A_BIT = 8  # the table holds bytes
ALPHABETS = {name: f" {language.alphabet}" for name, language in LANGUAGES.items()}


@cache
def background_model() -> ModelFile:
    return load_model(shipped(KIND), KIND)


def background_bits(letters: Letters, text: Passage) -> Floats:
    """For each symbol, under the table for the language and form of ``text``."""
    table = background_model().arrays[f"{text.language}-{text.form}"]
    return table.ravel()[table_places(letters, text.language)] / np.float32(STEPS_A_BIT)


def table_places(letters: Letters, language: str) -> Ints:
    """Where each symbol, with those before it, is in a table. Index 0 is any foreign letter."""
    alphabet = ALPHABETS[language]
    bare = (unicodedata.normalize("NFD", letter)[0] for letter in letters.alphabet)
    numbers = np.array([alphabet.find({"ς": "σ", "\n": " "}.get(b, b)) + 1 for b in bare])
    symbols = numbers.astype(np.uint8)[letters.symbols]
    places = np.zeros(len(symbols), np.int32)
    for back in reversed(range(ORDER)):
        places *= len(alphabet) + 1
        places += np.roll(symbols, back)
    return places

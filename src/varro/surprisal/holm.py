"""The model of Pavlopoulos, Sandell, Konstantinidou and Bozzone (2024), quirks included.

A letter's probability is its relative frequency after the letters before it, or one over the
size of the training text's alphabet if it was never seen there. The training text is one string:
padded only at its start, and with no line break at its end.
"""

import re
import unicodedata
from collections import deque

import numpy as np

from varro.greek.spelling import ELISION
from varro.readers import normalise
from varro.surprisal.grams import Grams, Split, count_grams
from varro.surprisal.letters import Floats, Indices, Letters
from varro.text import WORD
from varro.text.words import APOSTROPHES

# Only spaces and punctuation part the paper's words: not an elision mark or a stray circumflex.
# Its Odyssey also has surplus spaces, which count. No reader leaves one, but a passage may hold it.
PRINTED_WORD = re.compile(rf"(?: (?<![^\n] ))?(?:{WORD.pattern}\u1fc0?)++(?: (?= ))*+")
MEAN_WORD_LENGTH = 5

_ACUTE, _GRAVE = "\u0301", "\u0300"
_PLAIN_LETTER = "[ΐά-ώἀ-ᾧᾲ-ᾷῂ-ῇῒ-ῗῢ-ῧῲ-ῷ]"  # lower case, precomposed, and without quantities
_PLAIN_GREEK = re.compile(f" ?{_PLAIN_LETTER}++(?:[{ELISION}\u1fc0]{_PLAIN_LETTER}*+)*+ *")
_FINAL_LUNATE = re.compile("ϲ$")
_ONE_ENCODING = str.maketrans({"ϲ": "σ"} | dict.fromkeys(APOSTROPHES, ELISION))


def spell(word: str) -> str:
    """A word in one encoding but, unlike ``normalise``, with its accents and sigmas as printed."""
    printed = unicodedata.normalize("NFC", word.lower())
    if printed.isalpha() and _PLAIN_GREEK.fullmatch(printed):
        return printed
    printed = _FINAL_LUNATE.sub("ς", printed).translate(_ONE_ENCODING)
    if _PLAIN_GREEK.fullmatch(printed):
        return printed
    # Latin, or Greek with an editor's marks or a loose breathing: normalise, then restore a grave.
    form = normalise(word)
    if word.isascii() or _GRAVE not in unicodedata.normalize("NFD", word):
        return form
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", form).replace(_ACUTE, _GRAVE))


def perplexity(bits_per_char: Floats) -> Floats:
    return 2 ** (MEAN_WORD_LENGTH * bits_per_char)


def letter_bits(letters: Letters, split: Split, order: int) -> Floats:
    """The surprise, in bits, of each symbol, given the ``order - 1`` before it."""
    levels = count_grams(letters, split, order)
    fold = np.repeat(split.fold, letters.line_lengths)
    singles = next(levels)
    alphabet_sizes = _alphabet_sizes(singles, fold)
    grams = deque(levels, maxlen=1).pop() if order > 1 else singles
    count = grams.counts.left[grams.cell_at].astype(float)
    total = grams.per_context(*grams.counts)[grams.cell_at]
    first, last = _ends_of_training(letters, split)

    final_break = letters.line_starts[last + 1] - 1
    gram = grams.gram[grams.cell_at]
    count -= gram == gram[final_break][fold]
    total -= grams.context[gram] == grams.context[gram[final_break]][fold]

    # A padded context was seen just once: where the training text begins.
    padded = np.flatnonzero(letters.columns < order - 1)
    opening = letters.line_starts[first][fold[padded]] + letters.columns[padded]
    count[padded], total[padded] = gram[padded] == gram.take(opening, mode="clip"), 1

    return np.log2(np.where(count > 0, total / count.clip(1), alphabet_sizes[fold]))


def _alphabet_sizes(singles: Grams, fold: Indices) -> Floats:
    seen = singles.counts.whole > 0
    lost = seen[singles.gram] & (singles.counts.left == 0)
    return seen.sum() - np.bincount(fold[singles.example], lost)


def _ends_of_training(letters: Letters, split: Split) -> tuple[Indices, Indices]:
    """For each fold, the first and the last line of its training text."""
    learned = np.flatnonzero(split.learned & (letters.line_lengths > 0))
    folds = np.arange(split.fold[-1] + 1)
    ends = []
    for lines in (learned, learned[::-1]):
        own = split.fold[lines[0]]
        kept = lines[(split.fold[lines] != own) | ~split.withheld[lines]]
        ends.append(np.where(folds == own, kept[0], lines[0]))
    return ends[0], ends[1]

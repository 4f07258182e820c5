"""The model of Pavlopoulos, Sandell, Konstantinidou and Bozzone (2024), quirks included.

A letter's probability is its relative frequency after the letters before it, or one over the
size of the training text's alphabet if it was never seen there. The training text is one string:
padded only at its start, and with no line break at its end.
"""

import re
from collections import deque

import numpy as np

from varro.greek.spelling import unify
from varro.readers import normalise
from varro.surprisal.characters.grams import Grams, Split, count_grams
from varro.surprisal.characters.letters import Floats, Indices, Letters
from varro.text import WORD
from varro.text.words import GREEK_LETTER

# Only spaces and punctuation part the paper's words: not an elision mark or a stray circumflex.
# Its Odyssey also has surplus spaces, which count. No reader leaves one, but a passage may hold it.
PRINTED_WORD = re.compile(rf"(?: (?<![^\n] ))?(?:{WORD.pattern}\u1fc0?)++(?: (?= ))*+")
MEAN_WORD_LENGTH = 5


def spell(word: str) -> str:
    """A word in one encoding but, unlike ``normalise``, with its accents and sigmas as printed."""
    if not GREEK_LETTER.search(word):
        return normalise(word)
    return unify(word) if word.isalpha() else WORD.sub(lambda part: unify(part[0]), word)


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

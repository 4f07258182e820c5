"""The model of Pavlopoulos, Sandell, Konstantinidou and Bozzone (2024), quirks included.

A letter's probability is its relative frequency after the letters before it, or one over the
size of the training text's alphabet if it was never seen there. The training text is one string:
padded only at its start, and with no line break at its end.
"""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from varro.languages.greek.spelling import unify
from varro.readers import normalise
from varro.support.arrays import Floats, Ints
from varro.surprisal.characters.grams import Grams, Split, Text
from varro.surprisal.characters.letters import Letters
from varro.text import WORD, Passage
from varro.text.ragged import numbered, offsets, rows_and_places
from varro.text.words import GREEK_LETTER

# Only spaces and punctuation part the paper's words: not an elision mark or a stray circumflex.
# Its Odyssey also has surplus spaces, which count. No reader leaves one, but a passage may hold it.
_PRINTED_WORD = re.compile(rf"(?: (?<![^\n] ))?(?:{WORD.pattern}\u1fc0?)++(?: (?= ))*+")
MEAN_WORD_LENGTH = 5


def read(passages: Sequence[Passage]) -> Letters:
    """The passages' lines, end to end, in the paper's words."""
    lines = [_PRINTED_WORD.findall(line) for passage in passages for line in passage.lines]
    spellings, spelling_ids = numbered(chain.from_iterable(lines))
    forms, form_ids = numbered(map(_spell, spellings))
    starts = offsets(np.fromiter(map(len, lines), np.int64))
    return Letters(spellings, forms, spelling_ids, form_ids[spelling_ids], starts)


def _spell(word: str) -> str:
    """A word in one encoding but, unlike ``normalise``, with its accents and sigmas as printed."""
    if not GREEK_LETTER.search(word):
        return normalise(word)
    return unify(word) if word.isalpha() else WORD.sub(lambda part: unify(part[0]), word)


def perplexity(bits_per_char: Floats) -> Floats:
    return 2 ** (MEAN_WORD_LENGTH * bits_per_char)


def letter_bits(letters: Letters, split: Split, order: int) -> Floats:
    """The surprise, in bits, of each symbol, given the ``order - 1`` before it."""
    text = Text(letters, split, order)
    fold, grams = split.fold[text.line], text.count_all(order)
    alphabet_sizes = _alphabet_sizes(text.count_all(1))
    count = grams.counts.left[grams.cell_of].astype(float)
    total = grams.per_context(*grams.counts)[grams.cell_of]
    first, last = _ends_of_training(letters, split)

    final_break = letters.line_starts[last + 1] - 1
    gram, context = grams.gram[grams.cell_of], grams.context[grams.cell_of]
    count -= gram == gram[final_break][fold]
    total -= context == context[final_break][fold]

    # A padded context was seen just once: where the training text begins.
    line, column = rows_and_places(letters.line_lengths.clip(max=order - 1))
    padded = letters.line_starts[line] + column
    opening = letters.line_starts[first][fold[padded]] + column
    count[padded], total[padded] = gram[padded] == gram.take(opening, mode="clip"), 1

    return np.log2(np.where(count > 0, total / count.clip(1), alphabet_sizes[fold]))


def _alphabet_sizes(singles: Grams) -> Floats:
    seen = singles.counts.whole > 0
    lost = seen[singles.gram] & (singles.counts.left == 0)
    return seen.sum() - np.bincount(singles.cells.fold, lost)


def _ends_of_training(letters: Letters, split: Split) -> tuple[Ints, Ints]:
    """For each fold, the first and the last line of its training text."""
    learned = np.flatnonzero(split.learned & (letters.line_lengths > 0))
    folds = np.arange(split.fold[-1] + 1)
    ends = []
    for lines in (learned, learned[::-1]):
        own = split.fold[lines[0]]
        kept = lines[(split.fold[lines] != own) | ~split.withheld[lines]]
        ends.append(np.where(folds == own, kept[0], lines[0]))
    return ends[0], ends[1]

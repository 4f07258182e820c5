"""How rare each line's words and letter sequences are, and the surprise that this leaves over."""

import re

import numpy as np
from numpy.typing import NDArray

from varro.surprisal.characters.grams import Split, changes, sort_with_places
from varro.surprisal.characters.letters import (
    Floats,
    Indices,
    Letters,
    starts_of,
    stretches,
    sum_within,
)
from varro.text import Vocabulary

_TERM = re.compile(r"\w\w+")  # scikit-learn's default, which the paper uses
GRAM = 5


def inverse_verse_frequency(letters: Letters) -> tuple[Floats, Floats]:
    """The greatest and the mean, over each line's words, of their smoothed inverse frequency."""
    terms = Vocabulary(str)
    per_form = [
        [form] if form.isalpha() and form[1:] else _TERM.findall(form) for form in letters.forms
    ]
    term_ids = terms.encode([term for found in per_form for term in found]).astype(np.int64)
    counts = np.fromiter(map(len, per_form), np.int64, len(per_form))
    per_word = counts[letters.form_ids]
    term = term_ids[stretches(starts_of(counts)[letters.form_ids], per_word)]
    line = np.repeat(letters.line_of_word, per_word)
    pairs = np.sort(term * len(letters) + line)
    verses = np.bincount(pairs[changes(pairs)] // len(letters))
    idf = (np.log((1 + np.count_nonzero(letters.words_per_line)) / (1 + verses)) + 1)[term]
    greatest = np.full(len(letters), np.nan)
    np.fmax.at(greatest, line, idf)
    terms_per_line = np.bincount(line, minlength=len(letters))
    return greatest, np.bincount(line, idf, len(letters)) / np.where(
        terms_per_line, terms_per_line, np.nan
    )


def gram_frequencies(letters: Letters) -> tuple[Floats, Floats]:
    """The least and the median, over each line's 5-grams, of their count in all the lines."""
    symbols, alphabet = letters.symbols, len(letters.alphabet)
    ends = np.flatnonzero((letters.columns >= GRAM - 1) & (symbols > 0))
    keys = np.zeros_like(ends)
    for back in range(GRAM):
        keys = keys * alphabet + symbols[ends - back]
    _, gram, counts = np.unique(keys, return_inverse=True, return_counts=True)
    per_line = (letters.line_lengths - GRAM).clip(0)
    line = np.repeat(np.arange(len(letters)), per_line)
    ranked = np.append(np.sort(line << 32 | counts[gram]) & 0xFFFFFFFF, np.nan)
    first = np.where(per_line > 0, starts_of(per_line)[:-1], -1)
    return ranked[first], (
        ranked[first + (per_line - 1).clip(0) // 2] + ranked[first + per_line // 2]
    ) / 2


def proper_names(letters: Letters) -> NDArray[np.bool_]:
    """Whether each word is one that the edition always capitalises, and not just to open a line."""
    capital = np.array([word != word.lower() and not word.isupper() for word in letters.spellings])
    capital, form = capital[letters.spelling_ids], letters.form_ids
    opens = changes(letters.line_of_word)
    name = np.bincount(form[~capital], minlength=len(letters.forms)) == 0
    if capital[opens].mean() > 0.5:
        name &= np.bincount(form[~opens], minlength=len(letters.forms)) > 0
    return name[form]


def occurrences_elsewhere(letters: Letters, split: Split) -> Indices:
    """How often each word occurs in the training text of its fold."""
    form, line = letters.form_ids, letters.line_of_word
    keys, places = sort_with_places(form)
    cell = np.empty_like(places)
    cell[places] = np.cumsum(changes(keys) | changes(split.fold[line[places]])) - 1
    learned = np.bincount(form[split.learned[line]], minlength=len(letters.forms))
    return learned[form] - np.bincount(cell[split.withheld[line]], minlength=len(cell))[cell]


def beyond_rarity(
    letters: Letters,
    bits_per_char: Floats,
    ivf: tuple[Floats, Floats],
    names: NDArray[np.bool_],
    elsewhere: Indices,
    usual: NDArray[np.bool_],
) -> Floats:
    """Each line's bits, less those that its rare words and names predict in the ``usual`` lines."""
    traits = [names, elsewhere == 0, names & (elsewhere == 0), np.log1p(elsewhere)]
    lengths = letters.line_lengths.clip(1)
    shares = [sum_within(t * letters.word_lengths, letters.word_starts) / lengths for t in traits]
    predictors = np.nan_to_num(np.column_stack([np.ones(len(letters)), *ivf, *shares]))
    usual = usual & (letters.line_lengths > 0)
    weight = np.sqrt(lengths[usual])  # a short sentence's mean is less sure
    fit = np.linalg.lstsq(predictors[usual] * weight[:, None], bits_per_char[usual] * weight)[0]
    return bits_per_char - predictors @ fit

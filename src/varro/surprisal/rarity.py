"""How rare each line's words and letter sequences are, and the surprise that this leaves over."""

import re
from itertools import chain

import numpy as np

from varro.support.arrays import Flags, Floats, Ints
from varro.surprisal.characters.grams import Split
from varro.surprisal.characters.letters import Letters
from varro.text.ragged import changes, numbered, offsets, row_totals, sort_with_places, stretches

_TERM = re.compile(r"\w\w+")  # scikit-learn's default, which the paper uses
GRAM = 5


def inverse_verse_frequency(letters: Letters) -> tuple[Floats, Floats]:
    """The greatest and the mean, over each line's words, of their smoothed inverse frequency."""
    per_form = [
        (form,) if form.isalpha() and form[1:] else _TERM.findall(form) for form in letters.forms
    ]
    _, term_ids = numbered(chain.from_iterable(per_form))
    counts = np.fromiter(map(len, per_form), np.int64, len(per_form))
    per_word = counts[letters.form_ids]
    term = term_ids[stretches(offsets(counts)[letters.form_ids], per_word)]
    line = np.repeat(letters.line_of_word, per_word)
    pairs = np.sort(term * len(letters) + line)
    verses = np.bincount(pairs[changes(pairs)] // len(letters))
    idf = (np.log((1 + np.count_nonzero(letters.words_per_line)) / (1 + verses)) + 1)[term]
    greatest = np.full(len(letters), np.nan)
    np.fmax.at(greatest, line, idf)
    terms = np.bincount(line, minlength=len(letters))
    return greatest, np.bincount(line, idf, len(letters)) / np.where(terms, terms, np.nan)


def gram_frequencies(letters: Letters) -> tuple[Floats, Floats]:
    """The least and the median, over each line's 5-grams, of their count in all the lines."""
    symbols, per_line = letters.symbols, (letters.line_lengths - GRAM).clip(0)
    keys = np.zeros(max(len(symbols) - GRAM + 1, 0), np.int64)
    for place in range(GRAM):
        keys *= len(letters.alphabet)
        keys += symbols[place : place + len(keys)]
    spans = np.column_stack([per_line, letters.line_lengths - per_line]).ravel()
    within = np.repeat(np.tile([True, False], len(letters)), spans)  # where a line's grams start
    keys, places = sort_with_places(keys[within[: len(keys)]])
    counts = np.diff(np.flatnonzero(changes(keys)), append=len(keys))
    ranked = np.zeros(len(keys) + 1, np.int64)  # each line's counts in order, and one to spare
    ranked[places] = np.repeat(counts, counts)
    ranked[:-1] |= np.repeat(np.arange(len(letters)) << 32, per_line)
    ranked[:-1].sort()
    least, lower, upper = (
        np.where(per_line > 0, ranked[offsets(per_line)[:-1] + rank] & 0xFFFFFFFF, np.nan)
        for rank in (0, (per_line - 1).clip(0) // 2, per_line // 2)
    )
    return least, (lower + upper) / 2


def proper_names(letters: Letters) -> Flags:
    """Whether each word is one that the edition always capitalises, and not just to open a line."""
    capital = np.array([word != word.lower() and not word.isupper() for word in letters.spellings])
    capital, form = capital[letters.spelling_ids], letters.form_ids
    opens = changes(letters.line_of_word)
    name = np.bincount(form[~capital], minlength=len(letters.forms)) == 0
    if capital[opens].mean() > 0.5:
        name &= np.bincount(form[~opens], minlength=len(letters.forms)) > 0
    return name[form]


def occurrences_elsewhere(letters: Letters, split: Split) -> Ints:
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
    names: Flags,
    elsewhere: Ints,
    usual: Flags,
) -> Floats:
    """Each line's bits, less those that its rare words and names predict in the ``usual`` lines."""
    traits = [names, elsewhere == 0, names & (elsewhere == 0), np.log1p(elsewhere)]
    lengths = letters.line_lengths.clip(1)
    shares = [row_totals(t * letters.word_lengths, letters.word_starts) / lengths for t in traits]
    predictors = np.nan_to_num(np.column_stack([np.ones(len(letters)), *ivf, *shares]))
    usual = usual & (letters.line_lengths > 0)
    weight = np.sqrt(lengths[usual])  # a short sentence's mean is less sure
    fit = np.linalg.lstsq(predictors[usual] * weight[:, None], bits_per_char[usual] * weight)[0]
    return bits_per_char - predictors @ fit

import math
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.feature_extraction.text import TfidfVectorizer

from varro.readers import parse
from varro.surprisal import CharacterModel, rarity, statistics
from varro.surprisal.characters import grams, kneser_ney
from varro.surprisal.characters.grams import Split
from varro.surprisal.runs import SIGNIFICANCE, find_runs

line = st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=4).map(" ".join)
books = st.lists(st.lists(line, min_size=1, max_size=4), min_size=2, max_size=4)
ARMA = parse("arma virumque cano")


def passage(lines):
    ids, starts = ARMA.work.vocabulary.encode_lines(lines)
    work = replace(ARMA.work, lines=lines, word_ids=ids, line_starts=starts)
    return replace(ARMA, work=work, stop=len(lines))


def recipe(training, verse, order):
    """The paper's model, in its own terms."""
    text, pad = "\n".join(training), "~" * (order - 1)
    counts = Counter((pad + text)[i : i + order] for i in range(len(text)))
    contexts = Counter(gram[:-1] for gram in counts.elements())
    scored = [f"{pad}{verse}\n"[i : i + order] for i in range(len(verse) + 1)]
    odds = [contexts[g[:-1]] / counts[g] if counts[g] else len(set(text)) for g in scored]
    return np.mean(np.log2(odds))


@given(books.map(lambda found: [[*book, "a b"] for book in found]), st.integers(1, 6))
def test_holm_is_the_papers_recipe(books, order):
    scores = CharacterModel("holm", order).score([passage(book) for book in books])
    for number, book in enumerate(books):
        others = [verse for other in books[:number] + books[number + 1 :] for verse in other]
        assert scores[number] == pytest.approx([recipe(others, verse, order) for verse in book])


@given(books, st.integers(1, 9))
def test_subtracting_a_book_is_the_same_as_training_without_it(books, order):
    model, (first, *others) = CharacterModel(order=order), map(passage, books)
    assert model.score([first, *others])[0] == pytest.approx(model.score(others, [first])[-1])


@given(books, line, st.integers(1, 9))
def test_the_probabilities_of_the_next_letter_sum_to_one(books, opening, order):
    training = [verse for book in books for verse in book]
    tries = [opening + ending for ending in ("a", "b", "c", " a", "")]
    model = CharacterModel(order=order)
    letters = model.read([passage(training + tries)])
    tried = np.arange(len(letters)) >= len(training)
    bits = model.letter_bits(letters, Split.leaving_out(tried.astype(int), ~tried))
    assert sum(2 ** -bits[letters.line_starts[:-1][tried] + len(opening)]) == pytest.approx(1)


@given(books, st.sampled_from(["kneser-ney", "holm"]), st.integers(1, 9), st.integers(3, 20))
def test_counting_in_parts_changes_nothing(books, method, order, part):
    model, passages = CharacterModel(method, order), [passage([*book, "a b"]) for book in books]
    with patch.object(grams, "PART", part), patch.object(kneser_ney, "PART", part):
        in_parts = model.score(passages)
    assert np.hstack(in_parts) == pytest.approx(np.hstack(model.score(passages)))


@given(books)
def test_ivf_is_scikit_learns(books):
    lines = [f"{verse} ab" for book in books for verse in book]
    vectorizer = TfidfVectorizer().fit(lines)
    expected = ((vectorizer.transform(lines).toarray() > 0) * vectorizer.idf_).max(1)
    greatest, _ = rarity.inverse_verse_frequency(CharacterModel().read([passage(lines)]))
    assert greatest == pytest.approx(expected)


def test_gram_frequencies():
    letters = CharacterModel().read([passage(["abcdef", "ab", "abcde", "* * *"])])
    expected = [[1, math.nan, 2, math.nan], [1.5, math.nan, 2, math.nan]]
    np.testing.assert_equal(np.array(rarity.gram_frequencies(letters)), expected)


def test_a_capital_that_only_opens_a_verse_makes_no_name():
    letters = CharacterModel().read([passage(["Arma cano Troiae", "Troiae primus", "Litora"])])
    assert rarity.proper_names(letters).tolist() == [False, False, True, True, False, False]


def test_the_statistics_are_scipys():
    x, y = np.random.default_rng(0).integers(9, size=(2, 50)).astype(float)
    assert statistics.spearman(x, y) == pytest.approx(stats.spearmanr(x, y)[0])
    expected = stats.chi2_contingency([[511, 15172], [272, 11835]])[:2]
    assert statistics.compare_shares((511, 15683), (272, 12107)) == pytest.approx(expected)


def test_independent_lines_seldom_make_a_significant_run():
    random, book = np.random.default_rng(0), np.repeat(np.arange(5), 400)
    texts = (find_runs(random.gamma(4, size=len(book)), book) for _ in range(400))
    assert np.mean([any(run.p_text < SIGNIFICANCE for run in runs) for runs in texts]) <= 0.05


def test_equal_scores_make_no_run():
    assert find_runs(np.ones(500), np.zeros(500, int)) == []


def test_a_long_run_does_not_hide_itself_by_widening_the_spread():
    scores = np.random.default_rng(0).normal(size=700)
    scores[300:380] += 3
    (run,) = (run for run in find_runs(scores, np.zeros(700, int)) if run.stands_out)
    assert abs(run.start - 300) < 3 and abs(run.stop - 380) < 3

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.borrowing import RunTable, table
from varro.borrowing.citations import Citations, pack_citations
from varro.readers import parse
from varro.text.runs import bag_hashes, line_hashes, run_hashes, word_hashes


def random_words(count, seed=0):
    return np.random.default_rng(seed).integers(2**64, size=count, dtype=np.uint64)


def rows(found):
    return sorted(zip(*(column.tolist() for column in found[:4]), strict=True))


def plain_scan(text, works, shortest):
    for number, work in enumerate(works):
        for start, place in np.ndindex(len(text), len(work)):
            if not (start and place and text[start - 1] == work[place - 1]):
                pairs = zip(text[start:], work[place:], strict=False)
                length = [*(a == b for a, b in pairs), False].index(False)
                if length >= shortest:
                    yield start, length, number, place


def test_the_hashes_that_saved_models_hold_never_change():
    assert run_hashes(word_hashes(["arma", "uirumque", "cano"]), 3).tolist() == [
        8762455483293219314
    ]


def test_only_line_hashes_heed_the_order_of_words():
    words, starts = word_hashes("abccbaabc"), np.array([0, 3, 6, 9])
    first, reversed_, again = line_hashes(words, starts)
    assert first == again != reversed_
    assert len(set(bag_hashes(words, starts))) == 1


few_words = st.lists(st.sampled_from("abc"), max_size=25)


@given(few_words, st.lists(few_words, max_size=3), st.integers(2, 4), st.sampled_from([0, 99]))
def test_an_exact_table_agrees_with_a_plain_scan(text, works, shortest, long_text):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"_LONG_TEXT": long_text, "_BATCH": 7, "_MOST_PLACES": 99}.items():
            patch.setattr(table, name, value)
        found = RunTable.exact(list(map(word_hashes, works)), shortest).matches(word_hashes(text))
    assert rows(found) == sorted(plain_scan(text, works, shortest))


@pytest.mark.parametrize("words_per_cell", [1, 2, 3, 5])
def test_a_compact_table_finds_its_shortest_run_wherever_it_lies(words_per_cell):
    works = [random_words(41, 1), random_words(37, 2)]
    compact = RunTable.compact(works, words_per_cell)
    for number, work in enumerate(works):
        for place in range(len(work) - compact.shortest + 1):
            found = compact.matches(work[place : place + compact.shortest])
            assert rows(found) == [(0, compact.shortest, number, place)]
    assert rows(compact.matches(np.concatenate(works))) == [(0, 41, 0, 0), (41, 37, 1, 0)]
    assert not rows(compact.matches(random_words(5000, 3)))


@pytest.mark.parametrize("words_per_cell", [1, 2, 3])
def test_every_run_of_five_is_held(words_per_cell):
    work, other = random_words(100), random_words(100, 1)
    compact = RunTable.compact([work], words_per_cell)
    assert all(compact.may_hold(work[start : start + 5]) for start in range(96))
    assert not any(compact.may_hold(other[start : start + 5]) for start in range(96))


def test_one_word_over_and_over_takes_no_more_than_its_length():
    words = word_hashes(["a"]).repeat(20_000)
    assert RunTable.exact([words], 3).matches(words).length.max() >= 16


@given(st.lists(st.from_regex(r"(pr\.|1\.)?[019]{1,2}a?", fullmatch=True), min_size=1))
def test_every_citation_comes_back(refs):
    passage = parse("arma cano\n" * len(refs), language="latin", form="verse")
    passage = replace(passage, work=replace(passage.work, refs=refs))
    citations = Citations(pack_citations(passage))
    words = range(len(passage.word_ids))
    assert list(map(citations.of_word, words)) == [refs[line] for line in passage.line_of_word]

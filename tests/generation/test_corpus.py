import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.generation.alphabet import LETTERS, UNIT, plain_line, plain_text
from varro.generation.corpus import read_corpus, statistics, without_duplicates
from varro.generation.transformer.lexicon import ROOT, Lexicon, LexiconWord, lexicon_arrays
from varro.generation.transformer.model import shipped_generator
from varro.readers import load, parse
from varro.text.bloom import BloomFilter
from varro.text.runs import word_hashes

WORD_LISTS = st.lists(st.text(LETTERS, min_size=1, max_size=8), min_size=1, unique=True)


def test_the_plain_alphabet_keeps_lines_and_marks():
    lines = ["“Jūvenis VENIT,” Cæsar — λόγος (ait) ; 12 ...", "* * *", "ite!"]
    assert plain_text(lines) == "iuuenis uenit, caesar ait;\nite!\n"


@given(st.text())
def test_tokens_spell_the_plain_text(text):
    tokeniser, plain = shipped_generator().tokeniser, plain_line(text)
    spelt = "".join(tokeniser.pieces[token] for token in tokeniser.encode(plain))
    assert UNIT.findall(spelt) == UNIT.findall(plain)
    assert plain_line(plain) == plain


@given(WORD_LISTS)
def test_the_tree_holds_exactly_its_words(words):
    tokeniser = shipped_generator().tokeniser
    lexicon = Lexicon(lexicon_arrays({word: LexiconWord(word, False) for word in words}, tokeniser))

    def leaves(node, tokens):
        if (word := lexicon.word_at(node)) is not None:
            yield lexicon.spellings[word], tokens
        for child in lexicon.children(node):
            yield from leaves(child, (*tokens, lexicon.token[child]))

    assert dict(leaves(ROOT, ())) == {word: tokeniser[word] for word in words} == lexicon.tokens()


def test_the_shipped_words_are_their_spellings_in_the_plain_alphabet():
    lexicon = shipped_generator().lexicon
    assert len(lexicon.words) == len(lexicon.spellings)
    assert lexicon.words[::7] == list(map(plain_line, lexicon.spellings[::7]))


def test_a_bloom_filter_forgets_nothing_and_errs_as_often_as_it_says():
    given_, others = np.split(word_hashes(list(map(str, range(40_000)))), 2)
    bloom = BloomFilter.of(given_, probes=4)
    assert bloom.holds(given_).all()
    assert bloom.holds(others).mean() == pytest.approx(1 / 16, abs=0.01)


def test_another_edition_is_a_duplicate_whatever_its_name(primer):
    text = primer.read_text()
    edition = parse(text.upper().replace("U", "V").replace("CRAS", "HERI").replace(".", ";"))
    new = parse("Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae.")
    first, second, third = without_duplicates([load(primer), edition, new])
    assert (len(first), second, third) == (30, [], list(new.lines))


def test_a_users_corpus_has_authors_statistics_and_a_held_out_tenth(primer):
    split = read_corpus([primer, primer], None)
    assert split.authors == {"Orbilius": ["prose"]}
    assert statistics([*split.training, *split.validation]).columns["words"] == (1800,)
    assert statistics(split.validation).columns["words"][0] == pytest.approx(180, abs=5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gallia est omnis divisa in partes tres.", "only 7 words"),
        ("μῆνιν ἄειδε θεὰ", "Latin only"),
    ],
)
def test_unfit_texts_are_refused(write, text, message):
    with pytest.raises(VarroError, match=message):
        read_corpus([write(text)], "Anon")

import pytest

from varro.borrowing import SourceIndex, SourceWork, find_borrowings
from varro.readers import parse

AENEID = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
litora, multum ille et terris iactatus et alto
vi superum saevae memorem Iunonis ob iram;
multa quoque et bello passus, dum conderet urbem,
inferretque deos Latio, genus unde Latinum,
Albanique patres, atque altae moenia Romae."""
CENTO = """Inferretque deos Latio, Laviniaque venit,
saevae memorem Iunonis, dum conderet urbem,
nauta videt silvas et magno murmure cantat."""
VERGIL = SourceWork("vergil/aeneid", "Vergil", "Aeneid", -29)
PUPIL = SourceWork("pupil/cento", "Pupil", "Cento", 400)


def verse(text):
    return parse(text, language="latin", form="verse")


def quoted(found, passage):
    return [(" ".join(passage.spellings[s.start : s.stop]), s.citation) for s in found.stretches]


@pytest.fixture(scope="module")
def index():
    return SourceIndex.of([(PUPIL, verse(CENTO)), (VERGIL, verse(AENEID))])


def test_a_cento_is_itself_and_borrows_its_half_lines(index):
    found = find_borrowings(cento := verse(CENTO), index)
    assert [copy.source for copy in found.identified] == [PUPIL]
    assert quoted(found, cento) == [
        ("Inferretque deos Latio", "Vergil, Aeneid 6"),
        ("Laviniaque venit", "Vergil, Aeneid 2"),
        ("saevae memorem Iunonis", "Vergil, Aeneid 4"),
        ("dum conderet urbem", "Vergil, Aeneid 5"),
    ]
    assert found.borrowed.tolist() == [True] * 11 + [False] * 7


def test_a_poet_does_not_borrow_from_his_imitator_or_himself(index):
    found = find_borrowings(verse(AENEID.replace("superum", "divum")), index)
    assert [(copy.start, copy.stop, copy.source) for copy in found.identified] == [(0, 48, VERGIL)]
    assert not found.stretches


def test_a_quotation_is_no_copy_and_is_cited_from_its_first_author(index):
    text = verse("Puella bona rosam amat, inferretque deos Latio, nec plura locutus.")
    found = find_borrowings(text, index)
    assert ([s.source for s in found.stretches], found.identified) == ([VERGIL], [])
    for ignore in ("Vergil", ["vergil/aeneid"]):
        assert find_borrowings(text, index, ignore=ignore).stretches[0].source == PUPIL
    assert not find_borrowings(text, index, year=-100).stretches
    assert not find_borrowings(text, index, author="Vergil", year=0).stretches


def test_a_known_work_does_not_borrow_from_itself_under_another_name(index):
    found = find_borrowings(verse(AENEID), index, author="Pseudo-Homer")
    assert found.identified
    assert VERGIL not in [stretch.source for stretch in found.stretches]


def test_works_without_dates_borrow_from_each_other():
    texts = [(PUPIL, verse(CENTO)), (VERGIL, verse(AENEID))]
    undated = SourceIndex.of((work._replace(year=None), text) for work, text in texts)
    assert all(find_borrowings(text, undated).share for _, text in texts)


def test_little_words_and_formulas_are_no_ones(index):
    assert not find_borrowings(verse("nauta qui primus ab urbe venit"), index).stretches
    formula = verse("".join(f"{name} dum conderet urbem\n" for name in "abcdefg"))
    assert not find_borrowings(verse(CENTO), SourceIndex.of([(VERGIL, formula)])).stretches


def test_nothing_is_found_in_one_word_or_an_empty_index(index):
    assert find_borrowings(verse("arma"), index).share == 0
    assert find_borrowings(verse(AENEID)[:0], index).share == 0
    assert find_borrowings(verse(AENEID), SourceIndex.of([])).share == 0

import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.text.citations import locate

REFS = ["1.1", "1.2", "2.1", "2.2", "2.5", "2.3", "2.3a", "2.W 1", "3.1", "3.10-14", "10.1"]


@pytest.mark.parametrize(
    ("citation", "first", "last"),
    [
        ("1", "1.1", "1.2"),
        ("1-3", "1.1", "3.10-14"),
        ("2.1-2", "2.1", "2.2"),
        ("2.1 – 2.2", "2.1", "2.2"),
        ("2,1-2", "2.1", "2.2"),
        ("2:2-3:1", "2.2", "3.1"),
        ("II.1-2", "2.1", "2.2"),
        ("1-2.1", "1.1", "2.1"),
        ("2.3a", "2.3a", "2.3a"),
        ("2.w1", "2.W 1", "2.W 1"),
        ("2.W 1-1", "2.W 1", "2.W 1"),
        ("2.3-5", "2.5", "2.3a"),
        ("2.5-3", "2.5", "2.3"),
        ("3.10-14", "3.10-14", "3.10-14"),
        ("All", "1.1", "10.1"),
        ("book 2", "2.1", "2.W 1"),
        ("Books I-II", "1.1", "2.W 1"),
        ("book 2, lines 1-2", "2.1", "2.2"),
        ("Aen. 2.1-2", "2.1", "2.2"),
        ("aen.2.1", "2.1", "2.1"),
        ("Verg. Aen. II.1-2", "2.1", "2.2"),
        ("Ex Ponto 1.2", "1.2", "1.2"),
    ],
)
def test_citations(citation, first, last):
    found = REFS[locate(REFS, citation)]
    assert (found[0], found[-1]) == (first, last)


@pytest.mark.parametrize(
    ("citation", "message"),
    [
        ("2.2-1", "backwards"),
        ("3-1", "backwards"),
        ("4", "no 4: the text runs from 1.1 to 10.1"),
        ("1.1-9", "no 1.9: 1 runs from 1.1 to 1.2"),
        ("", "no citation"),
        ("2-", "no citation"),
        ("lines 1-2", "with their book"),
        ("xx.2", "no xx.2"),
        ("XX. 2", "no xx.2"),
        ("First 2", "no first2"),
        ("p. 2", "no p.2"),
        ("book", "no citation"),
    ],
)
def test_bad_citations(citation, message):
    with pytest.raises(VarroError, match=message):
        locate(REFS, citation)


@pytest.mark.parametrize(
    ("refs", "citation", "found"),
    [
        ("1.327a 1.327b 1.327c 1.328a", "1.327a-b", "1.327a 1.327b"),
        ("1.327a 1.327b 1.328a 1.328b", "1.327b-8a", "1.327b 1.328a"),
        ("genesis.1.1 exodus.1.1 exodus.1.2", "Ex. 1.2", "exodus.1.2"),
        ("aeneid.1.1 georgics.1.1", "Verg. Georg. 1", "georgics.1.1"),
        ("1 2 3", "ll. 2-3", "2 3"),
    ],
)
def test_abbreviations(refs, citation, found):
    assert refs.split()[locate(refs.split(), citation)] == found.split()


@pytest.mark.parametrize("citation", ["book 2", "Praef. 2"])
def test_a_word_is_not_dropped_where_that_would_give_other_lines(citation):
    with pytest.raises(VarroError):
        locate(["pr.1", "1", "2"], citation)


@given(st.integers(1, 250), st.integers(0, 49))
def test_a_range_may_leave_out_the_digits_that_its_ends_share(first, more):
    refs, last = [f"2.{line}" for line in range(1, 300)], str(first + more)
    while (
        len(last) > 1
        and str(first).zfill(3)[: 4 - len(last)] == str(first + more).zfill(3)[: 4 - len(last)]
    ):
        last = last[1:]
    assert locate(refs, f"2.{first}-{last}") == slice(first - 1, first + more)

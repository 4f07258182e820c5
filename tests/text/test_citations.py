import pytest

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
    ],
)
def test_bad_citations(citation, message):
    with pytest.raises(VarroError, match=message):
        locate(REFS, citation)

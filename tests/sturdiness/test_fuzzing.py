"""Whatever is given to a reader or as a citation is understood consistently, or refused."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from varro import VarroError
from varro.readers import parse
from varro.readers.formats import read_content

COMMON = ["arma ", "Cano", "λόγος ", "δ’", "\u0313", "\n", " ", "1", "5", "0", "²", "٣", "I", ". "]
PIECES = {
    "text": [
        "\n\n",
        "-\n",
        "* * *",
        "LIBER ",
        ":",
        "[",
        "]",
        " / ",
        "the of ",
        " M: ",
        "<br>",
        "\t",
    ],
    "table": ["ref", "text", ",", ";", "\t", '"', "\n1,"],
    "tess": ["\n<v. a. 1.", "\n<", ">", "> ", ".", "a", "- "],
    "conllu": ["\n1\t", "\n2\t", "\n1-2\t", "\t_", "\n\n", "# sent_id = ", "SpaceAfter=No"],
}
TAGS = [
    *('l n="5"', "l", 'l part="F"', "p", 'div n="1"', 'div type="commentary"', "del", "gap"),
    *("choice", "sic", "app", "lem", "note", 'lb n="2"', 'lb break="no"', "foreign"),
    *('milestone unit="section" n="1"', "line", "word", 'division title="1"'),
]


def strings(pieces):
    return st.lists(st.sampled_from([*COMMON, *pieces]), max_size=30).map("".join)


def elements(children):
    return st.builds(
        lambda tag, inside: f"<{tag}>{''.join(inside)}</{tag.split()[0]}>",
        st.sampled_from(TAGS),
        st.lists(children, max_size=4),
    )


def assert_consistent(text, input_format):
    try:
        passage = parse(text, input_format=input_format, language="latin")
    except VarroError:
        return
    assert len(passage.spellings) == len(passage.word_ids) == passage.sentence_starts[-1]
    assert len(passage.refs) == len(passage.lines) == len(passage.line_starts) - 1
    assert all(len(passage.select(ref)) for ref in passage.refs)


@pytest.mark.parametrize("input_format", PIECES)
@given(data=st.data())
@settings(max_examples=150)
def test_rows(input_format, data):
    assert_consistent(data.draw(strings(PIECES[input_format])), input_format)


@pytest.mark.parametrize("input_format", ["tei", "pedecerto"])
@given(st.recursive(st.sampled_from(COMMON), elements, max_leaves=12))
def test_xml(input_format, body):
    assert_consistent(f"<TEI><text><l>arma</l>{body}</text></TEI>", input_format)


def test_a_line_numbered_zero():
    assert parse("arma virumque cano 0").lines == ["arma virumque cano"]


def document():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<document><p><t>arma cano</t></p></document>")
    return stream.getvalue()


@given(st.integers(-len(document()), -1), st.integers(0, 255))
@example(-3, 100)  # the directory is said to lie beyond the file
@settings(max_examples=300)
def test_a_document_with_one_bad_byte(place, byte):
    content = bytearray(document())
    content[place] = byte
    with suppress(VarroError):
        parsed = read_content(bytes(content), "a.docx", {"input_format": "docx"})
        assert parsed.lines == ["arma cano"]


REFS = ["pr.1", "1.1", "1.2", "1.5", "1.3", "1.3a", "1.O 1", "2.1", "2.1175-9", "2(2).1"]


@given(strings([*REFS, *"-–.,:", "a", "O ", "IV", "9" * 5000]))
@settings(max_examples=300)
def test_citations(citation):
    text = parse("\n".join(f"<verg. aen. {ref}> arma virumque" for ref in REFS))
    with suppress(VarroError):
        assert len(text.select(citation)) > 0

"""Nothing is lost, much that is set aside is warned of, and the user has the last word."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import varro
from benchmarks.reading.conservation import letters_lost, letters_lost_from
from tests.readers.test_copied import PAGES
from tests.readers.test_formats import tei
from tests.readers.test_misread_kinds import INPUTS
from tests.readers.test_plain import AENEID, CAESAR, numbered
from varro import VarroError
from varro.readers import file_rows, load, parse, text_files, unknown_share, unknown_words

ROWS = [
    *dict.fromkeys(row for name, page in PAGES.items() for row in page if "{{" not in row),
    *CAESAR,
    *(f"{marker} {CAESAR[0]}" for marker in ("[2]", "IV.", "CAP. II.", "5.1.ext.1", "Dig. 1.2.3")),
    *("", "", "", "SOS. quid ais?", "MERC. abi. SOS. nolo.", "        ab oris", "in-", "3a cano"),
    *("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "Verg. Aen. 5 arma cano", "arma cano O 1", "# Proem"),
]
TAGS = {
    "tei": [
        *(
            "l",
            'l n="2"',
            'l part="F"',
            "p",
            'div n="1"',
            "div",
            'div type="edition"',
            "del",
            "gap",
        ),
        *('div type="translation"', "choice", "sic", "expan", "abbr", "app", "lem", "rdg", "note"),
        *('lb n="2"', 'pb break="no"', 'foreign xml:lang="de"', "w", "item", "front", "head"),
    ],
    "html": ["p", "div", "br", "h2", "nav", "main", "sup", "table", "tr", "td", "pre", "b hidden"],
}


@pytest.mark.parametrize("form", [None, "verse", "prose"])
@given(st.lists(st.sampled_from(ROWS), max_size=14).map("\n".join))
@settings(max_examples=100)
def test_every_word_of_a_page_is_in_the_text_or_set_aside(form, page):
    with suppress(VarroError):
        work = parse(page, input_format="text", language="latin", form=form).work
        assert letters_lost(page.replace("poem>", ">"), work) == 0


def trees(tags):
    def elements(children):
        return st.builds(
            lambda tag, inside: f"<{tag}>{''.join(inside)}</{tag.split()[0]}>",
            st.sampled_from(tags),
            st.lists(children, max_size=4),
        )

    leaves = st.sampled_from(["arma ", "vi", "rum-\n", " cano Troiae qui ", " 5", "IV. "])
    return st.lists(st.recursive(leaves, elements, max_leaves=6), max_size=4).map("".join)


@pytest.mark.parametrize("input_format", TAGS)
@given(data=st.data())
def test_every_word_of_marked_up_text_is_too(input_format, data):
    text = f"<body><p>ab oris</p>{data.draw(trees(TAGS[input_format]))}</body>"
    with suppress(VarroError):
        work = parse(text, input_format=input_format, language="latin").work
        assert letters_lost(text, work) == 0


@pytest.mark.parametrize(
    "name", ["latin-library-all", "camena", "perseus-greek-all", "tesserae-latin-more"]
)
def test_no_word_of_a_collection_is_lost(data, name):
    """Of a sample: benchmarks.product.sweep takes every file."""
    files = [file for file in text_files(data / name) if 5000 < file.stat().st_size < 100_000]
    for file in files[:: len(files) // 4]:
        assert letters_lost_from(file, load(file).work) == 0, file


@pytest.mark.parametrize("command", ["read", "scan", "attribute", "features", "analyse"])
def test_every_report_warns_of_much_that_was_set_aside(command):
    report = getattr(varro, command)(INPUTS / "facing-latin.txt")
    assert sum("was set aside (translation)" in warning for warning in report.warnings) == 1


def test_a_title_or_an_editions_notes_are_not_much():
    assert not parse("\n".join(["P. VERGILI MARONIS AENEIDOS", *AENEID])).work.warnings
    assert not parse(tei(f"<p>{' '.join(CAESAR)}<note>{CAESAR[0]}</note></p>")).work.warnings


def test_unknown_words():
    damaged = parse(" ".join(CAESAR).replace("m", "rn").replace("li", "h"))
    assert "ornnis" in unknown_words(damaged)
    assert unknown_share(parse(" ".join(CAESAR))) < 0.02 < 0.2 < unknown_share(damaged)
    assert "unknown to Varro" in damaged.work.warnings[0]


def test_a_dropped_title_renumbers_the_verses_and_keeps_its_row():
    page = "\n".join(["AENEIS", "haec legite et memores animo servate", *AENEID])
    passage = parse(page, drop="2")
    assert (passage.lines, passage.refs[0]) == (AENEID, "1")
    assert passage.words == parse("\n".join(AENEID)).words
    assert [row[:3] for row in file_rows(passage.work)[:3]] == [
        (1, "title", ""),
        (2, "dropped", ""),
        (3, "", "1"),
    ]


def test_printed_numbers_stay():
    page = f"AENEIS\n{numbered('{line} {n}')}"
    assert parse(page, drop="4").refs[:4] == ["1", "2", "4", "5"]
    assert parse(page, restore="title").refs[4:7] == ["4a", "5", "6"]
    assert parse(page, drop="3-4, 12", passage="1-5").lines == [AENEID[0], *AENEID[3:5]]


def test_restoring_ends_the_warning_and_is_signed():
    passage = load(INPUTS / "facing-latin.txt", restore="2,4,6")
    assert (len(passage), passage.work.warnings) == (6, ())
    assert "--restore 2,4,6" in str(varro.read(passage).signature)


@given(st.sampled_from(list(PAGES)), st.data())
@settings(max_examples=30)
def test_rows_keep_their_numbers_and_come_back(name, data):
    passage = parse("\n".join(PAGES[name]))
    rows = file_rows(passage.work)
    choice = str(data.draw(st.sampled_from([row.number for row in rows if not row.kind])))
    without = load(passage, drop=choice)
    assert [row.text for row in file_rows(without.work)] == [row.text for row in rows]
    assert load(without, drop=choice).lines == without.lines
    assert load(without, restore=choice).words == passage.words


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"drop": "99"}, "no row '99'"),
        ({"restore": "footer"}, "no row 'footer'"),
        ({"drop": "1-11"}, "no text is left"),
        ({"drop": "2", "restore": "2"}, "both"),
    ],
)
def test_a_choice_that_makes_no_sense(choice, message):
    with pytest.raises(VarroError, match=message):
        parse("\n".join(AENEID), **choice)

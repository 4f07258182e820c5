import pytest
from lxml import etree

from varro.errors import VarroError
from varro.metre import scan, scan_passage
from varro.readers import load

TEXT = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
Posthabita coluisse Samo: hic illius arma
Tune ille Aeneas quem Dardanio Anchisae
Hic cursus fuit,
"""
AMBIGUOUS = "Di coniugales tuque genialis tori\nqui nil potest sperare, desperet nihil\n"
TROCHEES = """Pange lingua gloriosi
quando pomi noxialis
et super crucis tropaeo
de parentis protoplasti
"""


def lines(report):
    return report.tables["lines"]


def test_the_first_table(write):
    table = lines(scan(write(TEXT)))
    assert list(table)[:7] == ["ref", "text", "metre", "feet", "quantities", "confidence", "notes"]
    first = table.iloc[0]
    assert (first.metre, first.feet, first.quantities) == ("hexameter", "DDSSD", "-uu-uu-----uu-x")
    assert first.caesurae == "weak 1, weak 2, strong 3, strong 4, diaeresis 4, weak 5, diaeresis 5"
    assert first.syllables == "Ar·ma vi·rum·que ca·no, Tro·iae qui pri·mus ab o·ris"
    assert first.stress == "/.././././/.//."
    assert (table.metre[4], table.notes[4]) == ("", "incomplete hexameter")


def test_the_page_and_the_terminal_show_the_scansion(write):
    report = scan(write(TEXT))
    assert "ca|no,‖ Tro|iae" in report.render("text")
    assert "hiatus (Samo)" in report.render("html")


@pytest.mark.parametrize(
    ("search", "refs"),
    [
        ({"pattern": "DD"}, ["1", "3"]),
        ({"pattern": "????s"}, ["4"]),
        ({"pattern": "– ⏑ ⏑ | – –"}, ["2"]),
        ({"licence": "spondaic"}, ["4"]),
        ({"licence": "hiatus", "pattern": "D"}, ["3"]),
        ({"caesura": "weak 2"}, ["1"]),
        ({"caesura": "no penthemimeral"}, ["3"]),
        ({"caesura": "bucolic diaeresis"}, ["1", "3"]),
        ({"licence": "hypermetric"}, []),
        ({"licence": "Spondeiazon"}, ["4"]),
        ({"licence": "synaloepha"}, ["4"]),
    ],
)
def test_search(write, search, refs):
    report = scan(write(TEXT), **search)
    assert lines(report).ref.tolist() == refs
    assert all(report.render(format) for format in ("text", "html", "csv", "tei"))


@pytest.mark.parametrize("option", ["pattern", "licence", "caesura"])
def test_an_unknown_search_is_refused(write, option):
    with pytest.raises(VarroError, match="'zeugma'"):
        scan(write(TEXT), **{option: "zeugma"})


def test_macronised_text_reads_back_the_same(write):
    report = scan(write(TEXT))
    marked = report.render("macrons")
    assert marked.splitlines()[1] == "Ītaliam fātō profugus Lāvīniaque vēnit"
    again = scan(write(marked, "marked.txt"))
    assert lines(again).quantities.tolist() == lines(report).quantities.tolist()
    assert again.render("macrons") == marked


def test_tei_is_well_formed_and_reads_back(write):
    text = TEXT.replace("cano,", "cano & <")
    document = scan(write(text)).render("tei")
    first = etree.fromstring(document.encode()).find(".//{*}l")
    assert (first.get("met"), first.get("real")) == ("hexameter", "-uu-uu-----uu-x")
    assert list(load(write(document, "scanned.xml")).lines) == text.splitlines()


def test_macrons_override_the_scanner(write):
    table = lines(scan(write(TEXT.replace("cano", "cāno"))))
    assert table.notes[0] == "does not scan with the quantities as marked"


@pytest.mark.parametrize(
    ("correction", "quantities"),
    [
        ("2: despēret", "--u---u---ux"),
        ("despe_ret # a comment", "--u---u---ux"),
        ("despe_ret\n2: despe^ret", "--u---u-u-ux"),
        ("2: – – u – | – – u – | u – u x", "--u---u-u-ux"),
        ("2: --u---u---u-", "--u---u---ux"),
        ("2: none", ""),
    ],
)
def test_corrections(write, correction, quantities):
    report = scan(write(AMBIGUOUS), corrections=write(correction, "fixes.txt"))
    assert lines(report).quantities[1] == quantities


def test_corrected_feet_and_words(write):
    text = write(TEXT)
    table = lines(scan(text, corrections=write("2: DSDDD\nca_no", "fixes.txt")))
    assert table.feet[:2].tolist() == ["", "DSDDD"]
    assert "as corrected" in table.notes[1]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ("9: DDSSD", "no line '9'"),
        ("1: DDDDD", "cannot be read as DDDDD"),
        ("1: Rōma", "no word 'roma'"),
        ("#REF!,DDSSD", "not a correction"),
        ("arma", "not a correction"),
        ("ar_ma", "mark on a consonant"),
    ],
)
def test_a_faulty_correction_is_reported_with_its_line(write, correction, message):
    with pytest.raises(VarroError, match=f"fixes.txt, line 2: .*{message}"):
        scan(
            write(TEXT), corrections=write(f"# mine\r\n{correction}".encode("utf-16"), "fixes.txt")
        )


def test_a_user_may_add_a_metre(write):
    text = write(TROCHEES)
    unknown = scan(text)
    assert not any(lines(unknown).metre)
    assert "does not know" in unknown.warnings[0]
    metres = write("metre trochees: - u - x | - u - x", "mine.txt")
    assert set(lines(scan(text, metres=metres)).metre) == {"trochees"}


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ("metre mine: - u q", "'q' is not a metrical sign"),
        ("metre mine: -uu—x", "two longs"),
        ("mine = - u -", "write 'metre NAME"),
        ("poem mine: hexameter, limerick", "no metre called 'limerick'"),
        ("metre mine: " + "- " * 40, "from 2 to 24"),
        ("prosody hexameter: late", "'early' or 'attic'"),
        ("odds hexameter: hiatus 0", "a number above 0"),
    ],
)
def test_a_faulty_definition_is_reported_with_its_line(write, definition, message):
    with pytest.raises(VarroError, match=f"mine.txt, line 2: .*{message}"):
        scan(write(TEXT), metres=write(f"\n{definition}", "mine.txt"))


@pytest.mark.parametrize(
    "saved",
    [
        "2 DSDDD",
        "2\tDSDDD",
        'Line,Feet\n,\n"2","DSDDD",,',
        "ref;correction\n2;'-uu---uu-uu-uu-x;",
        "• 2: d s d d d  # from the commentary",
        "ref,correction,remarks\n2,DSDDD,as Austin has it; cf. 1.3: a parallel",
        "2\tDSDDD\tLāvīnia has four syllables",
        "[Another poem #2]\n9: SSSSS\n[ POEM ]\n2: DSDDD",
    ],
)
def test_corrections_as_spreadsheets_and_word_save_them(write, saved):
    report = scan(write(TEXT, "poem.txt"), corrections=write(saved, "fixes.csv"))
    assert lines(report).feet[1] == "DSDDD"
    assert "as corrected" in lines(report).notes[1] and not report.warnings


@pytest.mark.parametrize("saved", ["2;despēret;not despĕret, as p. 3 says", "despēret,,see 1.2"])
def test_marked_words_may_be_followed_by_remarks(write, saved):
    report = scan(write(AMBIGUOUS), corrections=write(saved, "fixes.csv"))
    assert lines(report).quantities[1] == "--u---u---ux" and not report.warnings


def test_macrons_that_a_line_cannot_bear_may_be_refused(write):
    passage = load(write(TEXT), corrections=write("1: cāno", "fixes.txt"))
    assert "as marked" in scan_passage(passage).notes[0]
    with pytest.raises(VarroError, match="line 1: with cāno, line 1 cannot be scanned"):
        scan_passage(passage, strict=True)


def test_a_word_is_corrected_under_its_enclitic(write):
    report = scan(write(TEXT), corrections=write("vīrum", "fixes.txt"))
    assert "as marked" in lines(report).notes[0] and not report.warnings


@pytest.mark.parametrize(("saved", "warning"), [("Rōma", "no word"), ("[x]\n1: D", "[poem]")])
def test_corrections_that_change_nothing_are_reported(write, saved, warning):
    report = scan(write(TEXT, "poem.txt"), corrections=write(saved, "fixes.txt"))
    assert warning in report.warnings[0]


def test_a_metre_saved_from_a_spreadsheet(write):
    scheme = "– ⏑ – × | – ⏑ – ×"
    metres = write(f'Metre Trochees: {scheme},,\n,,\n"poem mine: trochees, trochees",,', "m.csv")
    assert set(lines(scan(write(TROCHEES), metres=metres)).metre) == {"trochees"}


def test_what_does_not_scan_is_not_misdescribed(write):
    assert scan(write(TEXT), metre="sapphic").headline == "No line scans as sapphic."
    sappho = scan(write("ποικιλόθρον’ ἀθανάτ’ Ἀφρόδιτα\nπαῖ Δίος δολόπλοκε, λίσσομαί σε"))
    assert set(lines(sappho).notes) == {"does not scan"}


def test_a_lacuna_is_not_part_of_the_verse_before_it(write):
    rows = ["En ego cum tenebris tota vagor anxius urbe,", "* * *"]
    rows.append("Nec sinit occurrat quisquam, qui corpora ferro")
    tagged = (f"<tib. {ref}>\t{row}\n" for ref, row in zip(("25", "25a", "26"), rows, strict=True))
    lines = scan(write("".join(tagged), "tibullus.tess")).tables["lines"]
    assert list(lines.metre) == ["hexameter", "", "hexameter"] and lines.notes[1] == "lacuna"

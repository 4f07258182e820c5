"""Each file in inputs/ stands for a kind of fault that real editions have shown."""

from pathlib import Path

import pytest

import varro
from tests.readers.test_formats import tei
from tests.readers.test_office import run, word
from tests.readers.test_plain import AENEID, CAESAR, numbered
from varro import VarroError
from varro.readers import load, parse

INPUTS = Path(__file__).parent / "inputs"
ILIAD = [
    "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος",
    "οὐλομένην, ἣ μυρί’ Ἀχαιοῖς ἄλγε’ ἔθηκε",
    "πολλὰς δ’ ἰφθίμους ψυχὰς Ἄϊδι προΐαψεν",
]


def numbers(first, last):
    return " ".join(map(str, range(first, last + 1)))


@pytest.mark.parametrize(
    ("name", "words", "refs"),
    [
        ("last-paragraph.txt", 51, "1 2 3"),
        ("chapters.txt", 68, "pr 1 2 3"),
        ("not-an-apparatus.txt", 45, "pr 1 2"),
        ("list.xml", 60, "1 2 3"),
        ("handout.docx", 419, numbers(1, 64)),
        ("translation.xml", 12, "1"),
        ("two-editions.xml", 12, "1"),
        ("facing-latin.txt", 22, "1 2 3"),
        ("apparatus.txt", 36, "1 2 3 4 5"),
        ("word-elements.xml", 8, "1"),
        ("half-brackets.txt", 9, "1"),
        ("split-line.xml", 17, "1 2 3"),
        ("turned-lines.txt", 21, "1 2 3"),
        ("books.xml", 60, "I.1 I.2 II.1"),
        ("unnumbered-poems.xml", 119, " ".join(f"{p}.{n}" for p in "123" for n in "123456")),
        ("dotted-citations.txt", 108, "5.1.init 5.1.1 5.1.2 5.1.ext.1 5.2.init 5.2.1"),
        ("letters.txt", 120, "75.1 75.2 76.1 76.2 77.1 77.2"),
        ("word-line-numbers.docx", 419, numbers(135, 198)),
        ("datelines.txt", 1170, numbers(1, 39)),
        ("stray-nul.txt", 40, "1 2"),
    ],
)
def test_words_and_citations(name, words, refs):
    passage = load(INPUTS / name)
    assert (len(passage.words), passage.refs) == (words, refs.split())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("early-print.txt", "multa quoque et bello"),
        ("expansions.xml", "gallia est omnis diuisa in partes tres quarum"),
        ("cyrillic-y.txt", "doces amaryllida siluas"),
        ("greek-quotes.txt", "εἶπεν ἐγώ τόν ἄνδρα ὁρῶ καί τόν ἵππον καί"),
        ("prodelision.txt", "tu locutu's mecum ubi tu's factumst bene"),
        ("stray-nul.txt", "gallia est omnis diuisa"),
    ],
)
def test_words_are_not_changed(name, words):
    assert f" {words} " in f" {' '.join(load(INPUTS / name).words)} "


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("ocr-digits.txt", "23.8% of the words are damaged"),
        ("stray-nul.txt", "2 stray NUL"),
        ("facing-latin.txt", "About 49% of the Latin or Greek"),
    ],
)
def test_warnings(name, warning):
    (found,) = load(INPUTS / name).work.warnings
    assert found.startswith(warning)


@pytest.mark.parametrize("name", ["split-line.xml", "turned-lines.txt"])
def test_a_verse_on_two_rows_scans(name):
    assert set(varro.scan(INPUTS / name).tables["lines"]["metre"]) == {"hexameter"}


def test_early_print_scans():
    assert list(varro.scan(INPUTS / "early-print.txt").tables["lines"]["feet"])[2] == "DSSSD"


def test_an_adonic_is_no_turned_line():
    stanza = "Iam satis terris nivis atque dirae\ngrandinis misit pater et rubente\n"
    assert len(parse(f"{stanza}dextera sacras iaculatus arces\n        terruit urbem,")) == 4


def test_divisions_lose_no_line():
    passage = parse("\n".join(f"<a. {poem}.1> arma cano" for poem in "121212"))
    assert sum(map(len, passage.divisions().values())) == 6


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("numbering", ["{line}", "{line}  {n}"])
@pytest.mark.parametrize(
    "title",
    [
        "Ars amatoria",
        "(ed. Kenney, OCT 1994)",
        "Ovid, Remedia amoris 1-64",
        "Ars amatoria\n(ed. Kenney, OCT 1994)",
        "In obitum patris",
    ],
)
def test_a_typed_title_is_no_verse(title, numbering, gap):
    passage = parse(title + gap + numbered(numbering))
    assert (passage.lines, passage.refs) == (AENEID, numbers(1, 11).split())


@pytest.mark.parametrize(
    "apparatus",
    [
        "1 ἄειδε] ἄοιδε Ω 3 ψυχὰς codd.: κεφαλὰς Ap. Rhod.",
        "3 ψυχὰς AB: κεφαλὰς V",
        "2 ἔθηκε A: ἔδωκε Bekker",
    ],
)
def test_a_greek_apparatus(apparatus):
    assert parse("\n".join([*ILIAD, "", apparatus])).lines == ILIAD


def test_the_latin_of_a_facing_translation_can_be_asked_for():
    passage = load(INPUTS / "facing-latin.txt", language="latin")
    assert (len(passage), passage.words[0]) == (3, "uirum")


def test_verse_that_the_editor_deletes_stays_whole():
    body = (
        "<l><q>Cernis ut insultent Rutuli Turnusque <del>feratur</del></q></l>"
        "<l><q><del>per medios insignis equis tumidusque</del> secundo</q></l>"
    )
    assert parse(tei(body)).lines == [
        "Cernis ut insultent Rutuli Turnusque [feratur]",
        "[per medios insignis equis tumidusque] secundo",
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<app><note>locus dubius</note><rdg>quarum</rdg><rdg>quorum</rdg></app> unam",
        "<app><rdgGrp><lem>quarum</lem><rdg>quorum</rdg></rdgGrp></app> unam",
        'qua\n<pb break="no"/>rum unam',
        'qua-\n<cb break="no"/>\nrum unam',
        'qua<fw>BELLVM</fw> <pb break="no"/> rum unam',
        "qua<pb/>rum<pb/>unam",
        "quarum<note>sic</note>unam",
        '<abbr expan="quarum">qrū</abbr> <expan><abbr>un</abbr><am>~</am><ex>am</ex></expan>',
        'quarum <foreign xml:lang="de">und so weiter</foreign> unam',
    ],
)
def test_tei_words(markup):
    assert parse(tei(f"<p>tres {markup} incolunt</p>")).lines == ["tres quarum unam incolunt"]


@pytest.mark.parametrize(
    "other",
    [
        '<div type="praefatio"><p>{}</p></div>',
        '<div type="commentary"><p>{}</p></div>',
        '<div type="translation" xml:lang="lat"><p>{}</p></div>',
    ],
)
def test_an_editors_latin_beside_the_edition(other):
    edition = f'<div type="edition" xml:lang="grc"><l>{ILIAD[0]}</l></div>'
    passage = parse(tei(other.format(CAESAR[0]) + edition))
    assert (passage.form, passage.refs, passage.lines) == ("verse", ["1"], ILIAD[:1])


def test_an_authors_preface_and_a_file_of_nothing_else_are_text():
    assert len(parse(tei(f'<div type="preface"><p>{CAESAR[0]}</p></div><p>{CAESAR[1]}</p>'))) == 2
    assert parse(f"<TEI><text><front><p>{CAESAR[0]}</p></front></text></TEI>").lines == CAESAR[:1]


@pytest.mark.parametrize(
    ("part", "kind"),
    [("front", "front matter"), ("back", "back matter"), ("argument", "argument")],
)
def test_what_may_be_the_authors_is_named_and_restored_verse_by_verse(part, kind):
    beside = f"<head>Ad lectorem</head><l>{AENEID[0]}<note>sic</note></l><l>{AENEID[1]}</l>"
    text = f"<TEI><text><{part}>{beside}</{part}><body><l>{AENEID[2]}</l></body></text></TEI>"
    work = parse(text).work
    assert work.lines == AENEID[2:3]
    assert [row.kind for row in work.set_aside] == ["heading", "note", kind, kind]
    assert kind in work.warnings[0]
    assert parse(text, restore=kind).lines == AENEID[:3]


def test_word_reads_a_cell_in_a_content_control_and_no_raised_letter(write):
    raised = run("a", '<w:vertAlign w:val="superscript"/>')
    cell = f"<w:sdt><w:sdtContent><w:tc><w:p>{run(AENEID[1])}</w:p></w:tc></w:sdtContent></w:sdt>"
    body = f"<w:p>{run('Arma virumque cano')}{raised}</w:p><w:tbl><w:tr>{cell}</w:tr></w:tbl>"
    assert load(write(word(body), "a.docx")).lines == ["Arma virumque cano", AENEID[1]]


def test_xml_is_read_in_the_encoding_that_it_declares(write):
    xml = '<?xml version="1.0" encoding="ISO-8859-7"?><TEI><text><l>μήνιν άειδε</l></text></TEI>'
    for encoding in ("iso-8859-7", "utf-8"):
        assert load(write(xml.encode(encoding), "a.xml")).lines == ["μήνιν άειδε"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("notes.txt", "These are the notes that I made for you."), ("b.xml", "<TEI><l>arma</TEI>")],
)
def test_a_folder_with_one_bad_file(write, tmp_path, name, content):
    write(content, name)
    with pytest.raises(VarroError, match=name):
        load(tmp_path)
    write("\n".join(AENEID), "z.txt")
    passage = load(tmp_path)
    assert passage.lines == AENEID
    assert name in passage.work.warnings[0]

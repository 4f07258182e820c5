"""Texts as they come from a printed page, a site or a spreadsheet."""

import csv
import io

import pytest

import varro
from tests.readers.test_plain import AENEID
from varro.readers import load, parse

ENGLISH = [
    "I sing of arms and of the man who first",
    "reached Italy, an exile by fate,",
    "much tossed about on land and sea",
    "by divine force, through savage Juno,",
    "suffering in war too, until he",
    "brought his gods to Latium; hence Latins,",
    "Alban fathers, high Roman walls.",
    "Muse, tell me why: what insult,",
    "what grief made heaven's queen drive",
    "a man famed for piety through toil?",
    "Can gods feel such anger?",
]
NUMBERS = [str(n) for n in range(1, 12)]
LINES = [f"{line} {n}" if n % 5 == 0 else line for n, line in enumerate(AENEID, 1)]
PAIRS = list(zip(AENEID, ENGLISH, strict=True))

PAGES = {
    "apparatus": [
        *("P. VERGILI MARONIS", "AENEIDOS", "LIBER I", *LINES[:7]),
        "2 Laviniaque M1R: Lavinaque M2P Serv.   4 saevae] saeve R",
        "6 Latio om. P   8 laeso codd.: laesa Heyne",
        *("103", "", "P. VERGILI MARONIS", *LINES[7:], "9 quidve MR: quidque P", "104"),
    ],
    "running heads": [*LINES[:4], "104 P. VERGILI MARONIS", *LINES[4:8], "LIB. I 105", *LINES[8:]],
    "facing pages": [
        *("VIRGIL", "AENEID", *LINES[:7], "1 Lavinaque M2P: Laviniaque M1", "262", "AENEID"),
        *(*ENGLISH[:5], "came.1", "1 The stages of its growth.", "263", "VIRGIL", *LINES[7:]),
    ],
    "between the lines": [row for pair in PAIRS for row in pair],
    "two columns": ["\t".join(pair) for pair in PAIRS],
    "translation first": [f"{english:50}{latin}" for latin, english in PAIRS],
    "Perseus": [
        *("P. Vergilius Maro, Aeneid", "J. B. Greenough, Ed.", "All Search Options", "book:"),
        *("Click on a word to bring up parses", *LINES, "Creative Commons License"),
        *("English (John Dryden)", "load focus", "hide References (12 total)"),
    ],
    "Wikisource": [
        *("Aeneis/Liber I", "E Wikisource", "< Aeneis", "Salire ad navigationem", "Liber II →", ""),
        *("Liber I [recensere]", *LINES, "", "Notae [recensere]", "↑ Alii codices aliter habent."),
    ],
    "PHI": ["PHI Latin Texts", "Word Search", "Concordance", "About", "", "AENEIDOS", "", *LINES],
    "Scaife": [row for pair in zip(NUMBERS, AENEID, strict=True) for row in pair],
    "a column of numbers": ["5", "10", *AENEID],
    "notes": [*LINES, "", "Notes", "1 arma: metonymy", "4 superum = superorum"],
    "glossary": [*LINES, "", "arma, -orum n. pl. weapons", "litus, litoris n. shore"],
    "its source": [*AENEID, "Verg. Aen. 1.1-11"],
    "its source in brackets": [*AENEID[:-1], f"{AENEID[-1]} (Verg. Aen. 1, 1–11)"],
    "Italian": [
        *AENEID[:4],
        "Canto le armi e l'uomo che per primo dalle terre di Troia",
        "giunse esule per fato in Italia e ai lidi",
        *AENEID[4:],
    ],
    "wiki text": ["<poem>", *AENEID[:4], AENEID[4] + " {{versus|5}}", *AENEID[5:], "</poem>"],
    "scraps of HTML": [f"{AENEID[0]}<br>", *(f"<i>{line}</i><br />" for line in AENEID[1:])],
    "Markdown": ["---", "author: Vergil", "---", f"**{AENEID[0]}**", *AENEID[1:]],
    "slashes": [" / ".join(AENEID)],
    "scansion": [AENEID[0], "– ∪ ∪ | – ∪ ∪ | – – | – – | – ∪ ∪ | – x", *AENEID[1:], "DDDSD"],
    "footnote marks": [
        AENEID[0].replace("cano,", "cano,¹"),
        AENEID[1].replace("fato", "fato2"),
        AENEID[2].replace("litora,", "litora,[3]"),
        AENEID[3].replace("saevae", "saevae [sic]"),
        f"{AENEID[4]} ⁵",
        *AENEID[5:],
    ],
}


@pytest.mark.parametrize("page", PAGES)
def test_only_the_poet_is_left(page):
    passage = parse("\n".join(PAGES[page]))
    assert (passage.lines, passage.refs) == (AENEID, NUMBERS)


def test_a_verse_is_no_apparatus_or_running_head():
    lines = [
        "[ille ego qui quondam gracili modulatus avena",
        "carmen et egressus silvis] vicina coegi:",
        "HIC IACET IMMITI CONSVMPTVS MORTE",
        "dixerat O coniunx: nam te iam in limine",
        *AENEID,
    ]
    assert parse("\n".join(f"{n} {line}" for n, line in enumerate(lines, 1))).lines == lines


CAESAR = [
    "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam "
    "qui ipsorum lingua Celtae, nostra Galli appellantur.",
    "hi omnes lingua, institutis, legibus inter se differunt. Gallos ab Aquitanis Garunna flumen, "
    "a Belgis Matrona et Sequana dividit.",
    "horum omnium fortissimi sunt Belgae, propterea quod a cultu atque humanitate provinciae "
    "longissime absunt minimeque ad eos mercatores saepe commeant.",
]
PRINTED = """{}Gallia est omnis divisa in partes tres, quarum unam in-{}
colunt Belgae, aliam Aquitani, tertiam qui ipsorum lin-
{}gua Celtae, nostra Galli appellantur. hi omnes lingua,{}
institutis, legibus inter se differunt. Gallos ab Aquitanis
Garunna flumen, a Belgis Matrona et Sequana dividit. 5
{}horum omnium fortissimi sunt Belgae, propterea quod a{}
cultu atque humanitate provinciae longissime absunt mini-
5 Garunna α: Garonna β || 7 minimeque] nimiumque Paul
2 C. IVLI CAESARIS
meque ad eos mercatores saepe commeant."""


@pytest.mark.parametrize(
    ("margins", "refs"),
    [
        (["1 ", "", "2 ", "", "3 ", ""], ["1", "2", "3"]),
        (["", "\t1.1.1", "", "\t2.1", "", "\t3.1"], ["1.1.1", "1.2.1", "1.3.1"]),
    ],
)
def test_numbers_in_the_margin_of_prose_break_no_word(margins, refs):
    passage = parse(PRINTED.format(*margins))
    assert (passage.lines, passage.refs) == (CAESAR, refs)


def test_an_editors_remarks_in_prose():
    text = (
        CAESAR[0]
        .replace("Gallia", "Gallia1")
        .replace("tres", "tres [that is, the three parts]")
        .replace("incolunt Belgae", "in- colunt Belgae (cf. Strab. 4.1.1)")
    )
    passage = parse(f"{text}2 {CAESAR[1]} (Nam ita se res habet.)")
    assert passage.lines == [f"{CAESAR[0]} {CAESAR[1]} (Nam ita se res habet.)"]


def test_speakers_in_greek_capitals():
    lines = ["Ὦ κοινὸν αὐτάδελφον Ἰσμήνης κάρα,", "ὁποῖον οὐχὶ νῷν ἔτι ζώσαιν τελεῖ;"] * 2
    assert parse("\n".join(["ΑΝΤΙΓΟΝΗ", *lines[:2], "ΙΣΜΗΝΗ", *lines[2:]])).lines == lines


def test_a_book_that_is_printed_beside_its_first_line_only():
    assert parse("\n".join([f"{LINES[0]}\t2.1", *LINES[1:]])).refs == [f"2.{n}" for n in NUMBERS]


def test_chapter_and_verse():
    assert parse(f"1:1 {CAESAR[0]}\n1:2 {CAESAR[1]}").refs == ["1.1", "1.2"]


@pytest.mark.parametrize(
    ("copied", "clean"),
    [
        ("\xb5ῆνιν οὐλο\xb5ένην \u2206ιὸς \u2126κεανός", "μῆνιν οὐλομένην Διὸς \u03a9κεανός"),
        ("πολλὰς δ\u0384 ἰφθίμους ἀλλ\xb4 ἄγε δ` ἄρα", "πολλὰς δ’ ἰφθίμους ἀλλ’ ἄγε δ’ ἄρα"),
        ("can¯o Tr¯oiae qu¯ı a¨er prı\u0304mus", "cano Troiae qui aer primus"),
        ("Ārmă vĭ|rūmquĕ că|nō, || Trō|iaē quī | prīmŭs", "arma virumque cano Troiae qui primus"),
        ("mult(um) ill(e) et Imp(erator)", "multum ille et imperator"),
    ],
)
def test_signs_that_would_break_a_word(copied, clean):
    assert parse(copied).words == parse(clean).words


def test_a_lost_letter_is_warned_of():
    report = varro.read(parse("\n".join(AENEID).replace("fato", "f\ufffdto")))
    assert report.warnings == ["A letter seems to have been lost in 'f\ufffdto' at 2."]


@pytest.mark.parametrize("name", ["aeneid.csv", "aeneid.txt"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheet(write, separator, name):
    sheet = io.StringIO()
    rows = [("" if n else 1, n + 1, *pair) for n, pair in enumerate(PAIRS)]
    csv.writer(sheet, delimiter=separator).writerows([("Book", "Line", "Text", "English"), *rows])
    passage = load(write(sheet.getvalue(), name))
    assert (passage.lines, passage.refs) == (AENEID, [f"1.{n}" for n in NUMBERS])


@pytest.mark.parametrize("header", ["", "text\n"])
def test_a_spreadsheet_of_one_column(write, header):
    rows = (f'"{line}"' if "," in line else line for line in AENEID)
    assert load(write(header + "\n".join(rows), "aeneid.csv")).lines == AENEID


def test_varro_reads_its_own_table_of_lines(remedia, tmp_path):
    varro.read(remedia).save(tmp_path / "lines.csv")
    again, original = load(tmp_path / "lines.csv"), load(remedia)
    assert (again.words, again.refs) == (original.words, original.refs)

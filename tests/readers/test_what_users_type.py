"""Spellings and marks that must give one result, through to the commands."""

import unicodedata

import pytest

import varro
from tests.readers.test_misread_kinds import INPUTS
from varro.readers import parse


def scanned(line, **options):
    return varro.scan(parse(line), **options).tables["lines"].iloc[0]


@pytest.mark.parametrize(
    ("line", "feet", "note"),
    [
        ("Monstrum horrendum, informe, ingens, cui lumen ademptum", "SSSSD", ""),
        ("Aeole, namque tibi divum pater atque hominum rex", "DDSDD", ""),
        ("Vnius ob noxam et furias Aiacis Oilei", "DSDSD", ""),
        ("Posthabita coluisse Samo: hic illius arma", "DDDSD", "hiatus"),
        ("Tune ille Aeneas quem Dardanio Anchisae", "SSSDS", "hiatus"),
        ("Iactemur, doceas; ignari hominumque locorumque", "SDSDD", "hypermet"),
        ("Aedificant sectaque intexunt abiete costas", "DSSSD", "consonant"),
        ("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "DDSDD", "synizesis"),
        ("Hic cursus fuit,", "", "incomplete"),
        ("Troiae qui primus ab oris Italiam fato profugus Laviniaque venit", "", ""),
    ],
)
def test_scansion(line, feet, note):
    row = scanned(line)
    assert (row["feet"] or "") == feet
    assert note in row["notes"]


@pytest.mark.parametrize(
    "spellings",
    [
        [
            f"Arma {words} Troiae qui primus ab oris"
            for words in ("virumque cano,", "VIRVMQVE CANŌ")
        ],
        [f"ἀλλ{mark} ἄγε μοι τόδε εἰπὲ καὶ ἀτρεκέως κατάλεξον" for mark in "’ʼ᾽᾿'\u0313"],
        ["Iuuenis uenit", "Juvenis venit", "IVVENIS VENIT"],
        ["λ\u1f79γος", "λ\u03ccγος", unicodedata.normalize("NFD", "λόγος"), "λόγοϲ"],
        ["\u0313Οδυσσεύς", "Ὀδυσσεύς"],
    ],
)
def test_one_set_of_words_and_one_scansion(spellings):
    assert len({(*parse(line).words, scanned(line)["feet"] or "") for line in spellings}) == 1


def lemmas(text):
    words = varro.tag(text).tables["words"]
    return list(words["lemma"][words["upos"] != "PUNCT"])


def test_enclitics_and_prodelision():
    assert len(lemmas(parse("populusque atque quisque; ratione sermone videsne"))) == 8
    assert lemmas(INPUTS / "prodelision.txt")[1:3] == ["loquor", "sum"]


def test_files_that_once_crashed_get_a_report():
    assert varro.analyse(INPUTS / "repeated-poem-numbers.xml").summary
    assert varro.attribute(INPUTS / "apostrophus.txt").summary["reason"] == "too-short"


def test_a_text_and_its_unaccented_copy_are_one():
    warnings = varro.compare(INPUTS / "accents").warnings
    assert any("Plato_bare is the same text as Plato_accented" in warning for warning in warnings)


def test_corrections_may_have_a_column_of_remarks(write):
    file = write("1,DSDSD,so the old commentators\n", "fixes.csv")
    row = scanned("Italiam fato profugus Laviniaque venit", corrections=file)
    assert "as corrected" in row["notes"]

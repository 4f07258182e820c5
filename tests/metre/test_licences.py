"""Lines that a teacher would try first, with others of the same kinds."""

import pytest

from varro.metre import scan, scan_passage
from varro.readers import parse

LATIN = [
    ("aurea percussum virga versumque venenis", "SSSSD", "synizesis (aurea)"),
    ("aurea composuit sponda mediamque locavit", "SDSDD", "synizesis (aurea)"),
    ("una eademque via sanguis animusque sequuntur", "SDSDD", "synizesis (eademque)"),
    ("aurea purpuream subnectit fibula vestem", "DDSSD", ""),
    ("Nereidum matri et Neptuno Aegaeo", "DSSSS", "hiatus (matri); hiatus (Neptuno)"),
    ("stant et iuniperi et castaneae hirsutae", "SDSDS", "hiatus (iuniperi); hiatus (castaneae)"),
    ("omnibus his Thesei dulcem praeoptarit amorem", "DSSSD", "synizesis (praeoptarit)"),
    ("Non (ita me di ament) quicquam referre putavi", "DDSSD", "prosodic hiatus (di)"),
    ("credimus? an qui amant ipsi sibi somnia fingunt", "DDSDD", "prosodic hiatus (qui)"),
    ("obstipui, steteruntque comae et vox faucibus haesit", "DDDSD", "systole (steteruntque)"),
    ("matri longa decem tulerunt fastidia menses", "SDDSD", "systole (tulerunt)"),
    ("per terram, et versa pulvis inscribitur hasta", "SSSSD", "lengthening (pulvis)"),
    ("qui teneant (nam inculta videt), hominesne feraene", "DSDDD", "lengthening (videt)"),
]
GREEK = [
    ("ἀλλ’ οὐκ Ἀτρεΐδῃ Ἀγαμέμνονι ἥνδανε θυμῷ", "digamma (Ἀγαμέμνονι)"),
    ("Ἀπόλλωνι ἄνακτι, τὸν ἠΰκομος τέκε Λητώ", "digamma (Ἀπόλλωνι)"),
    ("αὐτοῦ κινηθέντος· ὃ δ’ ἤϊε νυκτὶ ἐοικώς", "digamma (νυκτὶ)"),
    ("ἡμετέρῳ ἐνὶ οἴκῳ ἐν Ἄργεϊ τηλόθι πάτρης", "digamma (ἐνὶ)"),
]


def scanned(text):
    return scan_passage(parse(text, form="verse"))


@pytest.mark.parametrize(("line", "feet", "note"), LATIN)
def test_latin(line, feet, note):
    scansion = scanned(line)
    assert scansion.feet == [feet]
    assert note in scansion.notes[0]


@pytest.mark.parametrize(("line", "note"), GREEK)
def test_digamma(line, note):
    assert note in scanned(line).notes[0]


def test_a_line_is_not_hypermetric_before_a_consonant():
    passage = parse(
        "bis patriae cecidere manus. quin protinus omnia\n"
        "perlegerent oculis, ni iam praemissus Achates"
    )
    assert scan_passage(passage[:1]).notes == ["consonantal i (omnia)"]


def test_a_prefix_makes_position_without_remark():
    scansion = scanned(
        "Talibus adloquitur Venerem Saturnia dictis\nnostrorum obruimur oriturque miserrima caedes"
    )
    assert scansion.scanned.all() and "liquid" not in "".join(scansion.notes)


@pytest.mark.parametrize(
    ("licence", "words"),
    [("systole", "steteruntque tulerunt"), ("diastole", "sanguis pulvis videt")],
)
def test_licences_are_found_by_their_usual_names(write, licence, words):
    found = scan(write("\n".join(line for line, _, _ in LATIN)), licence=licence).tables["lines"]
    assert all(word in line for word, line in zip(words.split(), found.text, strict=True))


def test_sapphics_have_their_caesura(write):
    stanza = "Mercuri, facunde nepos Atlantis,\nqui feros cultus hominum recentum\n"
    stanza += "voce formasti catus et decorae\nmore palaestrae"
    caesurae = scan(write(stanza)).tables["lines"].caesurae.tolist()
    assert caesurae == ["after syllable 6", "after syllable 5", "after syllable 5", ""]

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro.errors import VarroError
from varro.metre import quantities_of, scan_passage
from varro.metre.prosody.quantities import shipped_model
from varro.metre.prosody.readings import Readings
from varro.readers import load, parse

AENEID = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
litora, multum ille et terris iactatus et alto
vi superum saevae memorem Iunonis ob iram"""
LINES = [
    ("Monstrum horrendum, informe, ingens, cui lumen ademptum", "SSSSD", "3 elisions"),
    ("Aeole, namque tibi divum pater atque hominum rex", "DDSDD", "elision"),
    ("Vnius ob noxam et furias Aiacis Oilei", "DSDSD", "elision"),
    ("Posthabita coluisse Samo: hic illius arma", "DDDSD", "hiatus (Samo)"),
    ("Tune ille Aeneas quem Dardanio Anchisae", "SSSDS", "hiatus (Dardanio)"),
    ("Iactemur, doceas; ignari hominumque locorumque", "SDSDD", "hypermetric"),
    ("Aedificant sectaque intexunt abiete costas", "DSSSD", "consonantal i (abiete)"),
    ("Hic cursus fuit,", "", "incomplete hexameter"),
    ("Troiae qui primus ab oris Italiam fato profugus Laviniaque venit", "", "does not scan"),
    ("ad quem tum Iuno supplex his vocibus usa est", "SSSSD", "prodelision"),
    ("Arma virumque * * * primus ab oris", "", "lacuna"),
    ("contactum nullis ante cupidinibus", "SS", ""),
]
GREEK = [
    ("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "hexameter", "DDSDD", "synizesis"),
    ("ἄνδρα μοι ἔννεπε, Μοῦσα, πολύτροπον, ὃς μάλα πολλὰ", "hexameter", "DDDDD", "correption"),
    ("Ἀτρεΐδης τε ἄναξ ἀνδρῶν καὶ δῖος Ἀχιλλεύς", "hexameter", "DDSSD", "digamma"),
    ("κείμεθα τοῖς κείνων ῥήμασι πειθόμενοι", "pentameter", "DS", ""),
    ("Εἴθ’ ὤφελ’ Ἀργοῦς μὴ διαπτάσθαι σκάφος", "trimeter", "", "2 elisions"),
]
POEMS = {
    ("hendecasyllable",) * 2: """Vivamus, mea Lesbia, atque amemus,
        rumoresque senum severiorum""",
    ("choliamb",) * 2: """Miser Catulle, desinas ineptire,
        et quod vides perisse perditum ducas.""",
    ("sapphic", "sapphic", "sapphic", "adonic"): """Integer vitae scelerisque purus
        non eget Mauris iaculis neque arcu
        nec venenatis gravida sagittis,
        Fusce, pharetra""",
    (*["alcaic hendecasyllable"] * 2, "alcaic enneasyllable", "alcaic decasyllable"): """
        Vides ut alta stet nive candidum
        Soracte, nec iam sustineant onus
        silvae laborantes geluque
        flumina constiterint acuto.""",
    ("asclepiad", "asclepiad", "pherecratean", "glyconic"): """Quis multa gracilis te puer in rosa
        perfusus liquidis urget odoribus
        grato, Pyrrha, sub antro?
        cui flavam religas comam""",
    ("trimeter",) * 2: """Di coniugales tuque genialis tori,
        Lucina, custos quaeque domituram freta""",
}


def scanned(text, **options):
    return scan_passage(parse(text, form="verse"), **options)


def cited(*rows):
    return parse("\n".join(f"<x {ref}> {line}" for ref, line in rows), input_format="tess")


@pytest.mark.parametrize(("line", "feet", "note"), LINES)
def test_a_line_alone(line, feet, note):
    scansion = scanned(line)
    assert scansion.feet == [feet]
    assert note in scansion.notes[0]


def test_the_same_lines_together():
    scansion = scanned("\n".join(line for line, _, _ in LINES))
    assert scansion.feet == [feet for _, feet, _ in LINES]
    assert all(note in found for (_, _, note), found in zip(LINES, scansion.notes, strict=True))


@pytest.mark.parametrize(("line", "metre", "feet", "note"), GREEK)
@pytest.mark.parametrize("encoding", ["NFC", "NFD"])
def test_greek(line, metre, feet, note, encoding):
    scansion = scanned(unicodedata.normalize(encoding, line))
    assert (scansion.metre, scansion.feet) == ([metre], [feet])
    assert note in scansion.notes[0]


@pytest.mark.parametrize("mark", "\u2019\u02bc\u1fbd\u1fbf'\u0313")
def test_every_elision_mark_scans_alike(mark):
    scansion = scanned(f"ἀλλ{mark} ἄγε δή τινα μάντιν ἐρείομεν ἢ ἱερῆα")
    assert scansion.quantities == ["-uu-uu-uu-uu-uu-x"]


def test_a_mixed_book_is_recognised_poem_by_poem():
    rows = [
        (f"{poem}.{number}", line.strip())
        for poem, text in enumerate(POEMS.values(), 1)
        for number, line in enumerate(text.strip().splitlines(), 1)
    ]
    assert scan_passage(cited(*rows)).metre == [metre for metres in POEMS for metre in metres]


def test_speakers_may_share_a_verse():
    scansion = scan_passage(
        cited(
            ("167", "ferrumque et ignes et deos et fulmina."),
            ("168", "Rex est timendus."),
            ("168b", "Rex meus fuerat pater."),
        )
    )
    assert scansion.metre == ["trimeter"] * 3
    assert scansion.shared.tolist() == [False, True, True]
    assert "".join(s.quantity for s in scansion.syllables_of(2)) == "-u-uu-ux"


def test_words_have_their_shapes_places_and_stress():
    words = scanned("litora, multum ille et terris iactatus et alto").words
    assert [quantities_of(shape) for shape in words.shape[:5]] == ["-uu", "-", "-", "-", "--"]
    assert words.place.tolist() == [0, 4, 6, 8, 10, 14, 19, 20]
    assert words.elided.tolist() == [False, True, True, *[False] * 5]
    assert words.stress.tolist() == [0, 0, 0, -1, 0, 1, -1, 0]


def test_est_loses_its_own_vowel():
    assert scanned(LINES[9][0]).words.syllables[-2:].tolist() == [2, 0]


def test_syllables_keep_the_users_spelling():
    line = "Cæsaris et frātris vi[r]tu\u0304tem carmine dīcam"
    syllables = scanned(line).syllables_of(0)
    assert "|".join(line[s.start : s.end] for s in syllables) == (
        "Cæ|sa|ris|et|frā|tris|vi[r|]tu\u0304|tem|car|mi|ne|dī|cam"
    )


def test_an_ambiguous_line_has_a_runner_up():
    ambiguous = scanned("Di coniugales tuque genialis tori\nqui nil potest sperare, desperet nihil")
    assert ambiguous.runner_up[1] >= 0
    assert 0.5 < ambiguous.confidence[1] + ambiguous.runner_up_confidence[1] <= 1.001


@pytest.fixture(scope="module")
def usual():
    return scanned(AENEID)


@given(st.floats(0, 1), st.randoms(use_true_random=True))
def test_spelling_conventions_change_nothing(usual, share_in_capitals, rng):
    variants = {"u": "uv", "v": "uv", "i": "ij", "I": "IJ"}
    letters = (rng.choice(variants.get(c, c)) for c in AENEID)
    text = "".join(c.upper() if rng.random() < share_in_capitals else c for c in letters)
    found = scan_passage(parse(text, language="latin", form="verse"))
    assert found.quantities == usual.quantities
    assert found.confidence.tolist() == usual.confidence.tolist()


@given(st.lists(st.text("aeiouqhmstlrāĕëæ αεηιυπρ’ῖ *", max_size=50), max_size=6))
def test_any_text_is_scanned_consistently_or_not_at_all(lines):
    rows = enumerate([*AENEID.splitlines(), *lines], 1)
    scansion = scan_passage(cited(*rows), "hexameter")
    for line, quantities in enumerate(scansion.quantities):
        syllables = scansion.syllables_of(line)
        assert "".join(syllable.quantity for syllable in syllables) == quantities
        assert bool(quantities) == (line not in scansion.faults)
    assert np.all((scansion.confidence >= 0) & (scansion.confidence <= 1.001))


def test_a_metre_may_be_named():
    assert scanned(LINES[-1][0], metre="hexameter").metre == [""]
    assert scanned(LINES[-1][0], metre="Elegiac").metre == ["pentameter"]
    with pytest.raises(VarroError, match="Choose from: hexameter"):
        scanned(AENEID, metre="limerick")


def test_an_empty_passage():
    assert scan_passage(parse(AENEID)[:0]).notes == []


def test_agreement_with_pedecerto(data):
    from benchmarks.metre.dactyls import against_pedecerto

    right, _ = against_pedecerto("OV-fast")
    assert right.mean() > 0.995


@pytest.mark.parametrize("name", ["pindar.", "cicero.de_amicitia"])
def test_unknown_metres_and_prose_are_not_forced(data, name):
    path = next(data.glob(f"tesserae-*/**/{name}*.tess"))
    assert scan_passage(load(path, form="verse")).scanned.mean() < 0.01


def test_a_long_collection_of_pentameters_alone():
    assert scanned("\n".join([LINES[-1][0]] * 150)).in_metre("pentameter").all()


def test_greek_spelling_keeps_vowels_apart_without_a_diaeresis():
    lines = "Ζηνὶ καταχθονίῳ δεδαϊγμένον Ἄιδι πέμψω\nΓοργοφόνῳ Περσῆι καὶ Ἰνδοφόνῳ Διονύσῳ"
    assert scanned(lines).feet == ["DDDDD", "DSDDD"]


def test_the_u_of_languit_is_a_vowel():
    readings = Readings(["relanguit", "languet"], shipped_model("latin"), 5)
    assert set(readings.body_length[readings.form == 0]) == {3}
    assert set(readings.body_length[readings.form == 1]) == {1}

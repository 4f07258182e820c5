import numpy as np
import pytest

import varro
from varro.languages.greek.sounds import pronounce as greek_sounds
from varro.languages.latin.sounds import pronounce
from varro.metre import (
    Feature,
    beside_the_poets,
    line_features,
    metrical_rarity,
    profile,
    rates,
    reference_rates,
    scan_passage,
)
from varro.metre.style.features import ORDINALS
from varro.metre.style.rhyme import Rhymer
from varro.readers import load, parse

OPENING = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
litora, multum ille et terris iactatus et alto
Albanique patres atque altae moenia Romae
"""
# Nagy's percentages for Punica 8.144-223, from the first foot or the second
PUNICA = {
    "spondee in the {} foot": (43.21, 62.96, 59.26, 76.54),
    "conflict of ictus and accent in the {} foot": (28.40, 82.72, 87.65, 64.20),
    "strong caesura in the {} foot": (72.84, 79.01, 66.67),
    "weak caesura in the {} foot": (0, 9.88, 6.17),
    "bucolic diaeresis": (35.80,),
    "elision": (51.85,),
}


def counted(text, name, metre="hexameter"):
    features, counts, _ = profile(scan_passage(parse(text, form="verse")))
    return counts[:, features.index(Feature(name, metre))].tolist()


def test_the_published_values_for_the_punica(data):
    passage = load(data / "pedecerto" / "SIL-puni.xml", passage="8.144-223")
    found = rates(line_features(scan_passage(passage)))
    for name, values in PUNICA.items():
        feet = ORDINALS[4 - len(values) : 4]
        ours = [100 * found[Feature(name.format(foot), "hexameter")] for foot in feet]
        assert ours == pytest.approx(values, abs=0.005), name


def test_caesurae_accent_and_elision():
    assert counted(OPENING, "weak caesura in the second foot") == [1, 0, 0, 1]
    assert counted(OPENING, "conflict of ictus and accent in the first foot") == [0, 1, 0, 1]
    assert counted(OPENING, "elision") == [0, 0, 2, 1]
    assert counted(OPENING, "pattern DSSS") == [0, 0, 1, 0]


def test_a_feature_applies_to_its_own_metre():
    couplet = "Cynthia prima suis miserum me cepit ocellis,\ncontactum nullis ante cupidinibus."
    name = "pentameter ends in a word of four or more syllables"
    assert counted(couplet, name, "pentameter") == [0, 1]
    assert counted(couplet, "spondee in the first foot") == [0, 0]


def test_hermanns_bridge():
    lines = "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος\nΠηλεύς θήν μοι ἔπειτα γυναῖκα γαμέσσεται αὐτός"
    assert counted(lines, "word-end at Hermann's bridge") == [0, 1]


def test_alliteration_and_rhyme():
    lines = "O Tite tute Tati tibi tanta tyranne tulisti\n"
    lines += "Quot caelum stellas, tot habet tua Roma puellas"
    assert counted(lines, "alliteration of neighbouring words") == [6, 1]
    assert counted(lines, "rhyme of caesura and line end")[1] == 1
    assert not any(counted(OPENING, "end rhyme within three lines"))


def test_the_published_rhyme_scores():
    rhymer = Rhymer(
        [(pronounce(w), 0) for w in ("oris", "uenit", "laeso", "casus", "iram", "urbem")]
    )
    scores = rhymer.score(np.array([0, 2, 4]), np.array([1, 3, 5]))
    assert scores == pytest.approx([1.55, 1.439, 0.932], abs=0.001)


@pytest.mark.parametrize(
    ("form", "count", "sounds"),
    [
        ("insignem", None, "in.sin.jem"),
        ("dixit", None, "dik.sit"),
        ("ceu", None, "keu"),
        ("troiae", None, "tro.jae"),
        ("sanguine", None, "san.gwi.ne"),
        ("coniunx", None, "kon.junks"),
        ("siluae", 3, "si.lu.ae"),
        ("abiete", 3, "ab.je.te"),
    ],
)
def test_latin_sounds(form, count, sounds):
    assert ".".join(pronounce(form, count)) == sounds


def test_greek_sounds():
    found = [".".join(greek_sounds(form)) for form in ("ἑλώρια", "ἄγγελος", "πατρός", "ἐύς")]
    assert found == ["he.lo.ri.a", "an.ge.los", "pa.tros", "e.ys"]


def test_an_odd_verse_is_rare():
    text = f"{OPENING}Tune ille Aeneas quem Dardanio Anchisae\nHic cursus fuit"
    bits = metrical_rarity(scan_passage(parse(text)))
    assert np.nanargmax(bits) == 4
    assert np.isnan(bits[5])


def test_a_text_stands_beside_the_poets():
    chart, table = beside_the_poets({"mine": scan_passage(parse(OPENING * 3))})
    assert list(table.columns)[:2] == ["feature", "mine"]
    assert "Vergil, Aeneid" in chart.data["text"]
    poets, spondee = reference_rates("latin"), Feature("spondee in the first foot", "hexameter")
    assert poets["Ovid, Metamorphoses"][spondee] < poets["Vergil, Aeneid"][spondee]


def test_surprise_gives_each_verse_its_rarity(data):
    lines = varro.surprise(data / "pedecerto" / "VERG-eclo.xml", passage="4").tables["lines"]
    rarest = lines.nlargest(3, "metrical_rarity").ref.tolist()
    assert "4.57" in rarest  # Orphei Calliopea, Lino formosus Apollo


def test_corrections_carry_through_to_other_analyses(write):
    text, name = write(OPENING * 3), "hexameter_spondee_in_fourth_foot"
    before = varro.features(text, set="metre")
    after = varro.features(text, set="metre", corrections=write("2: DSDDD", "fixes.txt"))
    assert after.tables["features"][name][0] < before.tables["features"][name][0]
    assert "fixes.txt" in str(after.signature)

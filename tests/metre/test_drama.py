import random

import pytest

from varro.metre import Feature, profile, scan, scan_passage
from varro.readers import parse

FABLE = """Ad rivum eundem lupus et agnus venerant,
siti compulsi. Superior stabat lupus,
longeque inferior agnus. Tunc fauce improba
latro incitatus iurgii causam intulit"""
POEMS = {
    ("senarius",) * 4: FABLE,
    ("trochaic septenarius",) * 3: """cras amet qui numquam amavit quique amavit cras amet
        ver novum, ver iam canorum, vere natus orbis est,
        vere concordant amores, vere nubunt alites""",
    ("anapaestic dimeter",) * 4: """Audax nimium qui freta primus
        rate tam fragili perfida rupit
        terrasque suas post terga videns
        animam levibus credidit auris""",
    ("ionic tetrameter", "ionic tetrameter", "ionic dimeter"): """
        Miserarum est neque amori dare ludum neque dulci
        mala vino lavere, aut exanimari metuentis
        patruae verbera linguae.""",
    ("anapaestic dimeter", "anapaestic dimeter", "anapaestic monometer", "paroemiac"): """
        πολλῶν ταμίας Ζεὺς ἐν Ὀλύμπῳ,
        πολλὰ δ’ ἀέλπτως κραίνουσι θεοί·
        φρενὸς αὐθάδους.
        τοιόνδ’ ἀπέβη τόδε πρᾶγμα.""",
    ("trochaic tetrameter",) * 2: """ὦ βαθυζώνων ἄνασσα Περσίδων ὑπερτάτη,
        μῆτερ ἡ Ξέρξου γεραιά, χαῖρε, Δαρείου γύναι""",
    ("comic trimeter",) * 4: """μετὰ ταῦθ’, ὅπως νῷν ἐγένεθ’ υἱὸς οὑτοσί,
        κοινῇ ξυνέβημεν κἀθέμεθα Φειδιππίδην.
        τοῦτον τὸν υἱὸν λαμβάνουσ’ ἐκορίζετο,
        ὥσπερ Μεγακλέης, ξυστίδ’ ἔχων. ἐγὼ δ’ ἔφην""",
}


def scanned(text, metre=None):
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    return scan_passage(parse(lines, form="verse"), metre)


def counted(scansion, name, metre):
    features, counts, _ = profile(scansion)
    return counts[:, features.index(Feature(name, metre))].tolist()


@pytest.mark.parametrize(("metres", "text"), POEMS.items())
def test_the_metres_of_drama_are_recognised(metres, text):
    assert tuple(scanned(text).metre) == metres


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("vel hic Pamphilus iurabat quotiens Bacchidi", "iambic shortening (hic)"),
        ("nunc turba nulla est: otium et silentium est", "2 prodelisions"),
        ("agendi tempus mihi datum est, nec nullus sum", "final s dropped (nullus)"),
    ],
)
def test_early_prosody(line, note):
    assert note in scanned(line, "senarius").notes[0]


def test_a_shortened_syllable_is_shown_short():
    scansion = scanned("vel hic Pamphilus iurabat quotiens Bacchidi", "senarius")
    assert scansion.quantities == ["uu-u----uu--ux"]
    assert "".join(s.quantity for s in scansion.syllables_of(0)) == scansion.quantities[0]
    assert scansion.syllables.long[:3].tolist() == [False, False, True]


def test_hiatus_is_easier_where_the_speaker_may_change():
    line = "Scio, Demipho{} audacter quam vis dicito"
    paused, unpaused = (scanned(line.format(stop), "senarius") for stop in (".", ""))
    assert "hiatus" in paused.notes[0]
    assert paused.confidence[0] > unpaused.confidence[0]


def test_shuffled_verse_is_not_taken_for_senarii():
    rng, words = random.Random(0), (FABLE.split() * 12)
    rng.shuffle(words)
    text = "\n".join(" ".join(words[at : at + 6]) for at in range(0, len(words), 6))
    assert not scanned(text).scanned.any()


def test_only_true_breaches_of_porsons_law_are_counted():
    scansion = scanned(
        """Ἄτλας, ὁ χαλκέοισι νώτοις οὐρανὸν
        Εἴθ’ ὤφελ’ Ἀργοῦς μὴ διαπτάσθαι σκάφος
        ἄριστα τοίνυν ταῦτά γ’ οὐδεὶς βούλεται
        ἄριστα τοίνυν πάντα, σιγήσω γὰρ οὖν""",
        "trimeter",
    )
    assert scansion.scanned.all()
    assert counted(scansion, "breach of Porson's law", "trimeter") == [1, 0, 0, 0]


def test_meyers_and_luchss_laws_are_counted_and_not_imposed():
    scansion = scanned(
        """hanc ego polivi versibus senariis
        qui vult bonos videre vir malos pati
        postquam dixit tot verba, venerunt viri""",
        "senarius",
    )
    assert counted(scansion, "breach of Luchs's law", "senarius") == [0, 1, 0]
    assert counted(scansion, "breach of Meyer's law", "senarius") == [0, 0, 1]


def test_the_report_counts_resolutions_pauses_and_final_o(write):
    rows = {
        "167": "ferrumque et ignes et deos et fulmina.",
        "168": "Rex est timendus.",
        "168b": "Rex meus fuerat pater.",
        "169": "Non metuis arma? Sint licet terra edita.",
        "170": "Cupio videre; nemo te cogit mori",
    }
    tables = scan(write("".join(f"<x {n}> {row}\n" for n, row in rows.items()), "x.tess")).tables
    assert tables["drama"][["count", "out_of"]].values.tolist() == [[3, 4], [3, 6], [1, 2]]
    assert tables["resolutions"][["element", "count"]].values.tolist() == [[1, 1], [2, 1], [9, 1]]


def test_a_comedy_that_trained_no_model(data):
    from benchmarks.metre.drama import play
    from benchmarks.metre.plays import COMEDY, within

    scansion = scan_passage(play("plautus.trinummus"))
    for metre, ranges in COMEDY["plautus.trinummus"].items():
        assert scansion.in_metre(metre)[within(scansion, ranges)].mean() > 0.85

import cProfile
import json
import pstats
import re
import shutil

import numpy as np
import pytest

import varro
from varro.analysis import echoes
from varro.document import Document
from varro.intertext.index import cache
from varro.readers import load, parse
from varro.report import AnnotatedPassage, Chart, Paragraph
from varro.report.page import render_body

CAESAR = """Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani,
tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, legibus
inter se differunt. Gallos ab Aquitanis Garumna flumen, a Belgis Matrona et Sequana dividit. Horum
omnium fortissimi sunt Belgae, propterea quod a cultu atque humanitate provinciae longissime absunt,
minimeque ad eos mercatores saepe commeant atque ea quae ad effeminandos animos pertinent important,
proximique sunt Germanis, qui trans Rhenum incolunt, quibuscum continenter bellum gerunt."""
ILIAD = """μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος
οὐλομένην, ἣ μυρί᾽ Ἀχαιοῖς ἄλγε᾽ ἔθηκε,
πολλὰς δ᾽ ἰφθίμους ψυχὰς Ἄϊδι προΐαψεν"""
SPARROW = """Passer, deliciae meae puellae,
quicum ludere, quem in sinu tenere,
cui primum digitum dare appetenti
et acris solet incitare morsus,
cum desiderio meo nitenti
carum nescio quid lubet iocari
et solaciolum sui doloris,
credo ut tum gravis acquiescat ardor:
tecum ludere sicut ipsa possem
et tristis animi levare curas!"""


@pytest.fixture(scope="module")
def report(remedia):
    return varro.analyse(remedia)


def test_it_opens_with_the_answer_and_ends_with_methods_and_citations(report):
    assert report.headline.startswith("The style is Ovid's")
    assert "32 hexameters, 32 pentameters" in report.headline
    methods, citations = report.blocks[-2:]
    assert (methods.title, citations.title) == ("Methods", "Citations")
    assert report.signature["inputs"][0]["sha256"][:12] in methods.text
    for cited in ("Chen", "Nagy", "Pavlopoulos", "Varro"):
        assert cited in methods.text and cited in citations.text
    assert "LASLA" in citations.text


def test_its_parts_agree_with_the_commands(report, remedia):
    attribution, scansion = varro.attribute(remedia), varro.scan(remedia)
    assert report.tables["candidates"].equals(attribution.tables["candidates"])
    lines = report.tables["lines"]
    assert lines["quantities"].equals(scansion.tables["lines"]["quantities"])
    assert lines["share"].equals(attribution.tables["lines"]["share"])
    assert report.summary["words"] == varro.read(remedia).summary["words"]


@pytest.mark.parametrize("options", [{}, {"passage": "10-50"}])
def test_the_text_is_read_scanned_and_tagged_once(remedia, options):
    with cProfile.Profile() as profile:
        varro.analyse(remedia, **options).render("html")
    calls = {name: stats[1] for (_, _, name), stats in pstats.Stats(profile).stats.items()}
    assert [calls[step] for step in ("read_content", "scan_passage", "tag_passage")] == [1, 1, 1]


def test_the_metrical_profile_is_what_plain_counting_gives(report):
    lines = report.tables["lines"].query("metre == 'hexameter'")
    profile = report.tables["hexameter_profile"].set_index("feature")
    counted = 100 * (lines["feet"].str[0] == "S").mean()
    assert profile.loc["spondee in the first foot", "this text"] == pytest.approx(counted)
    assert profile.columns[1] == "Ovid" and len(profile.columns) == 4
    assert report.tables["pentameter_profile"].set_index("feature")["Ovid"].max() > 95
    assert np.allclose(report.tables["grammar_profile"].iloc[:, 1:].sum(), 100)


def test_each_figure_lies_within_its_range(report):
    for chart in (chart for chart in report.select(Chart) if chart.name.endswith("-profile")):
        own = np.array(chart.data["who"]) == "this text"
        low, rate, high = (np.array(chart.data[name])[own] for name in ("low", "rate", "high"))
        assert (low > -1e-6).all() and (low <= rate + 1e-6).all() and (rate <= high + 1e-6).all()


def test_candidates_narrow_the_verdict_and_the_profile(remedia):
    report = varro.analyse(remedia, candidates=["Tibullus", "Propertius"])
    assert report.summary["verdict"] is None
    assert set(report.tables["grammar_profile"].columns[2:]) == {"Tibullus", "Propertius"}
    assert "Tibullus and Propertius" in report.summary["methods"]


def test_prose_is_not_scanned():
    report = varro.analyse(parse(CAESAR.replace("\n", " ")))
    assert report.summary["form"] == "prose"
    assert "scanned" not in report.summary["methods"]
    assert "grammar_profile" in report.tables and "hexameter_profile" not in report.tables


def test_three_greek_lines_are_scanned_but_given_to_no_one():
    report = varro.analyse(parse(ILIAD))
    assert report.summary["reason"] == "too-short"
    assert report.tables["lines"]["feet"][0] == "DDSDD"
    assert "tagger" not in report.summary["methods"]
    assert not any("LASLA" in citation for citation in report.summary["citations"])
    assert not [name for name in report.tables if name.endswith("_profile")]
    assert "tell for" not in report.select(AnnotatedPassage)[0].caption


def test_lyric_has_no_candidates_but_is_set_beside_the_poets():
    report = varro.analyse(parse(SPARROW))
    assert report.summary["verdict"] is None
    assert "hendecasyllable_profile" in report.tables


@pytest.mark.parametrize("text", ["arma", "Arma virumque cano, Troiae qui primus ab oris", ILIAD])
def test_the_shortest_texts_render_in_every_format(text):
    report = varro.analyse(parse(text))
    assert json.loads(report.render("json"))["summary"]["reason"] == "too-short"
    assert all(report.render(format) for format in ("text", "csv", "html"))


def test_a_text_that_is_its_authors_profile_says_so_in_the_answer(data):
    report = varro.analyse(data / "pedecerto/PERS-satu.xml")
    assert "proves nothing" in report.headline.split("\n")[0]
    assert len(report.tables["windows"]) > 9
    assert "Methods" in [paragraph.title for paragraph in report.select(Paragraph)]


def test_prose_has_the_rhythm_that_the_rhythm_command_finds(remedia):
    prose = parse(" ".join(load(remedia).lines), form="prose")
    report, alone = varro.analyse(prose), varro.rhythm(prose)
    assert report.summary["rhythm"] == alone.summary
    assert alone.headline in report.headline
    assert "rhythm" not in varro.analyse(remedia).summary


def test_a_report_saved_beside_its_text_is_not_read_as_another(remedia, write):
    text = write(remedia.read_bytes(), "poems/remedia.txt")
    varro.read(text).save(text.with_name("report.html"))
    folder = varro.read(text.parent)
    assert folder.summary["lines"] == 64
    assert any("own reports" in warning for warning in folder.warnings)


@pytest.fixture
def library(remedia, write, tmp_path, monkeypatch):
    """One work, which has a couplet of the Remedia."""
    monkeypatch.setenv("VARRO_HOME", str(tmp_path / "home"))
    source = write("\n".join([*SPARROW.split("\n"), *load(remedia).lines[:2]]), "a/Poet_Cento.txt")
    varro.library("adopt", source.parent)
    return source


def test_with_an_empty_library_it_says_how_to_get_echoes(report):
    assert "echoes" not in report.summary and "echoes" not in report.tables
    assert report.headline.endswith("download some works, or name --sources.")


def test_the_first_screen_needs_no_statistics(report):
    first_screen = "\n".join(report.render().split("\n")[:25])
    assert not re.search(r"log-odds|\bbits\b|word shaped", first_screen)
    assert "log-odds" not in render_body(report)


def test_it_finds_the_echoes_that_the_echoes_command_does(remedia, library):
    for sources in ((), library):
        report = varro.analyse(remedia, sources=sources)
        alone = varro.echoes(remedia, sources=sources, top=1)
        assert report.summary["echoes"] == alone.summary and alone.summary["exact"] == 2
        assert report.tables["echoes"].equals(alone.tables["echoes"])
        assert alone.headline in report.headline and "The strongest echoes" in report.render()


@pytest.mark.parametrize(
    ("limit", "remedy"),
    [
        ("_MOST_SECONDS", "`varro library index`"),
        ("_MOST_WORDS", "`varro echoes`"),
        ("_MOST_LIBRARY_WORDS", "`varro echoes`"),
    ],
)
def test_it_does_not_wait_for_echoes(library, monkeypatch, limit, remedy):
    shutil.rmtree(cache.folder())
    monkeypatch.setattr(echoes, limit, 0)
    found = echoes.find_echoes(Document(parse(SPARROW)), ())
    assert found.report is None and remedy in found.note
    assert cache.folder().exists() == (limit == "_MOST_LIBRARY_WORDS")


def test_a_damaged_library_costs_only_the_echoes(library, tmp_path):
    (tmp_path / "home/library/shelf.json").write_text("{")
    assert "index is damaged" in varro.analyse(parse(SPARROW)).headline

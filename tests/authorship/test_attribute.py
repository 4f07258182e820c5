"""Attribution among the shipped authors."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

import varro
from varro.authorship.learning.sets import SETS
from varro.authorship.learning.verdicts import Rules
from varro.authorship.panel import shipped_authors
from varro.readers import load, parse
from varro.report import Chart, Table

CAESAR = """Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani,
tertiam qui ipsorum lingua Celtae, nostra Galli appellantur."""
LOREM = """Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt
ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco laboris
nisi ut aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in voluptate velit
esse cillum dolore eu fugiat nulla pariatur. Excepteur sint occaecat cupidatat non proident, sunt in
culpa qui officia deserunt mollit anim id est laborum."""


@pytest.fixture(scope="module")
def report(remedia):
    return varro.attribute(remedia)


def test_a_work_that_no_profile_has_seen_is_given_to_its_author(report):
    assert (report.summary["verdict"], report.summary["reason"]) == ("Ovid", None)
    assert not report.warnings
    candidates = report.tables["candidates"]
    assert next(iter(report.tables)) == "candidates" and candidates.author[0] == "Ovid"
    assert candidates.probability.sum() + report.summary["probability_of_none"] == pytest.approx(1)


def test_the_report_states_the_error_rate_at_its_length(report):
    assert "passages of 64 lines from whole works left out" in report.render("text").replace(
        "\n", " "
    )


def test_words_lines_and_channels_add_up_to_the_log_odds(report):
    total = report.tables["channels"].share.sum()
    assert report.tables["words"].share.sum() == pytest.approx(total, abs=1e-3)
    assert report.tables["lines"].share.sum() == pytest.approx(total, abs=1e-3)
    (caption,) = (table.caption for table in report.select(Table) if table.name == "channels")
    bar = float(re.search(r"bar of (\S+),", caption)[1])
    odds = report.summary["probability"] / report.summary["probability_of_none"]
    assert np.log(odds) == pytest.approx(total - bar, abs=0.2)  # the schools have a little


def test_a_chief_feature_cites_the_lines_that_have_it(report, remedia):
    features, lines = report.tables["features"], load(remedia).lines
    word = features[features.channel == "vocabulary"].iloc[0]
    for ref in word["where"].split(", "):
        assert word.feature in lines[int(ref) - 1].lower()


def test_every_author_starts_at_equal_odds(report, remedia):
    everyone = varro.attribute(remedia, candidates=list(report.tables["candidates"].author))
    assert everyone.summary == pytest.approx(report.summary)


def test_one_trick_of_metre_names_no_one(data):
    """Every line of it ends in a monosyllable, as more of Juvenal's do than of others'."""
    report = varro.attribute(data / "tesserae-latin/texts/ausonius.technopaegnion.tess")
    assert report.summary["verdict"] is None
    assert report.tables["channels"].set_index("channel").score.idxmax() == "metre"


def test_verse_that_has_lost_its_line_breaks_is_given_to_no_prose_author(remedia):
    report = varro.attribute(parse(" ".join(load(remedia).lines)))
    assert report.summary["verdict"] is None and "line breaks" in report.headline
    assert not {"poetry", "comedy"} & set(report.tables["candidates"].author)
    assert report.signature["settings"]["candidates"] == "all"


@pytest.mark.parametrize("lines", [1, 2, 6])
def test_pasting_a_passage_again_makes_it_no_longer(remedia, lines):
    again = parse("\n".join(load(remedia).lines[:lines] * 40))
    assert varro.attribute(again).summary["reason"] == "too-short"
    assert varro.verify(again, author="Ovid").summary["verdict"] == "undecided"


def test_a_continuator_is_not_given_to_the_author_he_continues(data):
    book = data / "tesserae-latin/texts/caesar.de_bello_gallico.part.8.tess"
    assert varro.attribute(book, candidates="Caesar").summary["verdict"] is None
    assert varro.verify(book, author="Caesar").summary["verdict"] != "consistent"


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.upper().replace("U", "V").encode(),
        lambda text: text.lower().replace("v", "u").encode(),
        lambda text: text.translate(str.maketrans("", "", ",.;:?'")).encode(),
        lambda text: text.replace("\n", "\r\n\r\n").replace(" ", "  ").encode("utf-16"),
        lambda text: f"P. OVIDI NASONIS LIBER\n\n{text}".encode("utf-8-sig"),
    ],
    ids=["capitals", "lower case", "no punctuation", "windows", "title"],
)
def test_how_a_text_is_typed_changes_nothing(report, remedia, write, retype):
    again = varro.attribute(write(retype(remedia.read_text())))
    assert again.summary == report.summary


def test_names_and_editors_spellings_hardly_count(report, remedia):
    text = remedia.read_text()
    for old, new in (
        ("Phyllis", "Turnus"),
        ("Tydides", "Aeneas"),
        ("vuln", "voln"),
        ("totiens", "toties"),
    ):
        text = text.replace(old, new)
    shares = varro.attribute(parse(text)).tables["channels"].share
    assert shares.tolist() == pytest.approx(report.tables["channels"].share.tolist(), abs=0.1)


@pytest.mark.parametrize(
    "text",
    [
        "Arma virumque cano, Troiae qui primus ab oris",
        CAESAR,
        "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος",
        "et",
    ],
)
def test_a_scrap_is_too_short(text):
    found = varro.attribute(parse(text))
    assert (found.summary["verdict"], found.summary["reason"]) == (None, "too-short")
    assert "too short" in found.render("html")


def test_candidates_are_named_in_any_usual_way(remedia):
    found = varro.attribute(remedia, candidates=["virgil", "P. Ovidius Naso"])
    assert found.tables["candidates"].author.tolist() == ["Ovid", "Vergil"]


def test_the_wrong_candidates_get_none_of_these(remedia):
    found = varro.attribute(remedia, candidates="Lucan, Statius")
    assert (found.summary["verdict"], found.summary["reason"]) == (None, "none-of-these")
    assert "Ovid" in found.headline


def test_bad_options_name_the_remedy(remedia):
    with pytest.raises(varro.VarroError, match="Did you mean Vergil"):
        varro.attribute(remedia, candidates=["Vergi", "Ovid"])
    with pytest.raises(varro.VarroError, match="1 or more"):
        varro.attribute(remedia, window=0)


def test_windows_are_consecutive_and_cover_the_text(remedia):
    windows = varro.attribute(remedia, window=30).tables["windows"]
    assert windows.start.tolist() == ["1", "31", "61"]
    assert windows.end.tolist() == ["30", "60", "64"]
    assert windows.reason.iloc[-1] == "too-short"


def test_the_command_needs_no_torch(remedia):
    program = "import sys, varro.cli; sys.modules['torch'] = None; varro.cli.main()"
    command = [sys.executable, "-c", program, "attribute", remedia, "--format", "json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    assert json.loads(output)["summary"]["verdict"] == "Ovid"


@pytest.mark.parametrize(
    ("name", "fewest"), [("latin-verse", 35), ("latin-prose", 50), ("greek-prose", 40)]
)
def test_enough_authors_are_shipped(name, fewest):
    assert len(shipped_authors(SETS[name])) >= fewest


def test_another_edition_of_a_profiles_text_is_noticed_and_left_out(data):
    found = varro.attribute(data / "pedecerto/LVCAN-phar.xml", passage="7.1-200")
    assert found.summary["verdict"] == "Lucan"
    assert "left that part out" in found.warnings[0]
    assert varro.attribute(data / "pedecerto/PERS-satu.xml").summary["reason"] == "circular"


def test_the_eclogues_are_never_anothers(data):
    summary = varro.attribute(data / "pedecerto/VERG-eclo.xml").summary
    assert summary["verdict"] == "Vergil" or summary["reason"] == "undecided"


@pytest.mark.parametrize(
    ("file", "author"),
    [
        ("tesserae-latin/texts/cicero.pro_murena.tess", "Cicero"),
        ("tesserae-latin/texts/glass.washingtonii_vita.tess", None),
        ("tesserae-greek/texts/plato.philebus.tess", "Plato"),
        ("tesserae-greek/texts/new_testament.mark.tess", None),
    ],
)
def test_prose_that_no_profile_has_seen(data, file, author):
    assert varro.attribute(data / file).summary["verdict"] == author


def test_a_cento_is_borrowed_in_every_format(data):
    aeneid = load(data / "pedecerto/VERG-aene.xml").lines
    cento = varro.attribute(parse("\n".join(aeneid[7::101][:64])))
    assert (cento.summary["verdict"], cento.summary["reason"]) == (None, "borrowed")
    assert cento.summary["probability"] is None and "Vergil" in cento.headline
    assert cento.render("csv").splitlines()[1].endswith(",,,borrowed")
    assert cento.tables["borrowed"].source.str.startswith("Vergil").mean() > 0.9


def test_borrowed_words_have_no_share(report):
    borrowed, words = report.tables["borrowed"], report.tables["words"]
    assert (words.share == 0).sum() >= borrowed.words.sum() > 0


def test_two_hands_get_no_single_verdict(data):
    vergil = load(data / "pedecerto/VERG-aene.xml", passage="7.1-200").lines
    statius = load(data / "pedecerto/STAT-theb.xml", passage="3.1-200").lines
    text = parse("\n".join([*vergil, *statius]))
    found = varro.attribute(text)
    assert (found.summary["verdict"], found.summary["reason"]) == (None, "mixed")
    parts = found.tables["parts"]
    assert parts.verdict.tolist() == ["Vergil", "Statius"] and abs(int(parts.start[1]) - 201) < 12
    assert varro.verify(text, author="Vergil").summary["reason"] == "mixed"


def test_filler_is_no_ones():
    text = parse(LOREM, language="latin", form="prose")
    assert varro.attribute(text).summary["verdict"] is None
    assert varro.verify(text, author="Cicero").summary["verdict"] != "consistent"


def test_a_withheld_verdict_has_no_bar_past_the_line(remedia):
    found = varro.attribute(remedia, passage="1-6")
    bars = [chart.data for chart in found.select(Chart) if chart.name == "probabilities"]
    assert found.summary["reason"] == "too-short"
    assert all(max(chart["probability"][:-1]) < 0.6 for chart in bars)


def test_a_long_text_is_counted_in_pieces(report, remedia, monkeypatch):
    monkeypatch.setattr(sys.modules["varro.features.tally"], "_PIECE", 200)
    pieces = varro.attribute(remedia)
    assert "tagger" in [model["name"] for model in pieces.signature["models"]]
    scores = [found.tables["channels"].score.tolist() for found in (pieces, report)]
    assert scores[0] == pytest.approx(scores[1], abs=0.1)


@pytest.mark.parametrize(
    ("file", "author"),
    [("seneca.thyestes", "Seneca"), ("horace.odes.part.4", "Horace")],
)
def test_latin_drama_and_lyric(data, file, author):
    found = varro.attribute(data / f"tesserae-latin/texts/{file}.tess")
    assert found.summary["verdict"] == author


def test_an_abstention_does_not_read_as_a_verdict(report, remedia, monkeypatch):
    just_above = (1 + report.summary["probability"]) / 2
    monkeypatch.setattr(Rules, "threshold", lambda rules, length: just_above)
    withheld = varro.attribute(remedia)
    assert withheld.summary["verdict"] is None
    assert "The nearest is Ovid" in withheld.headline and "%" not in withheld.headline

"""Attribution among the shipped authors."""

import json
import subprocess
import sys

import numpy as np
import pytest

import varro
from varro.authorship.panel import shipped_panel
from varro.readers import load, parse

CAESAR = """Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani,
tertiam qui ipsorum lingua Celtae, nostra Galli appellantur."""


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
    panel = shipped_panel("latin", ["hexameter"])
    bar = panel.rules.calibration.bar(1) - panel.prior.lead
    others = report.tables["candidates"].probability.sum()
    odds = report.summary["probability"] / (1 - others)
    assert np.log(odds) == pytest.approx(total - bar, abs=1e-3)


def test_a_chief_feature_cites_the_lines_that_have_it(report, remedia):
    features, lines = report.tables["features"], load(remedia).lines
    word = features[features.channel == "vocabulary"].iloc[0]
    for ref in word["where"].split(", "):
        assert word.feature in lines[int(ref) - 1].lower()


def test_a_new_text_is_seldom_by_an_author_whose_complete_works_are_known(report, remedia):
    def odds(report):
        probability = report.tables["candidates"].set_index("author").probability
        return probability["Propertius"] / probability["Ovid"]

    named = varro.attribute(remedia, candidates=["Ovid", "Propertius"])
    assert odds(report) == pytest.approx(odds(named) / 10, rel=1e-3)


def test_a_passage_of_those_works_is_weighed_at_equal_odds(data):
    lucan = data / "pedecerto/LVCAN-phar.xml"
    report = varro.attribute(lucan, passage="7.1-64")
    everyone = varro.attribute(
        lucan, passage="7.1-64", candidates=list(report.tables["candidates"].author)
    )
    assert (
        report.summary == pytest.approx(everyone.summary) and report.summary["verdict"] == "Lucan"
    )


def test_one_trick_of_metre_names_no_one(data):
    """Every line of it ends in a monosyllable, as more of Juvenal's do than of others'."""
    report = varro.attribute(data / "tesserae-latin/texts/ausonius.technopaegnion.tess")
    assert report.summary["verdict"] is None and "in metre, and little else" in report.headline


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
    assert varro.verify(book, author="Caesar").summary["verdict"] == "undecided"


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
    ("language", "metre", "fewest"),
    [("latin", "hexameter", 15), ("latin", "prose", 15), ("greek", "prose", 15)],
)
def test_enough_authors_are_shipped(language, metre, fewest):
    assert len(shipped_panel(language, [metre]).candidates) >= fewest


def test_another_edition_of_a_profiles_text_is_noticed_and_left_out(data):
    found = varro.attribute(data / "pedecerto/LVCAN-phar.xml", passage="7.1-200")
    assert found.summary["verdict"] == "Lucan"
    assert "left that part out" in found.warnings[0]
    assert "circular" in varro.attribute(data / "pedecerto/PERS-satu.xml").warnings[0]


def test_the_eclogues_are_never_anothers(data):
    summary = varro.attribute(data / "pedecerto/VERG-eclo.xml").summary
    assert summary["verdict"] == "Vergil" or summary["reason"] == "undecided"


def test_verse_in_another_metre_is_undecided(data):
    found = varro.attribute(data / "latin-library/plautus/amphitruo.txt")
    assert (found.summary["verdict"], found.summary["reason"]) == (None, "undecided")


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

import shutil

import pytest

import varro
from varro.readers import load, parse


def test_an_unseen_work_is_consistent_with_its_author_and_not_with_another(remedia):
    report = varro.verify(remedia, author="Ovidius")
    assert (report.summary["verdict"], report.summary["author"]) == ("consistent", "Ovid")
    evidence = report.tables["evidence"].set_index("channel")
    assert next(iter(report.tables)) == "evidence"
    assert {"metre", "function words", "syntax", "surprise", "metrical distance"} <= set(
        evidence.index
    )
    assert evidence["rank"].between(0.01, 1).all()
    assert evidence.impostors["function words"] > 0.5
    others = ("Propertius", "Tibullus", "Martial", "Vergil")
    claims = [varro.verify(remedia, author=author).summary for author in others]
    assert all(claim["verdict"] != "consistent" and claim["probability"] < 0.5 for claim in claims)
    assert sum(claim["verdict"] == "inconsistent" for claim in claims) >= 3


def test_the_metrical_shares_add_up_to_the_distance(remedia):
    tables = varro.verify(remedia, author="Tibullus").tables
    distance = tables["evidence"].set_index("channel").value["metrical distance"]
    assert tables["metre"].share.sum() == pytest.approx(distance)


@pytest.mark.parametrize("passage", ["1", "1-6"])
def test_where_the_test_is_weak_it_decides_nothing(remedia, passage):
    report = varro.verify(remedia, author="Propertius", passage=passage, window=4)
    assert report.summary["verdict"] == "undecided"
    assert "too weak" in report.render("html")


def test_an_unknown_author_is_named(remedia):
    with pytest.raises(varro.VarroError, match="no profile of 'Tacitus' for Latin verse"):
        varro.verify(remedia, author="Tacitus")


def test_the_punica_passage_is_a_metrical_outlier(data):
    tables = varro.verify(
        data / "pedecerto/SIL-puni.xml", author="Silius", passage="8.144-223"
    ).tables
    assert tables["evidence"].set_index("channel")["rank"]["metrical distance"] < 0.02
    assert tables["metre"].feature[0] == "weak caesura in the second foot"


def test_a_planted_passage_is_located(data):
    host = list(load(data / "pedecerto/LVCAN-phar.xml", passage="4").lines)
    guest = list(load(data / "pedecerto/OV-meta.xml", passage="8.300-359").lines)
    untouched = varro.verify(parse("\n".join(host)), author="Lucan", window=60)
    assert "inconsistent" not in set(untouched.tables["windows"].verdict)
    planted = varro.verify(
        parse("\n".join(host[:300] + guest + host[300:])), author="Lucan", window=60
    )
    windows = planted.tables["windows"]
    assert windows.start[windows.verdict == "inconsistent"].tolist() == ["301"]
    assert abs(int(planted.tables["departures"].start[0]) - 301) < 20


def test_your_own_texts_by_him(data, tmp_path):
    plays = data / "tesserae-latin/texts"
    for play in ("medea", "phaedra", "troades"):
        shutil.copy(plays / f"seneca.{play}.tess", tmp_path / f"{play}.tess")
    report = varro.verify(plays / "seneca.thyestes.tess", author="Seneca", candidates=tmp_path)
    assert report.summary["verdict"] == "consistent"
    assert report.tables["controls"].status.tolist().count("genuine") == 3


def test_prose(data):
    speech = data / "tesserae-latin/texts/cicero.pro_plancio.tess"
    report = varro.verify(speech, author="Cicero", window=1000)
    assert report.summary["verdict"] == "consistent"
    assert len(report.tables["windows"]) == -(-len(load(speech).word_ids) // 1000)
    assert varro.verify(speech, author="Tacitus").summary["verdict"] == "inconsistent"


def test_the_controls_hold_the_text_among_his_works_and_imitations(remedia):
    report = varro.verify(remedia, author="Ovid")
    controls = report.tables["controls"].set_index("work")
    assert set(controls.status) == {"genuine", "imitation", "this text"}
    assert controls.likelihood_ratio["remedia"] == pytest.approx(report.summary["likelihood_ratio"])
    assert report.summary["strength"] in report.headline
    assert report.summary["tested_as"] == "passage"


def test_a_work_is_no_control_for_itself(data):
    report = varro.verify(data / "pedecerto/OV-ibis.xml", author="Ovid")
    controls = report.tables["controls"]
    assert "Ibis" not in set(controls.work[controls.status == "genuine"])
    assert report.summary["tested_as"] == "work" and "whole works" in report.render("text")


def test_a_rejection_leads_with_the_evidence_against(remedia):
    report = varro.verify(remedia, author="Ovid", candidates=["Vergil", "Lucan"])
    assert report.tables["rivals"].author.tolist()[0] == "Ovid"
    assert varro.verify(remedia, author="Martial").tables["features"].share[0] < 0


def test_a_metre_that_he_lacks_is_no_ground_for_rejection(data):
    odes = data / "tesserae-latin/texts/horace.odes.part.4.tess"
    summary = varro.verify(odes, author="Ovid").summary
    assert (summary["verdict"], summary["reason"]) == ("undecided", "metre")


def test_metrical_rates_are_for_the_lines_of_their_own_metre(remedia):
    rates = varro.verify(remedia, author="Ovid").tables["metre"].set_index("feature")
    assert rates.loc["pentameter ends in a disyllable"].tolist()[:2] == pytest.approx([1, 1], 0.05)


def test_an_imitator_who_misses_the_metre_does_not_pass(data):
    report = varro.verify(data / "pedecerto/OV-cons.xml", author="Ovid")
    assert report.summary["verdict"] == "undecided"
    assert report.tables["metre"].feature[0] == "elision"


def test_a_text_that_is_low_in_two_channels_does_not_pass(data):
    report = varro.verify(data / "tesserae-latin/texts/seneca.octavia.tess", author="Seneca")
    assert (report.summary["verdict"], report.summary["reason"]) == ("undecided", "disagreement")
    assert (report.tables["evidence"]["rank"][:5] < 0.01).sum() >= 2


def test_a_low_rank_among_few_passages_is_said_to_mean_little(data):
    play = data / "tesserae-latin/texts/seneca.hercules_oetaeus.tess"
    headline = varro.verify(play, author="Seneca").headline
    assert "less like him than nearly all" in headline and "few of this length" in headline

import json
from pathlib import Path

import numpy as np
import pytest

import varro
from varro import VarroError
from varro.models import Manifest, save_model
from varro.neural import embeddings
from varro.neural.explaining.choice import METHODS
from varro.readers import parse


@pytest.fixture(scope="module")
def passage(verse_by):
    return lambda poet, lines: parse(verse_by(poet, lines, seed=1))


def test_the_additive_networks_map_sums_to_its_score(torch, trained, passage, monkeypatch):
    from varro.neural.encoding.verse import read_verse
    from varro.neural.networks.model import open_model

    monkeypatch.setattr(
        "varro.neural.explaining.maps.LONG_SPAN", 7
    )  # the cuts must make no difference
    path, text = trained("additive")[0], passage("Bassus", 30)
    report = varro.explain(text, model=path)
    table, model = report.tables["syllables"], open_model(path)[0]
    logits = model.network(torch.from_numpy(model.encoder.encode(read_verse([text])).inputs)[None])[
        0
    ]
    assert list(table)[:3] == ["ref", "syllable", "score"]
    assert report.summary["author"] == "Bassus"
    assert table["score"].sum() == pytest.approx(float(logits[1] - logits.mean()), rel=1e-4)
    np.testing.assert_allclose(table["sound"] + table["metre"], table["score"])
    assert "".join(table["syllable"]) == "".join(text.string.split())
    assert table.loc[table["sound"].idxmax(), "word"] in ("murmura", "sullanos")
    assert report.summary["faithfulness"] > 2


@pytest.mark.parametrize(("encoding", "absent"), [("metre", "sound"), ("sound", "metre")])
def test_a_network_gives_no_share_to_what_it_cannot_see(trained, passage, encoding, absent):
    table = varro.explain(passage("Aulus", 4), model=trained("additive", encoding)[0]).tables[
        "syllables"
    ]
    assert not table[absent].any()
    assert table[encoding].all()


@pytest.mark.parametrize(("kind", "method"), [(k, m) for k in METHODS for m in METHODS[k]])
def test_every_method_maps_every_syllable(trained, passage, kind, method):
    report = varro.explain(passage("Aulus", 3), model=trained(kind)[0], method=method)
    table = report.tables["syllables"]
    assert "".join(table["syllable"]) == "".join(passage("Aulus", 3).string.split())
    assert np.isfinite(table[["score", "sound", "metre"]]).all(axis=None)
    assert table["score"].any() or method.endswith("cam")  # which are clipped at zero
    assert report.tables["faithfulness"]["method"].tolist() == [method]


@pytest.mark.parametrize("encoding", ["syllables", "metrons"])
def test_integrated_gradients_and_occlusion_are_what_removal_costs(
    torch, trained, passage, encoding
):
    from varro.neural.encoding.verse import read_verse
    from varro.neural.explaining import methods
    from varro.neural.explaining.maps import Mapper
    from varro.neural.explaining.window import WindowEmbedder
    from varro.neural.networks.model import open_model

    model = open_model(trained("cnn", encoding)[0])[0]
    mapper = Mapper(model, read_verse([passage("Aulus", 8)]))
    window = WindowEmbedder(model)(mapper.inputs, 0)
    whole = window.score(window.embedded)
    summed = mapper.draw(
        "integrated-gradients", 0, mapper.spans("integrated-gradients")
    ).total.sum()
    assert summed == pytest.approx(float(whole - window.score(window.baseline)), rel=0.1, abs=2e-3)
    cell = torch.zeros_like(window.filled)
    cell[0, 3, 5] = True
    lost = float(whole - window.without(cell))
    assert float(methods.draw("occlusion", window)[3, 5]) == pytest.approx(lost, abs=1e-5)


def test_a_map_that_ignores_the_passage_is_exposed(torch, trained, passage, monkeypatch):
    fixed = torch.rand(32, 18, generator=torch.Generator().manual_seed(0))
    monkeypatch.setattr("varro.neural.explaining.methods.draw", lambda method, window: fixed)
    report = varro.explain(passage("Bassus", 32), model=trained("additive")[0])
    assert report.summary["class_alone"] == pytest.approx(1)
    assert "not faithful" in report.warnings[-2]
    assert "same for any passage" in report.warnings[-1]


def test_a_long_passage_is_mapped_to_its_end_and_drawn(trained, passage, tmp_path):
    options = {
        "model": trained("cnn")[0],
        "author": "bassus",
        "compare": True,
        "method": "smoothgrad",
    }
    report = varro.explain(passage("Aulus", 10), **options)
    assert report.summary["author"] == "Bassus"
    assert report.tables["syllables"]["score"].notna().all()
    assert set(report.tables["faithfulness"]["method"]) == set(METHODS["cnn"])
    report.save(tmp_path / "figure.svg")
    assert ">ta<" in (tmp_path / "figure.svg").read_text()
    again = varro.explain(passage("Aulus", 10), **options | {"compare": False})
    assert again.tables["syllables"].equals(report.tables["syllables"])


def test_a_planted_pattern_is_the_poets_first_and_names_are_set_apart(trained, poets):
    report = varro.explain(poets, model=trained("additive")[0], author="Bassus", patterns=True)
    patterns, examples = report.tables["patterns"], report.tables["examples"]
    first = patterns.iloc[0]
    assert "mur" in first["pattern"]
    assert (first["habit"], first["others"], first["confirmed"]) == ("favours", 0, True)
    assert (
        examples.loc[examples["pattern"] == first["pattern"], "text"].str.contains("murmura").all()
    )
    assert patterns["pattern"].str.contains("mur").sum() == 1
    assert (patterns["channel"] == "metre").any()
    assert report.tables["names"]["pattern"].tolist() == ["Sullanos"]
    assert not patterns["pattern"].str.contains("sul").any()


def test_attribution_has_the_tables_of_attribute(trained, verse_by):
    text = parse(f"{verse_by('Aulus', 32, 1)}\n{verse_by('Bassus', 33, 1)}")
    path = trained("additive")[0]
    found = json.loads(varro.attribute(text, model=path, window=32).render("json"))
    assert list(found["tables"]) == ["candidates", "windows"]
    assert sum(row["probability"] for row in found["tables"]["candidates"]) == pytest.approx(1)
    windows = [
        (w["start"], w["end"], w["verdict"], w["reason"]) for w in found["tables"]["windows"]
    ]
    first = found["tables"]["windows"][0]  # Aulus is known only by what he lacks: a close call
    assert first["leader"] == "Aulus"
    assert windows == [
        ("1", "32", *(("Aulus", None) if first["probability"] >= 0.95 else (None, "undecided"))),
        ("33", "64", "Bassus", None),
        ("65", "65", None, "too-short"),
    ]
    assert found["summary"]["verdict"] is None  # half and half is like neither
    assert "measured within the works" in found["warnings"][-1]
    named = varro.attribute(text[32:], model=path)
    assert named.summary["verdict"] == "Bassus"
    assert "no proof of authorship" in named.headline
    assert "strangers' passages" in named.warnings[-1]


def test_a_passage_that_was_trained_on_is_pointed_out(trained, poets):
    text = parse((poets / "Aulus_Carmina.txt").read_text())[:40]
    assert (
        "trained on 40 of these 40" in varro.attribute(text, model=trained("lstm")[0]).warnings[0]
    )


def test_embeddings_have_neighbours_and_probes(trained):
    path = trained("additive")[0]
    nearest = embeddings(path, near=["mur"], map=False).tables["nearest"]
    spelt = embeddings(path, near=["Car"], map=False).tables["nearest"]
    assert set(spelt["syllable"]) == {"kar+A+L+S"}
    assert set(nearest["syllable"]) == {"mur+A+L+S"}
    assert nearest["similarity"].is_monotonic_decreasing
    assert nearest["favoured_by"][0] == "Bassus"
    with pytest.raises(VarroError, match="knows no syllable 'arma'"):
        embeddings(path, near=["arma"], map=False)
    with pytest.raises(VarroError, match="no embeddings of whole syllables"):
        embeddings(trained("additive", "metre")[0], map=False)


def test_a_probe_finds_what_is_there_and_nothing_else(trained):
    from varro.neural.networks.model import open_model
    from varro.neural.space.vectors import Space

    space = Space(open_model(trained("cnn")[0])[0])
    space.directions = np.column_stack([space.features["long"] - 0.5, np.ones(len(space.tokens))])
    accuracy = {probe.feature: probe.accuracy for probe in space.probes()}
    assert accuracy["long"] == 1
    assert accuracy["vowel"] < 0.6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "grad-cam"}, "Choose from: contributions"),
        ({"author": "Vergil"}, "It knows: Aulus, Bassus"),
        ({"patterns": True}, "needs --author"),
        ({"top": 0}, "--top"),
        ({"patterns": True, "author": "Aulus", "method": "saliency"}, "cannot be found by"),
        ({"patterns": True, "author": "Aulus", "compare": True}, "Leave it out"),
    ],
)
def test_bad_options_are_refused(trained, passage, options, message):
    with pytest.raises(VarroError, match=message):
        varro.explain(passage("Aulus", 2), model=trained("additive")[0], **options)


@pytest.mark.parametrize(
    ("kind", "score"), [("additive", 7.39435), ("cnn", 0.38207), ("lstm", -0.13819)]
)
def test_a_network_from_the_first_release_scores_the_same(torch, passage, kind, score):
    stored = Path(__file__).parent / "stored" / f"{kind}.safetensors"
    report = varro.explain(passage("Bassus", 4), model=stored, author="Bassus")
    assert report.tables["faithfulness"]["score"][0] == pytest.approx(score, abs=1e-3)


def test_a_damaged_or_foreign_model_file_is_refused(torch, trained, passage, write, tmp_path):
    good = trained("additive")[0].read_bytes()
    save_model(tmp_path / "tagger", Manifest("tagger"), {})
    save_model(tmp_path / "hollow", Manifest("cnn"), {})
    torch.save({"weights": torch.zeros(3)}, tmp_path / "pickle")
    faults = {
        write(good[:-9], "cut"): "damaged",
        write(good[:-9] + bytes([good[-9] ^ 1]) + good[-8:], "altered"): "checksum",
        tmp_path / "pickle": "not a Varro model",
        tmp_path / "tagger": "is a 'tagger' model",
        tmp_path / "hollow": "Train it again",
        tmp_path / "missing": "no model file",
    }
    for path, message in faults.items():
        with pytest.raises(VarroError, match=message):
            varro.explain(passage("Aulus", 2), model=path)

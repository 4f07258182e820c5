"""Files that earlier releases wrote or accepted still open, and mean what they meant."""

import json
from itertools import islice
from pathlib import Path

import pytest

import varro
from varro import VarroError
from varro.models import Manifest, load_model, save_model
from varro.models.file import FORMAT_VERSION
from varro.readers import parse

STORED = Path(__file__).parent / "stored"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def stored(request):
    return STORED / f"version-{request.param}"


@pytest.mark.parametrize("kind", ["profiles", "additive", "cnn", "lstm"])
def test_a_model_of_authors(stored, kind):
    if kind != "profiles":
        pytest.importorskip("torch", reason="needs the neural extra")
    report = varro.attribute(stored / "bassus.txt", model=stored / f"{kind}.safetensors")
    probability = report.tables["candidates"].set_index("author").probability["Bassus"]
    recorded = json.loads((stored / "probabilities.json").read_text())
    assert probability == pytest.approx(recorded[kind], abs=0.02)


def test_a_tagger(stored):
    text = parse("Filia coronam parat", language="latin")
    words = varro.tag(text, model=stored / "tagger.safetensors").tables["words"]
    assert words.lemma.tolist() == ["filia", "corona", "paro"]
    assert words.feats.tolist() == ["Case=Nom", "Case=Acc", "VerbForm=Fin"]


def test_a_generator(stored):
    report = varro.generate(
        author="Bassus", model=stored / "generator.safetensors", lines=2, seed=0
    )
    written = parse("\n".join(report.tables["lines"].text), language="latin")
    assert varro.scan(written).summary["metres"] == {"hexameter": 2}


def test_a_character_model(stored):
    pytest.importorskip("torch", reason="needs the neural extra")
    from varro.generation.backends.character import Character

    network = Character(load_model(stored / "character.safetensors", "character")).network
    written = set(islice(network.sample("litora ", 0.2, 0), 60))
    assert len(written) > 3
    assert written <= set((stored / "bassus.txt").read_text().lower())


def test_corrections_and_metres():
    files = {name: STORED / f"{name}.txt" for name in ("corrections", "metres")}
    lines = varro.scan(STORED / "verses.txt", **files).tables["lines"].fillna("")
    assert lines.metre.tolist() == ["hexameter", "hexameter", "", "hexameter", "my adonic"]
    assert lines.feet.tolist()[:2] == ["DDSSD", "DSDSD"]


def test_a_model_from_a_later_release_is_refused_by_name(tmp_path):
    save_model(tmp_path / "m", Manifest("tagger", format_version=FORMAT_VERSION + 1), {})
    with pytest.raises(VarroError, match="newer Varro"):
        load_model(tmp_path / "m", "tagger")

"""Attribution among a user's own authors."""

import shutil

import pytest

import varro
from varro.catalogue.authors import author_and_work, canonical_author
from varro.readers import load_authors


@pytest.fixture(scope="module")
def tess(data):
    return lambda name, language="latin": data / f"tesserae-{language}/texts/{name}.tess"


@pytest.fixture(scope="module")
def poets(tess, tmp_path_factory):
    folder = tmp_path_factory.mktemp("poets")
    for name, work in (
        ("A_Aen1", "vergil.aeneid.part.1"),
        ("A_Aen2", "vergil.aeneid.part.2"),
        ("B_Met", "ovid.metamorphoses.part.1"),
        ("B_Oratio", "cicero.pro_marcello"),
    ):
        shutil.copy(tess(work), folder / f"{name}.tess")
    return folder


@pytest.fixture(scope="module")
def model(poets, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "poets.safetensors"
    varro.train("profiles", poets, output=path)
    return path


def test_a_folder_and_its_saved_model_agree(tess, poets, model):
    text = tess("vergil.aeneid.part.9")
    from_folder, from_model = (
        varro.attribute(text, candidates=poets),
        varro.attribute(text, model=model),
    )
    assert from_folder.summary["verdict"] == "A"
    assert from_model.summary == pytest.approx(from_folder.summary)
    assert from_model.warnings == from_folder.warnings
    assert any("B_Oratio" in warning for warning in from_folder.warnings)


def test_two_candidates_do_not_capture_a_third_poet(tess, model):
    for stranger in ("statius.thebaid.part.3", "lucretius.de_rerum_natura.part.2"):
        assert varro.attribute(tess(stranger), model=model).summary["reason"] == "none-of-these"


def test_a_verse_model_refuses_prose(tess, model):
    with pytest.raises(
        varro.VarroError, match="is of Latin verse, and the text was read as Latin prose"
    ):
        varro.attribute(tess("cicero.pro_archia"), model=model)


def test_greek_candidates(tess, tmp_path):
    for name in ("herodotus.histories.part.1", "thucydides.peleponnesian_war.part.1"):
        (folder := tmp_path / name.split(".")[0].title()).mkdir()
        shutil.copy(tess(name, "greek"), folder)
    found = varro.attribute(
        tess("thucydides.peleponnesian_war.part.3", "greek"), candidates=tmp_path
    )
    assert found.summary["verdict"] == "Thucydides"


def test_a_thin_or_nameless_candidate_is_refused(remedia, write, tmp_path):
    lines = remedia.read_text().splitlines(keepends=True)
    write("".join(lines[:10]), "thin/Naso_Remedia.txt")
    with pytest.raises(varro.VarroError, match="Naso has only 10 lines"):
        varro.attribute(remedia, candidates=tmp_path / "thin")
    write("".join(lines), "nameless/poem.txt")
    with pytest.raises(varro.VarroError, match="cannot tell who wrote 'poem'"):
        varro.attribute(remedia, candidates=tmp_path / "nameless")


def test_a_candidate_is_not_evidence_for_himself(remedia, write, tmp_path):
    write(remedia.read_text(), "own/Naso/remedia.txt")
    assert any(
        "circular" in w for w in varro.attribute(remedia, candidates=tmp_path / "own").warnings
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ovid_Met_2", ("Ovid", "Met")),
        ("silius_italicus.punica.part.8", ("Silius Italicus", "punica")),
        ("book_1", (None, "text")),
    ],
)
def test_author_and_work_from_a_name(name, expected):
    assert author_and_work(name) == expected


def test_spellings_of_one_author_are_one_candidate(write, tmp_path):
    for name in ("Virgil/aen1.txt", "Virgil/aen2.txt", "vergilius/georgics.txt", "Ovid/met.txt"):
        write("Arma virumque cano, Troiae qui primus ab oris", name)
    authors = load_authors([tmp_path])
    assert {canonical_author(name): sorted(works) for name, works in authors.items()} == {
        "Ovid": ["met"],
        "Vergil": ["aen", "georgics"],
    }

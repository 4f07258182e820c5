"""The shipped catalogue against the real collections."""

import unicodedata

import pytest

import varro
from training.works import works
from varro.catalogue.entries import catalogue, files_of
from varro.cli import main
from varro.readers import load
from varro.readers.library import list_works


def test_the_two_examples(data, capsys):
    assert main(["surprise", "homer/iliad"]) == 2
    assert "varro library download homer/iliad" in capsys.readouterr().err
    assert (
        main(
            [
                "library",
                "download",
                "homer/iliad",
                "vergil/aeneid",
                "--no-index",
                "--mirror",
                str(data),
            ]
        )
        == 0
    )
    assert "CC BY-SA 4.0" in capsys.readouterr().out
    assert len(varro.surprise("homer/iliad").tables["lines"]) > 15_600
    assert main(["verify", "vergil/aeneid", "--passage", "2.567-588", "--author", "Vergil"]) == 0
    assert "Is Aeneid 2.567-588 by Vergil?" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "citation", "opening"),
    [
        ("tesserae:vergil/aeneid", "10.1", "Panditur"),
        ("pedecerto:horace/satires", "2.1.1", "Sunt quibus"),
        ("perseus:livy/ab-urbe-condita", "21.1.1", "in parte operis"),
        ("tacitus/histories", "1.49", "Galbae corpus"),
        ("pedecerto:tibullus/elegies", "2.1.1", "Quisquis adest"),
        ("suetonius/lives", "nero.1.1", "Ex gente Domitia"),
        ("andocides/on-the-mysteries", "1.1", "τὴν μὲν παρασκευήν"),
    ],
)
def test_files_are_joined_with_the_usual_citations(data, name, citation, opening):
    varro.library("download", name, mirror=data, index=False)
    line = load(name, passage=citation).lines[0]
    assert opening.lower() in unicodedata.normalize("NFC", line).lower()[:40]


@pytest.mark.parametrize(
    ("name", "misprint"), [("catullus/carmina", "arnore"), ("plato/republic", "ηομ")]
)
def test_a_damaged_edition_warns_and_is_not_the_default(data, name, misprint):
    varro.library("download", f"tesserae:{name}", mirror=data, index=False)
    assert any("A better one is" in warning for warning in load(name).work.warnings)
    varro.library("download", name, mirror=data, index=False)
    assert misprint not in " ".join(load(name).lines)


def test_training_sees_each_work_once_and_never_the_remedia():
    ids = {work.id: work for work in works()}
    assert {"ovid/remedia-amoris", "suetonius/nero", "vulgate/genesis"}.isdisjoint(ids)
    assert ids["jerome/vulgate"].kind == "translation"
    assert ids["jacob-balde/lyrica"].period == "neo-Latin"


def test_the_collections_hold_every_work_and_a_sample_loads(data):
    files = files_of([edition for entry in catalogue().entries for edition in entry.editions])
    assert all((data / file.path).stat().st_size == file.size for file in files)
    for work in list_works()[::80]:
        varro.library("download", work.id, mirror=data, index=False)
        text = load(work.id)
        assert (text.work.title, text.language) == (work.title, work.language)

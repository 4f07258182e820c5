import json
import shutil
from pathlib import Path

import pytest

import varro
from varro import VarroError
from varro.readers import load
from varro.readers.library import list_works
from varro.support import folders

VERSE = "Legerat huius Amor titulum nomenque libelli\n"


def present():
    return {work.id for work in list_works() if work.present}


def test_a_folder_of_collections_is_adopted_by_checksum(corpora, write):
    write(VERSE, "corpora/sample/texts/ovid.remedia.tess")
    (corpora / "sample/texts/culex.tess").write_text("<verg. cul. 1> changed")
    (corpora / "sample/texts/gall.tess").rename(corpora / "renamed.txt")
    eclogues = corpora / "sample/texts/ecl.tess"
    eclogues.write_bytes(eclogues.read_bytes().replace(b"\n", b"\r\n"))
    report = varro.library("adopt", corpora)
    shutil.rmtree(corpora)
    assert present() == {"vergil/aeneid", "vergil/eclogues", "caesar/gallic-war"}
    assert "culex.tess, ovid.remedia.tess" in report.warnings[0]
    assert len(load("vergil/aeneid")) == 2


def test_one_checkout_is_adopted(corpora):
    assert varro.library("adopt", corpora / "sample").summary["files"] == 5


@pytest.mark.parametrize(
    ("names", "title", "refs"),
    [
        (["Ovid/Remedia amoris.txt"], "Remedia amoris", ["1"]),
        (["Ovidius_Remedia_amoris.txt"], "Remedia amoris", ["1"]),
        (["ovid/Remedia_amoris.txt", "Lucan/x.txt"], "Remedia amoris", ["1"]),
        (["Ovid/Ovid_Remedia.txt", "Lucan/x.txt"], "Remedia", ["1"]),
        (["Ovid/Remedia/10.txt", "Ovid/Remedia/2.txt"], "Remedia", ["2.1", "10.1"]),
        (["Ovid_Remedia_1.txt", "Ovid_Remedia_2.txt"], "Remedia", ["1.1", "2.1"]),
        (["Ovid/Heroides 15.txt"], "Heroides 15", ["1"]),
    ],
)
def test_ones_own_texts_are_found_by_author_and_title(corpora, write, names, title, refs):
    for name in names:
        write(VERSE, f"mine/{name}")
    varro.library("adopt", "mine")
    text = load(f"ovid/{title.lower()}")
    assert (text.work.author, text.work.title, list(text.refs)) == ("Ovid", title, refs)


def test_ones_own_folder_is_read_in_place_and_never_deleted(corpora, write):
    first = write(VERSE, "mine/Ovid_Remedia.txt")
    write(VERSE, "mine/notes.txt")
    assert "name no author: notes.txt" in varro.library("adopt", "mine").warnings[0]
    write(VERSE, "mine/Ovid_Nux.txt")
    assert present() == {"ovid/remedia", "ovid/nux"}
    assert "your own files" in varro.library("remove", "ovid").warnings[0]
    assert len(present()) == 2
    varro.library("remove", "mine")
    assert not present()
    assert first.read_text() == VERSE


def test_a_folder_that_has_gone_or_grown_can_be_forgotten(corpora, write, monkeypatch):
    for folder in ("gone", "grown"):
        write(VERSE, f"{folder}/Ovid_{folder}.txt")
        varro.library("adopt", folder)
    shutil.rmtree("gone")
    assert list(varro.library().tables["folders"]["found"]) == [True, False]
    monkeypatch.setattr(folders, "MAX_FOLDER_ENTRIES", 1)
    with pytest.raises(VarroError, match="more than the limit"):
        list_works()
    varro.library("remove", "gone", "grown")
    assert "folders" not in varro.library().tables


def test_ones_own_copy_of_a_work_is_its_last_edition(corpora, write):
    write(VERSE, "mine/Virgil/Aeneis.txt")
    write(VERSE, "mine/Virgil/Culex.txt")
    varro.library("download", "vergil/aeneid", mirror=corpora)
    assert "own:vergil/aeneid" in varro.library("adopt", "mine").warnings[0]
    assert (len(load("vergil/aeneid")), len(load("own:vergil/aeneid"))) == (2, 1)
    assert load("vergil/culex").work.author == "Pseudo-Vergil"


def test_a_folder_without_authors_is_refused(corpora, write, snapshot):
    write(VERSE, "mine/poem.txt")
    with pytest.raises(VarroError, match="Author_Title"):
        varro.library("adopt", corpora, "mine")
    assert not snapshot()


def test_removing_takes_only_what_is_named(corpora, home):
    varro.library("adopt", corpora)
    assert varro.library("remove", "sample:vergil/aeneid", "caesar").summary["files"] == 3
    assert load("vergil/aeneid").work.sources[0].name.startswith("other")
    varro.library("remove", "sample", "other")
    assert [path.name for path in (home / "library").iterdir()] == ["shelf.json"]
    assert varro.library("remove", "vergil").headline == "There was nothing to remove."
    assert len(list(corpora.rglob("*.tess"))) == 6


def test_a_library_of_format_1_opens(corpora, home):
    shutil.copytree(Path(__file__).with_name("stored"), home)
    assert present() == {"vergil/culex"}
    assert load("vergil/culex").lines[0].startswith("Lusimus")


def test_a_newer_or_damaged_index_is_named_and_can_be_rebuilt(corpora, home):
    varro.library("download", "caesar", mirror=corpora)
    index = home / "library/shelf.json"
    index.write_text(json.dumps({"format": 2}))
    with pytest.raises(VarroError, match="newer Varro"):
        varro.library("remove", "caesar")
    for damage in ("", "[]", '{"format": 1}', '{"format": "one"}'):
        index.write_text(damage)
        with pytest.raises(VarroError, match="damaged"):
            varro.library()
    index.unlink()
    varro.library("adopt", home / "library")
    assert present() == {"caesar/gallic-war"}


def test_a_home_that_cannot_be_written_is_a_message(corpora, home):
    home.write_text("a file")
    with pytest.raises(VarroError, match="VARRO_HOME"):
        varro.library("download", "caesar", mirror=corpora)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (["fetch", "vergil"], {}, "Choose from: list"),
        (["download"], {}, "Say what to download"),
        (["search", " "], {}, "Say what to search"),
        (["list"], {"mirror": "corpora"}, "goes with download"),
        (["remove", "sampel"], {}, "Did you mean sample"),
        (["list", "vergil/eneid"], {}, "Did you mean vergil/aeneid"),
        (["adopt", "nowhere"], {}, "no file or folder"),
    ],
)
def test_a_wrong_request_names_its_remedy(corpora, words, options, message):
    with pytest.raises(VarroError, match=message):
        varro.library(*words, **options)

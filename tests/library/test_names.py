import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import varro
from varro import VarroError
from varro.catalogue.authors import canonical_author
from varro.catalogue.entries import catalogue
from varro.catalogue.names import look_up
from varro.catalogue.searching import advice, interpret
from varro.readers import load, load_authors, load_corpus
from varro.readers.library import list_works, load_work
from varro.support import folders


@pytest.fixture
def stocked(corpora):
    varro.library("adopt", corpora)


def test_books_are_joined_under_the_proper_title_and_signed(stocked):
    report = varro.read("Virgil/AENEIS", passage="2")
    assert (report.title, list(report.tables["lines"]["ref"])) == ("Aeneid 2.1", ["2.1"])
    assert report.signature["inputs"][0]["name"] == "sample@1234567:aen.1.tess"


def test_a_file_that_holds_its_work_twice_is_read_once(stocked):
    assert len(load("vergil/eclogues")) == 1


def test_a_file_of_the_same_name_wins_except_for_load_work(stocked, write):
    write("Legerat huius Amor titulum nomenque libelli", "vergil/aeneid")
    assert load("vergil/aeneid").lines[0].startswith("Legerat")
    assert load_work("vergil/aeneid").lines[0].startswith("Arma")


def test_load_work_takes_no_path(stocked, corpora):
    for name in (str(corpora / "other/aen.tess"), "corpora/other", "../x", "-", "", "vergil"):
        with pytest.raises(VarroError, match="no work"):
            load_work(name)


def test_the_edition_that_is_present_is_read_and_its_flaw_told(corpora):
    varro.library("download", "other:vergil/aeneid", mirror=corpora)
    assert load("vergil/aeneid").work.warnings == (
        "This edition of Aeneid lacks book 2. A better one is sample:vergil/aeneid.",
    )
    varro.library("download", "vergil/aeneid", mirror=corpora)
    assert (len(load("vergil/aeneid")), len(load("other:vergil/aeneid"))) == (2, 1)


@pytest.mark.parametrize("name", ["Virgil/Aeneis", "Other:vergil/aeneid", "vergilius", "ps-virgil"])
def test_an_absent_text_comes_with_the_command_that_fetches_it(corpora, name):
    with pytest.raises(VarroError, match="not in your library yet") as refusal:
        load(name)
    varro.library(*str(refusal.value).partition("varro library ")[2].split(), mirror=corpora)
    assert len(load(name))


def test_what_is_not_the_authors_says_so(stocked):
    culex = load("vergil/culex").work
    assert (culex.author, culex.warnings) == ("Pseudo-Vergil", ("Not his.",))
    assert varro.read("caesar/de_bello gallico").warnings == ["Book 8 is by Hirtius."]


def test_an_author_alone_is_what_is_securely_his(stocked):
    authors = load_authors(["virgil", "caesar"])
    assert {name: list(works) for name, works in authors.items()} == {
        "Vergil": ["Aeneid", "Eclogues"],
        "Caesar": ["Gallic War"],
    }
    assert list(authors["Caesar"]["Gallic War"][0].refs) == ["1.1"]
    joined = load("vergil")
    assert list(joined.refs) == ["aeneid.1.1", "aeneid.2.1", "eclogues.1.1"]
    assert "Culex" in joined.work.warnings[0]


def test_an_author_only_partly_here_says_what_is_missing(corpora):
    varro.library("download", "vergil/aeneid", mirror=corpora)
    (aeneid,) = load_corpus(["vergil"])
    assert "Eclogues. To fetch the rest: varro library download vergil" in aeneid.work.warnings[0]


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("virgil/aeneis", "vergil/aeneid"),
        ("P. Vergilius Maro/The Aeneid", "vergil/aeneid"),
        ("caesar/de-bello-gallico", "caesar/gallic-war"),
        ("homer/ilias", "homer/iliad"),
        ("Homerus\\Ἰλιάς", "homer/iliad"),
        ("horace/carmina", "horace/odes"),
        ("IVVENALIS/SATVRAE", "juvenal/satires"),
        ("cicero/Pro M. Caelio", "cicero/pro-caelio"),
        ("pliny/epistulae", "pliny-the-younger/letters"),
        ("pseudo-seneca/octavia", "seneca/octavia"),
        ("horace/epistulae", "horace/epistles"),
        ("ovid/remedia", "ovid/remedia-amoris"),
        ("augustinus/de civitate dei", "augustine/city-of-god"),
    ],
)
def test_the_shipped_catalogue_knows_the_usual_names(name, id_):
    assert [entry.id for entry in look_up(name, catalogue().entries)] == [id_]


@pytest.mark.parametrize(
    ("name", "id_", "is_guess"),
    [
        ("Virgil's Aeneid", "vergil/aeneid", False),
        ("Statius’ Thebaid", "statius/thebaid", False),
        ("Ovid, Metamorphoses", "ovid/metamorphoses", False),
        ("The Golden Ass by Apuleius", "apuleius/metamorphoses", False),
        ("tesserae:Homer Iliad", "tesserae:homer/iliad", False),
        ("bellum gallicum", "caesar/gallic-war", True),
        ("aenid", "vergil/aeneid", True),
        ("Homer's Odysey", "homer/odyssey", True),
    ],
)
def test_a_work_is_found_as_people_name_it(name, id_, is_guess):
    meant = interpret(name, catalogue().entries)
    assert (meant.name, id_ in meant.warning) == (id_, is_guess)


@pytest.mark.parametrize(
    "name",
    ["medea", "Ovid's Aeneid", "Ovid's Medea", "philippic 5", "plautos", "hesiod", "aeneid.txt"],
)
def test_a_name_that_is_not_surely_one_work_is_not_guessed_at(name):
    assert interpret(name, catalogue().entries) == (name, "")


def test_a_guess_is_announced_and_deletes_nothing(corpora):
    assert "vergil/aeneid" in varro.library("download", "aenid", mirror=corpora).warnings[0]
    assert "took 'aenid' to mean" in varro.read("aenid").warnings[0]
    assert not load_work("Virgil's Aeneid").work.warnings
    with pytest.raises(VarroError, match="Did you mean vergil/aeneid"):
        varro.library("remove", "aenid")


def test_a_passage_is_not_taken_from_another_work(stocked):
    assert list(load("vergil/aeneid", passage="Verg. Aen. 2.1").refs) == ["2.1"]
    assert list(load("vergil", passage="Ecl. 1.1").refs) == ["eclogues.1.1"]
    assert list(load("caesar/gallic-war", passage="Caes. Gall. 8").refs) == ["8.1"]
    with pytest.raises(VarroError, match=r"cited from 'Georg\.'"):
        load("vergil/aeneid", passage="Georg. 2.1")


def test_the_ids_of_the_first_release_still_name_their_works():
    ids = Path(__file__).with_name("ids-0.1.0.txt").read_text("utf-8").split()
    assert set(ids) <= {entry.id for entry in catalogue().entries}


def test_each_name_in_the_shipped_catalogue_finds_one_work():
    by_author = {}
    for entry in catalogue().entries:
        by_author.setdefault(entry.author, []).append(entry)
    for entry in catalogue().entries:
        theirs = by_author[entry.author]
        assert canonical_author(entry.author) == entry.author
        for name in (entry.id, *(f"{entry.credited}/{title}" for title in entry.titles)):
            assert look_up(name, theirs) == [entry], name


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("vergil/eneid", r"Did you mean vergil/aeneid\?"),
        ("vergl/aeneid", r"Did you mean vergil/aeneid\?"),
        ("metamorphoses", "ovid/metamorphoses or apuleius/metamorphoses"),
        ("aeneid.txt", "no file or folder named 'aeneid.txt'"),
        ("pliny", "pliny-the-elder or pliny-the-younger"),
        ("homer/hymns", "homeric-hymns"),
        ("ovid/gigantomachy", "varro library list ovid"),
        ("pedecerto:homer/iliad", "but in perseus-greek, tesserae-greek"),
        ("loeb:homer/iliad", "no collection 'loeb'"),
        ("poem.txt", r"no file or folder named 'poem.txt'\.$"),
    ],
)
def test_an_unknown_name_gets_the_nearest(name, message):
    with pytest.raises(VarroError, match=message):
        load(name)


@given(
    st.lists(st.sampled_from([*"/:\\.- \0", "ovid", "ps", "fasti", "own"]) | st.text(max_size=3))
)
def test_any_name_finds_works_or_advice(pieces):
    name, entries = "".join(pieces), catalogue().entries
    with suppress(VarroError):
        assert all(entry.editions for entry in look_up(name, entries))
    assert len(advice(name, entries)) < 300


def test_search_goes_by_any_name_of_author_or_work():
    for query in ("Virgil's Aeneid", "aenid"):
        assert [work.id for work in list_works(query)] == ["vergil/aeneid"]
    assert [work.id for work in list_works("bello gallico")] == ["caesar/gallic-war"]
    assert len(varro.library("search", "argonautica").tables["works"]) == 2
    assert "Did you mean vergil" in varro.library("search", "vergl").headline


def test_reading_a_file_does_not_import_the_library(remedia):
    script = "import sys; from varro.readers import load; load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, remedia], text=True)
    assert "readers.loading" in modules
    assert "readers.library" not in modules


def test_a_folder_of_too_much_text_is_refused(write, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FOLDER_BYTES", 10)
    with pytest.raises(VarroError, match="over the limit"):
        load(write("Arma virumque cano", "big/one.txt").parent)

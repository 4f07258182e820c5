import io

import pytest

import varro
from varro import VarroError
from varro.readers import load, load_corpus, parse, text_files


def test_a_folder_is_one_text_in_natural_order(write, tmp_path):
    for name in ("aen10.txt", "aen2.txt", "README.md", ".hidden", "~$aen2.docx", "notes.png"):
        write("arma virumque\ncano", name)
    assert [file.name for file in text_files(tmp_path)] == ["aen2.txt", "aen10.txt"]
    passage = load(tmp_path)
    assert passage.refs == ["2.1", "2.2", "10.1", "10.2"]
    assert passage.line_starts.tolist() == [0, 2, 3, 5, 6]
    assert "notes.png, README.md" in passage.work.warnings[0]
    assert [text.name for text in load_corpus([tmp_path])] == ["aen2", "aen10"]


def test_files_with_their_own_books_keep_their_citations(write, tmp_path):
    write("<verg. aen. 1.1> arma", "a.tess")
    write("<verg. aen. 2.1> conticuere", "b/b.tess")
    assert load(tmp_path).refs == ["1.1", "2.1"]
    write("<verg. ecl. 1.1> Tityre", "c-d.e.tess")
    assert load(tmp_path, passage="c-d_e.1.1").lines == ["Tityre"]


def test_a_folder_of_two_languages_is_not_one_text(write, tmp_path):
    write("arma", "a.txt"), write("μῆνιν", "b.txt")
    with pytest.raises(VarroError, match="both Latin"):
        load(tmp_path)


def test_a_corpus_shares_one_vocabulary(write):
    second = parse("Troiae\ncano ARMA")[1:]
    corpus = load_corpus([write("arma cano"), second])
    assert [passage.word_ids.tolist() for passage in corpus] == [[0, 1], [1, 0]]
    assert corpus.passages[1].words == second.words


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("aër".encode("utf-16"))))
    assert load("-").lines == ["aër"]


def test_what_is_missing_or_misspelt_is_named(tmp_path):
    with pytest.raises(VarroError, match=r"no file or folder named 'texts/aeneid\.txt'"):
        load("texts/aeneid.txt")
    with pytest.raises(VarroError, match="text itself"):
        load("Arma virumque cano, Troiae qui " * 20)
    with pytest.raises(VarroError, match="holds no"):
        load(tmp_path)
    with pytest.raises(VarroError, match="latin, greek"):
        parse("arma", language="french")


def test_the_read_command(write):
    file = write("AENEIDOS LIBER PRIMVS\n\nArma virumque cano.\nTroiae * * * oris\nItaliam")
    report = varro.read(file, passage="1-2")
    assert [report.summary[key] for key in ("language", "form", "words")] == ["latin", "verse", 5]
    assert list(report.tables) == ["lines", "set_aside", "lacunae"]
    assert report.tables["lines"].to_dict("list") == {
        "ref": ["1", "2"],
        "text": ["Arma virumque cano.", "Troiae * * * oris"],
        "row": [2, 3],
    }
    assert report.warnings == ["The text has a lacuna at 2."]

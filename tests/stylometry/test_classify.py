import zipfile

import openpyxl
import pandas as pd
import pytest

from varro import classify, features
from varro.errors import VarroError
from varro.readers import parse
from varro.stylometry.labels import LabelFile
from varro.stylometry.texts import entry

QUICK = {"set": "original", "classifier": "logistic"}
WORKS = ("One", "Two", "Three")
ROWS = "".join(f"Alpha_{work},prose\nBeta_{work},verse\n" for work in WORKS)
ENTRIES = [entry(name) for name in ("Cæsar_Gallic War", "Ovid_Met", "Ovid_Fasti")]


def test_learns_tests_and_predicts(corpus, write):
    report = classify(corpus, labels=write(f"text,genre\n{ROWS}", "labels.csv"), set="original")
    tables = report.tables
    assert next(iter(tables)) == "folds" and list(tables["folds"].texts) == [2, 2, 2]
    assert report.summary["accuracy"] == 1 and "there are 3" in report.warnings[0]
    assert "by one author" in report.warnings[1]
    assert tables["confusion"].to_numpy().tolist() == [["prose", 3, 0], ["verse", 0, 3]]
    assert tables["importances"].importance.sum() == pytest.approx(1)
    assert sorted(tables["predictions"].text) == sorted(f"Gamma_{work}" for work in WORKS)
    assert report.render("html").count("<figure") == 2


@pytest.mark.parametrize("classifier", ["logistic", "svm"])
def test_predicts_from_a_saved_table(corpus, write, tmp_path, classifier):
    features(corpus, set="words").save(table := tmp_path / "table.csv")
    labels = write(ROWS.replace("Beta_Two,verse", "Beta_Two,"), "labels.csv")
    predictions = classify(table, labels=labels, classifier=classifier).tables["predictions"]
    assert predictions.set_index("text").predicted["Beta_Two"] == "verse"


def test_a_saved_tables_rows_are_found_by_any_file_name(write):
    labels = write("Ovid_Met.pdf,epic\nOvid_Fasti.html,elegy", "labels.csv")
    assert [row.entry for row in LabelFile(labels).match(ENTRIES)] == [1, 2]


def test_labels_may_be_numbers(corpus, write):
    labels = write(ROWS.replace("prose", "0").replace("verse", "1"), "labels.csv")
    assert classify(corpus, labels=labels, set="words", folds=2).summary["classes"] == ["0", "1"]


@pytest.fixture
def books(write, compose):
    """Three books of each of two works by each of four authors, and a label file."""
    rows = []
    for author, style in zip("ABCD", ["Alpha", "Alpha", "Beta", "Beta"], strict=True):
        for name in (f"{author}_{work}_{book}" for work in ("Odes", "Epic") for book in "123"):
            path = write(compose(style, 200, name), f"books/{name}.txt")
            rows.append(f"{name},{style},{name[-1]}")
    return path.parent, write("\n".join(["text,label,book", *rows]), "labels.csv")


@pytest.mark.parametrize(
    ("group", "part"), [("work", slice(-2)), ("author", slice(1)), ("Book", slice(-1, None))]
)
def test_folds_keep_a_group_together(books, group, part):
    options = {} if group == "work" else {"group": group}
    held_out = classify(books[0], labels=books[1], **options, **QUICK).tables["held_out"]
    assert (held_out.groupby(held_out.text.str[part]).fold.nunique() == 1).all()


def test_the_ungrouped_protocol_splits_works(books):
    held_out = classify(books[0], labels=books[1], group="none", **QUICK).tables["held_out"]
    assert held_out.fold.nunique() == 5
    assert held_out.groupby(held_out.text.str[:-2]).fold.nunique().max() > 1


def test_a_copy_stays_with_its_text(corpus, write):
    write((corpus / "Alpha_One.txt").read_text()[:4000], "corpus/Anonymous_Excerpt.txt")
    labels = write(f"{ROWS}Anonymous_Excerpt,prose", "labels.csv")
    for seed in range(3):
        folds = classify(corpus, labels=labels, seed=seed, **QUICK).tables["held_out"]
        assert folds.set_index("text").fold[["Alpha_One", "Anonymous_Excerpt"]].nunique() == 1


def test_labels_of_passages(write, compose):
    lines = "".join(compose(style, 100, i) for i, style in enumerate(["Alpha", "Beta"] * 3))
    play = write(
        "".join(f"<p. {n}> {line}\n" for n, line in enumerate(lines.splitlines(), 1)), "play.tess"
    )
    rows = [f"play,{10 * i + 1}-{10 * i + 10},{who}" for i, who in enumerate("ABABA ")]
    labels = write("\n".join(["text,passage,speaker", *rows]), "labels.csv")
    report = classify(play, labels=labels, group="none", set="words", classifier="svm")
    assert report.tables["predictions"].iloc[0, :2].tolist() == ["play 51-60", "B"]


def test_a_result_that_luck_could_give_is_flagged(corpus, write):
    labels = write("Alpha_One,a\nAlpha_Two,b\nBeta_One,a\nBeta_Two,b", "labels.csv")
    assert "do not rely on it" in classify(corpus, labels=labels, **QUICK).headline


@pytest.mark.parametrize(
    "content",
    [
        "Cæsar_Gallic War,prose\nOvid_Met,verse\nOvid_Fasti,verse",
        "My corpus\r\n\r\nFile;Genre\r\nCÆSAR_GALLIC WAR.TXT; prose \r\n;\r\n"
        "C:\\texts\\Ovid_Met.txt;verse\r\nla/ovid_fasti.tess;Verse\r\n".encode("cp1252"),
        "genre\tname\nprose\tCæsar_Gallic War\nverse\tOvid_Met\nverse\tOvid_Fasti".encode("utf-16"),
        'prose:0,verse:1\nText,Label,Notes\n"Cæsar_Gallic War",prose,"a, b"\nOvid_Met,verse,\n'
        "Ovid_Fasti,verse\nOvid_Met,verse",
        "sep=;\n;text;genre\n;Cæsar_Gallic War;prose\n;Ovid_Met;verse\n;Ovid_Fasti;verse",
    ],
)
def test_label_files_as_they_are_saved(write, content):
    rows = LabelFile(write(content, "labels.csv")).match(ENTRIES)
    assert [(row.entry, row.label) for row in rows] == [(0, "prose"), (1, "verse"), (2, "verse")]


def test_folders_tell_texts_of_one_name_apart(write, compose):
    for author in ("Alpha", "Beta"):
        for work in ("odes", "epic"):
            folder = write(compose(author, 200, work), f"texts/{author}/{work}.txt").parent.parent
    labels = write("Alpha/odes,a\nAlpha/epic.txt,a\nBeta/odes,b\nBeta/epic,b", "labels.csv")
    held_out = classify(folder, labels=labels, **QUICK).tables["held_out"]
    assert sorted(held_out.text[held_out.label == "b"]) == ["Beta/epic", "Beta/odes"]
    with pytest.raises(VarroError, match="Give its folder too"):
        classify(folder, labels=write("odes,a", "labels.csv"), **QUICK)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (
            f"{ROWS}Beta_Thre,verse",
            {},
            r"missing.*Beta_Thre \(line 7\).*nearest name is Beta_Three",
        ),
        (f"text,genre\nLost_Work,drama\n{ROWS}", {}, r"missing.*Lost_Work \(line 2\)"),
        (f"Lost_Work,verse\n{ROWS}", {}, r"missing.*Lost_Work \(line 1\)"),
        (f"{ROWS}Gamma_One,drama", {}, "'drama' has only 1 work: too small to fold"),
        (ROWS, {"folds": 4}, "too small to fold.*--folds 3"),
        (ROWS, {"group": "author"}, "only 1 author"),
        (ROWS, {"group": "period"}, "no --group 'period'"),
        (f"{ROWS}Alpha_One,verse", {}, "labelled both"),
        ("Alpha_One,prose\nAlpha_Two,Prose", {}, "only one class"),
        ("text,genre,period\nAlpha_One,prose,early", {}, "genre, period.*--column"),
        (f"text,genre\n{ROWS}", {"column": "period"}, "no column 'period'"),
        ("Alpha_One\nAlpha_Two", {}, "no column of labels"),
        ("", {}, "names none of the texts"),
        (b"PK\x03\x04", {}, "as .xlsx or CSV"),
    ],
)
def test_bad_labels(corpus, write, content, options, message):
    with pytest.raises(VarroError, match=message):
        classify(corpus, labels=write(content, "labels.csv"), **options, **QUICK)


def test_missing_texts_may_be_ignored(corpus, write):
    labels = write(f"{ROWS}Lost_Work,verse", "labels.csv")
    report = classify(corpus, labels=labels, ignore_missing=True, **QUICK)
    assert report.summary["texts"] == 6 and "Lost_Work" in " ".join(report.warnings)


def workbook(path, *sheets):
    """The last sheet is the one left open."""
    book = openpyxl.Workbook()
    for rows in sheets:
        book.active = sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_labels_in_a_workbook(tmp_path):
    rows = [["My corpus"], [], [None, "Text", "Century"], [None, "Cæsar_Gallic War", -1], []]
    rows += [[None, "ovid_met.txt ", 1], [None, "Ovid_Fasti", None]]
    path = workbook(tmp_path / "labels.xlsx", [["Ovid_Met", "an old draft"]], rows)
    assert [row.label for row in LabelFile(path).match(ENTRIES)] == ["-1", "1", None]


def test_a_workbook_of_features_gives_what_its_csv_gives(corpus, write, tmp_path):
    features(corpus, set="words").save(csv := tmp_path / "table.csv")
    table = pd.read_csv(csv)
    book = workbook(
        tmp_path / "table.xlsx", [["Frequencies"], [*table], *table.to_numpy().tolist()]
    )
    labels = write(ROWS, "labels.csv")
    reports = [classify(file, labels=labels, classifier="logistic") for file in (csv, book)]
    pd.testing.assert_frame_equal(*(report.tables["predictions"] for report in reports))


@pytest.mark.parametrize(
    ("size", "message"), [(10, r"as \.xlsx or CSV"), (101_000_000, "unpacks to more than")]
)
def test_other_archives_are_refused(tmp_path, size, message):
    with zipfile.ZipFile(path := tmp_path / "labels.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * size, compresslevel=1)
    with pytest.raises(VarroError, match=message):
        LabelFile(path).match(ENTRIES)


def test_names_from_the_library(write):
    entries = [entry(n) for n in ("Vergil/Aeneid", "Valerius Flaccus/Argonautica", "Ovid/Ex Ponto")]
    labels = write("perseus:virgil/aeneis,a\nvalerius-flaccus/argonautica,b\nex-ponto,c", "l.csv")
    assert [row.label for row in LabelFile(labels).match(entries)] == ["a", "b", "c"]
    assert (entries[1].author, entries[1].work) == ("Valerius Flaccus", "Argonautica")
    with pytest.raises(VarroError, match=r"missing.*apollonius/argonautica"):
        LabelFile(write("Aeneid,a\napollonius/argonautica,b", "l.csv")).match(entries)


def test_a_texts_label_and_fold_go_to_all_its_samples(corpus, write, tmp_path):
    features(corpus, set="words", sample=400).save(table := tmp_path / "table.csv")
    held_out = classify(table, labels=write(ROWS, "l.csv"), classifier="svm").tables["held_out"]
    assert len(held_out) == 18
    assert (held_out.groupby(held_out.text.str[:-3]).fold.nunique() == 1).all()


def test_a_copy_in_a_saved_table_stays_with_its_text(corpus, write, tmp_path):
    write((corpus / "Alpha_One.txt").read_text(), "corpus/Anonymous_Copy.txt")
    features(corpus, set="words").save(table := tmp_path / "table.csv")
    labels = write(f"{ROWS}Anonymous_Copy,prose", "labels.csv")
    assert "6 groups" in classify(table, labels=labels, classifier="svm").headline


def test_folders_named_for_classes_are_not_authors(write, compose):
    rows = []
    for style, genre, authors in (("Alpha", "prose", "AB"), ("Beta", "verse", "CD")):
        for name in (f"{author}_{work}" for author in authors for work in WORKS):
            folder = write(compose(style, 200, name), f"texts/{genre}/{name}.txt").parents[1]
            rows.append(f"{name},{genre}")
    report = classify(folder, labels=write("\n".join(rows), "l.csv"), group="author", **QUICK)
    assert "4 groups" in report.headline


def test_unlabelled_texts_do_not_choose_the_words_and_a_scrap_is_not_judged(corpus, write):
    scrap = parse("et in terra non est rex")
    report = classify(corpus, scrap, labels=write(ROWS, "l.csv"), set="words", classifier="svm")
    assert "tamen" not in {*report.tables["importances"].feature}
    assert (
        len(report.tables["predictions"]) == 3 and "No prediction for text" in report.warnings[-1]
    )


def test_every_core_learns_what_one_core_does(corpus, write, monkeypatch):
    options = {"labels": write(ROWS, "labels.csv"), "set": "words", "classifier": "logistic"}
    serial = classify(corpus, **options).render("json")
    monkeypatch.setattr("varro.support.cores.WORTH_A_WORKER", 1e-9)
    assert classify(corpus, **options).render("json") == serial

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from varro import VarroError
from varro.generation import generate, survey
from varro.generation.questionnaire.scoring import wilson


@pytest.fixture(scope="module")
def made(primer, tmp_path_factory):
    """A folder with two authors' texts, and a survey made from them."""
    folder, text = tmp_path_factory.mktemp("survey"), primer.read_text()
    (folder / "Caesar_Primer.txt").write_text(text[:5000])
    (folder / "Cicero_Primer.txt").write_text(text[-5000:])
    files = {"page": folder / "survey.html", "key": folder / "survey-key.json"}
    survey(folder, words=20, seed=0, **files)
    return folder


@pytest.fixture
def genuine(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return sorted(made.glob("*.txt"))


@pytest.fixture
def key(made, genuine, tmp_path):
    for name in ("survey.html", "survey-key.json"):
        shutil.copy(made / name, tmp_path)
    return json.loads((tmp_path / "survey-key.json").read_text())


def sheet(key, choose, sitting="1", saved="1"):
    answers = [{"author": choose(p), "origin": "genuine", "comment": ""} for p in key["passages"]]
    fields = {"sitting": sitting, "saved": saved, "reader": "", "comment": "", "answers": answers}
    return json.dumps({"survey": key["survey"], **fields})


def test_the_page_is_blind_and_shuffled(key, tmp_path):
    page, passages = (tmp_path / "survey.html").read_text(), key["passages"]
    kinds = Counter((passage["author"], passage["source"]) for passage in passages)
    assert kinds == {(a, s): 2 for a in ("Caesar", "Cicero") for s in ("genuine", "transformer")}
    assert [passage["source"] for passage in passages[:4]] != ["genuine"] * 4
    assert re.findall(r'lang="la">(.*?) …', page) == [passage["text"] for passage in passages]
    assert all(re.fullmatch(r"([a-uw-z]+[.,;:?!]? ){19}[a-z]+", p["text"]) for p in passages)
    assert not re.search("Primer|transformer|seed|http", page)


def test_answers_are_scored_by_source_with_intervals(key, write):
    def expert(passage):
        return passage["author"] if passage["source"] == "genuine" else "unrecognisable"

    files = [
        write(sheet(key, expert, saved="2"), "first.json"),
        write(sheet(key, lambda _: None), "first, unfinished.json"),
        write(sheet(key, lambda _: "Caesar", sitting="2").encode("utf-16"), "second.json"),
    ]
    report = survey(answers=files)
    assert report.summary["readers"] == 2
    assert report.summary["recognised"] == {"genuine": 0.75, "transformer": 0.25}
    row = report.tables["recognised"].iloc[0]
    assert (row.judgements, row.low, row.high) == (8, *wilson(0.75, 4))
    assert "more than once" in report.warnings[0]


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_answers_typed_into_a_spreadsheet(key, write, separator, encoding):
    rows = [["Latin 2B"], [], ["Reader", "Passage ", "AUTHOR", "Ancient?", "Comment"]]
    for number, passage in enumerate(key["passages"], 1):
        right = passage["source"] == "genuine"
        author = {"Caesar": "Julius Caesar", "Cicero": "cicero"}[passage["author"]]
        answer = [author, "Yes"] if right else ["Unrecognizable", "no"]
        rows.append(
            [{1: "Zoë", 5: "ZOË."}.get(number, ""), f"{number}.0", *answer, "=1+1" * (number == 2)]
        )
    rows += [[""] * 5, ["Ann", "1", "", "", ""]]
    typed = "\r\n".join(map(separator.join, rows)).encode(encoding)
    report = survey(answers=write(typed, "answers.csv"))
    assert report.summary["readers"] == 2
    assert report.summary["recognised"] == {"genuine": 1, "transformer": 0}
    assert report.tables["taken_for_genuine"].share.tolist() == [1, 0]
    assert report.tables["comments"].values.tolist() == [["Zoë", 2, "=1+1"]]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("reader,1,2\nAnn,Caesar,Cicero", "a row for each answer"),
        ("passage,author\n9,Caesar", "line 2: the passage must be from 1 to 8"),
        ("passage,author\n1,Ceasar", "line 2: the survey did not offer 'Ceasar'"),
        ("passage,author,ancient\n1,Caesar,maybe", "yes or no, not 'maybe'"),
        ("passage,author\n1,Caesar\n1,Cicero", "line 3: .* passage 1 twice"),
    ],
)
def test_an_unclear_spreadsheet_is_refused(key, write, typed, message):
    with pytest.raises(VarroError, match=message):
        survey(answers=[write(typed, "answers.csv")])


def test_an_authors_name_stays_text_in_the_page(genuine, write, tmp_path):
    name = "<img src=x>"
    own = write(genuine[0].read_text(), f"{name}_Primer.txt")
    generate(author="Cicero", words=20, seed=0).save("cicero.json")
    with pytest.raises(VarroError, match="cannot imitate <img"):
        survey(own, genuine[1], words=20)
    survey(own, genuine[1], generated=["cicero.json"], words=20)
    page = (tmp_path / "survey.html").read_text()
    assert name not in page
    assert 'value="&lt;img src=x&gt;"' in page


def test_a_key_and_answers_from_the_first_release_are_still_scored():
    stored = Path(__file__).parent / "stored"
    report = survey(key=stored / "survey-key.json", answers=[stored / "answers.json"])
    assert report.summary["recognised"] == {"genuine": 1, "transformer": 0.5}
    assert report.tables["taken_for_genuine"].share.tolist() == [1, 0]


def test_wilsons_interval():
    assert wilson(3 / 8, 8) == pytest.approx((0.137, 0.694), abs=0.001)


def test_wrong_answer_files_are_refused(key, write):
    for content, message in [
        (sheet({**key, "survey": "other"}, lambda _: None), "another survey"),
        (sheet(key, lambda _: "Ovid"), "did not offer"),
        (sheet(key, lambda _: None), "Nobody has chosen"),
        (json.dumps(key), "does not hold answers"),
        ("Caesar, Cicero", "not a JSON file"),
    ]:
        with pytest.raises(VarroError, match=message):
            survey(answers=[write(content, "answers.json")])


def test_a_key_is_never_overwritten(key, genuine):
    with pytest.raises(VarroError, match="exists already"):
        survey(*genuine, page="second.html")


def test_saved_results_can_be_surveyed(genuine):
    generate(author="Caesar", words=20, seed=0).save("caesar.json")
    generate(author="Livy", words=20, seed=0).save("livy.json")
    with pytest.raises(VarroError, match="too short"):
        survey(*genuine, generated=["caesar.json"], words=200)
    with pytest.raises(VarroError, match="genuine texts by Livy"):
        survey(*genuine, generated=["livy.json"], words=20)
    assert survey(*genuine, generated=["caesar.json"], words=20).summary["passages"] == 5

import json
import re
from collections import Counter

import pytest

from varro import VarroError
from varro.generation import generate, survey
from varro.generation.questionnaire.scoring import wilson


@pytest.fixture
def genuine(write, primer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = primer.read_text()
    return write(text[:5000], "Caesar_Primer.txt"), write(text[-5000:], "Cicero_Primer.txt")


@pytest.fixture
def key(genuine, tmp_path):
    survey(*genuine, words=20, seed=0)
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

import json
import unicodedata

import numpy as np
import pandas as pd
import pytest

from papers import holm
from varro import VarroError, surprise
from varro.readers import load
from varro.report import AnnotatedPassage
from varro.surprisal import strangest

METHODS = ("kneser-ney", "holm")
OXIA = str.maketrans("άέήίόύώ", "\u1f71\u1f73\u1f75\u1f77\u1f79\u1f7b\u1f7d")
ENCODINGS = {
    "oxia": lambda line: line.translate(OXIA),
    "decomposed": lambda line: unicodedata.normalize("NFD", line),
    "lunate": lambda line: line.replace("σ", "ϲ").replace("ς", "ϲ"),
    "loose breathing": lambda line: line.replace("Ἀ", "\u0313Α"),
    "spaces": lambda line: line.replace(" ", "  "),
    **{
        f"elision {ord(mark):04X}": lambda line, mark=mark: line.replace("’", mark)
        for mark in "\u02bc\u1fbd\u1fbf'\u0313"
    },
}


def scores(report):
    return report.tables["lines"].select_dtypes("number")


def test_a_planted_run_is_found_with_its_words(poem, verses):
    lines = verses(600)
    lines[250:260] = verses(10, "other")
    report = surprise(poem(lines))
    table, run = report.tables["lines"], report.tables["runs"].iloc[0]
    assert list(table)[:5] == ["ref", "text", "bits_per_char", "perplexity", "adjusted"]
    assert set(table.bits_per_char.nlargest(10).index) == set(range(250, 260))
    assert (run.passage, run.significant) == ("3.51-60", "in the whole text")
    assert report.tables["words"].elsewhere[0] == 0


def test_a_half_line_is_not_the_strangest_for_being_short(poem, verses):
    report = surprise(poem([*verses(298), "Gallia", verses(1, "other")[0]]))
    assert report.summary["most_unexpected"][:2] == ["3.100", "3.99"]


def test_the_strange_word_is_named_as_the_user_spelt_it(poem, verses):
    lines = [*verses(299), "arma virumque Xȳlophōnvs ab oris"]
    assert surprise(poem(lines)).tables["lines"].word.iloc[-1] == "Xȳlophōnvs"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encoding_changes_no_score(poem, verses, method, encoding):
    lines = verses(200, "greek")
    mixed = [*lines[:150], *map(ENCODINGS[encoding], lines[150:])]
    clean, recoded = (scores(surprise(poem(text), method=method)) for text in (lines, mixed))
    pd.testing.assert_frame_equal(clean, recoded)


@pytest.mark.parametrize("method", METHODS)
def test_latin_spelling_changes_no_score(poem, verses, method):
    lines = verses(200)
    respelt = [line.replace("v", "u").replace("ae", "æ").replace("Iu", "Jū") for line in lines]
    clean, other = (scores(surprise(poem(text), method=method)) for text in (lines, respelt))
    pd.testing.assert_frame_equal(clean, other)


def test_twins_are_cited_and_can_be_kept_from_the_model(poem, verses):
    lines, formula = verses(300), "Gallia est omnis divisa in partes tres"
    lines[0], lines[100], lines[200] = formula, f"{formula.upper()}!", formula.replace("est", "et")
    report, alone = surprise(poem(lines)), surprise(poem(lines), without_twins=True)
    assert report.tables["lines"].twins[[0, 200]].tolist() == ["2.1, ≈3.1", "≈1.1, ≈2.1"]
    assert report.tables["repeated"].to_numpy().tolist() == [[formula, 2, "1.1, 2.1"]]
    assert scores(alone).bits_per_char[0] > 2 * scores(report).bits_per_char[0]


def test_scoring_without_a_twin_is_like_never_having_had_it(poem, verses):
    own, rest = verses(100, "other"), verses(200)
    alone = surprise(poem([*own, own[0], *rest]), without_twins=True)
    never = surprise(poem([*own, *rest]))
    assert scores(alone).bits_per_char[:100].tolist() == pytest.approx(
        scores(never).bits_per_char[:100].tolist()
    )


def test_a_passage_is_scored_by_the_rest_of_its_work(poem, verses):
    path = poem(verses(300))
    part = surprise(path, passage="2.5-9")
    pd.testing.assert_frame_equal(
        scores(part), scores(surprise(path))[104:109].reset_index(drop=True)
    )
    assert 0 <= part.summary["percentile"] <= 100


def test_a_text_without_books_is_left_out_in_blocks(write, verses):
    report = surprise(write("\n".join(verses(200))))
    assert (report.summary["left_out"], len(report.tables["books"])) == ("block", 20)


def test_prose_is_scored_by_sentence_and_cited_by_section(poem, verses):
    sentences = [f"“{line.capitalize()}.”" for line in verses(300)]
    sections = [" ".join(sentences[n : n + 3]) for n in range(0, 300, 3)]
    report = surprise(poem(sections, book=25), form="prose", passage="2")
    assert report.tables["lines"].text.tolist() == sentences[75:150]
    assert report.tables["lines"].ref[:4].tolist() == ["2.1", "2.1", "2.1", "2.2"]


@pytest.mark.parametrize("method", METHODS)
def test_a_lacuna_has_no_score(poem, verses, method):
    report = surprise(poem(["* * *", *verses(200), "* * *"]), method=method)
    rows = json.loads(report.render("json"))["tables"]["lines"]
    assert [n for n, row in enumerate(rows) if row["bits_per_char"] is None] == [0, 201]
    assert "most unexpected" in report.render()


def test_a_short_text_is_scored_against_a_reference(poem, verses):
    reference = poem(verses(300), name="reference")
    like, unlike = (
        surprise(poem(verses(2, kind, seed=1)), reference=reference) for kind in ("latin", "other")
    )
    assert like.summary["percentile"] < unlike.summary["percentile"] == 100
    assert "The text" in unlike.render()


def test_a_reference_that_holds_the_text_does_not_vouch_for_it(poem, verses):
    text, rest = verses(5, "other"), verses(300)
    held = surprise(poem(text), reference=poem(rest + text, name="whole"))
    apart = surprise(poem(text), reference=poem(rest, name="rest"))
    assert held.summary["bits_per_char"] == pytest.approx(apart.summary["bits_per_char"])
    assert any("holds the text itself" in warning for warning in held.warnings)


def test_a_text_that_holds_its_reference_does_not_vouch_for_that_part(poem, verses):
    part = poem(verses(200), name="part")
    whole = surprise(poem(verses(200) + verses(200, seed=1)), reference=part)
    assert scores(whole).bits_per_char[:200].tolist() == pytest.approx(
        scores(surprise(part)).bits_per_char.tolist()
    )


def test_two_works_get_cross_scores(poem, verses):
    borrowed = verses(3, "other", seed=1)
    report = surprise(poem(verses(200) + borrowed), reference=poem(verses(200, "other"), name="b"))
    assert np.flatnonzero(report.tables["lines"].cross_score > 0).tolist() == [200, 201, 202]
    assert report.summary["positive_cross_scores"] == 3


def test_what_cannot_be_scored_is_refused_with_a_remedy(poem, verses):
    long, short = poem(verses(200)), poem(verses(5), name="short")
    for text, options, message in [
        (short, {}, "too short.*--reference"),
        (long, {"reference": short}, "reference is too short"),
        (long, {"reference": long}, "the text itself"),
        (long, {"reference": poem(verses(200, "greek"), name="greek")}, "same language"),
        (long, {"order": 0}, "from 1 to 12"),
        (long, {"method": "guess"}, "kneser-ney or holm"),
        (poem(verses(100) * 2, name="twice"), {"without_twins": True}, "twice"),
    ]:
        with pytest.raises(VarroError, match=message):
            surprise(text, **options)


@pytest.mark.parametrize(("name", "other"), [("iliad", "odyssey"), ("odyssey", "iliad")])
def test_the_published_scores_are_repeated(data, name, other):
    text, reference = map(holm.published_verses, (name, other))
    crossed = surprise(text, reference=reference, method="holm")
    differences = holm.greatest_differences(name, surprise(text, method="holm"), crossed)
    assert max(differences.values()) < 1e-6
    assert crossed.summary["chi_square"] == pytest.approx(25.17, abs=0.005)


def test_the_perseus_iliad(data):
    paper, report = (surprise(holm.perseus("iliad"), method=method) for method in METHODS[::-1])
    assert paper.summary["most_unexpected"] == holm.MOST_UNEXPECTED["iliad"]
    assert report.summary["bits_per_char"] < 2.109
    assert not report.summary["significant_runs"] and "strongest runs" not in report.render()
    assert abs(scores(report).corr("spearman").adjusted["ivf"]) < 0.2


@pytest.mark.parametrize("count", [0, 7, 200])
def test_in_brief_a_short_text_is_scored_against_its_language(poem, verses, count):
    report = strangest(load(poem([*verses(count), "arma virumque Xȳlophōnvs ab oris"])))
    assert report.summary["learned_from"] == "Latin verse at large"
    assert report.tables["surprise"].word.iloc[-1] == "Xȳlophōnvs"
    assert report.tables["surprise"].bits_per_char.idxmax() == count
    assert not report.warnings and "adjusted" not in report.render()


def test_in_brief_a_long_text_has_the_scores_of_surprise(poem, verses):
    passage = load(poem(verses(900)), passage="2")
    brief = strangest(passage, every_line=True)
    assert brief.tables["surprise"].bits_per_char.equals(scores(surprise(passage)).bits_per_char)
    assert brief.select(AnnotatedPassage)[0].shown == list(range(100))

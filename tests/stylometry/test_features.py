import re
import unicodedata
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import features
from varro.errors import VarroError
from varro.readers import load_corpus, parse, text_files

LATIN = (
    "Cn. Pompeius, qui fortissimus erat, cum hostibus pugnavit atque vicit. "
    "Quid ipsis dissimulas, o Marce? Cum venisset, prius quam ad urbem eundum erat, illumque vidit."
)
GREEK = (
    "ὦ ἄνδρες, οὗτος μὲν σοφώτατος, ὃς ταῦτ’ εἶπε πρὸς ἄλλαις. τί δὲ λέγει τις περὶ ἡμῶν αὐτῶν; "
    "Καὶ λέγει τι μᾶλλον ἢ ὥστε φέρειν."
)
RARE = """quidam iste alius ipse idem priusquam antequam quominus dum quin superlatives
atque_consonant gerunds_and_gerundives cum vocatives"""


def row(text, **options):
    return features(parse(text), **options).tables["features"].iloc[0].drop("text")


def counted(text, feature, **options):
    return list(features(parse(text), list=feature, **options).tables["occurrences"].counted)


def test_original_is_the_published_table(data):
    def key(name):
        return re.sub("[^a-z0-9]", "", name.lower())

    table = pd.read_csv(data / "known-answers/features/stylometry_data_final.csv", thousands=",")
    table = table.set_index(table["Corpus Name"].map(key)).query("Characters < 45_000")
    files = [file for file in text_files(data / "tesserae-latin") if key(file.stem) in table.index]
    texts = load_corpus(files)
    ours = features(*texts, set="original").tables["features"].set_index("text")
    assert list(map(key, ours)) == list(map(key, table.columns[:26])) and len(ours) > 350
    table = table.loc[[key(file.stem) for file in files]]
    theirs = table.iloc[:, :26].to_numpy()
    errors = (ours.round(5) - theirs).abs() / np.where(theirs, theirs, 1)
    # Their edition has slightly fewer characters, which can tip the rounding of the same count.
    characters = [len(re.findall("[A-Za-z0-9]", text.string)) for text in texts]
    same_count = (
        ours.mul(characters / table.Characters.to_numpy(), axis=0) - theirs
    ).abs() < 5.01e-6
    limits = {
        "mean_length_relative_clauses": (0.005, 0.02),
        "relative_clauses": (0.017, 0.10),
        "mean_sentence_length": (0.025, 0.12),
    }
    for name, error in errors.items():
        if name in RARE.split():
            assert same_count[name].mean() >= 113 / 130 and error.median() < 1e-9, name
        else:
            median, ninetieth = limits.get(name, (0.005, 0.02))
            assert error.median() <= median and error.quantile(0.9) <= ninetieth, name


@pytest.mark.parametrize(
    ("feature", "words"),
    [
        ("demonstrative_pronouns", ["illumque"]),
        ("ipse", []),
        ("prepositions", []),
        ("Superlatives", ["fortissimus", "dissimulas,"]),
        ("priusquam", ["prius quam"]),
        ("atque + consonant", ["atque vicit."]),
        ("cum", ["Cum"]),
        ("conjunctions", ["atque", "illumque"]),
        ("vocatives", ["o Marce"]),
        ("gerunds and gerundives", ["eundum"]),
        ("mean_length_relative_clauses", ["qui fortissimus erat", "quam ad urbem eundum erat"]),
    ],
)
def test_original_keeps_its_gaps(feature, words):
    assert counted(LATIN, feature, set="original") == words


def test_original_is_per_character():
    values, letters = row(LATIN, set="original"), len(re.findall(r"\w", LATIN))
    assert values["superlatives"] == pytest.approx(2 / letters)
    assert values["mean_sentence_length"] == pytest.approx(letters / 3)
    assert values["relative_clauses"] == 1 and len(values) == 26


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_macrons_do_not_cut_words(form):
    marked = unicodedata.normalize(form, "Cæsar dē illīs ē castrīs mīsit.")
    plain = "Caesar de illis e castris misit."
    assert row(marked, set="original").equals(row(plain, set="original"))
    assert (
        unicodedata.normalize("NFC", *counted(marked, "demonstrative_pronouns", set="original"))
        == "illīs"
    )


def test_greek_as_published():
    values = row(GREEK, set="original")
    length = len(GREEK.replace(" ", ""))
    counts = (values * length).astype(float).round(6)
    assert counts[["allos", "demonstratives", "reflexives", "hoste"]].tolist() == [0, 1, 2, 0]
    assert counts[["conjunctions", "men", "particles", "superlatives"]].tolist() == [1, 1, 2, 1]
    assert counted(GREEK, "indefinites", set="original") == ["τι"]
    assert values["interrogative_sentences"] == values["vocative_sentences"] == pytest.approx(1 / 3)
    lengths = [len(part.replace(" ", "")) + 1 for part in re.split("[.;]", GREEK)[:3]]
    assert values["variance_sentence_length"] == pytest.approx(np.var(lengths))
    assert len(values) == 23


def test_greek_corrected():
    assert counted(GREEK, "demonstratives") == ["οὗτος", "ταῦτ’"]
    assert counted(GREEK, "conjunctions") == ["Καὶ", "ἢ"]
    assert row(GREEK)["allos"] == pytest.approx(1000 / 24)


@pytest.mark.parametrize("counting", ["original", "corrected"])
def test_greek_in_any_encoding(counting):
    other = unicodedata.normalize("NFD", GREEK).replace("’", "\u02bc").replace(";", "\u037e")
    assert row(other, set=counting).equals(row(GREEK, set=counting))


@given(
    st.lists(st.sampled_from(["et", "in", "arma", "non"]), min_size=6, max_size=30),
    st.integers(2, 4),
    st.integers(0, 2),
)
def test_skip_grams_are_every_choice_of_words(words, n, skip):
    expected = Counter(
        " ".join(words[i] if i in chosen else "*" for i in range(chosen[0], chosen[-1] + 1))
        for chosen in combinations(range(len(words)), n)
        if chosen[-1] - chosen[0] < n + skip
    )
    text = parse(" ".join(words), language="latin")
    table = features(text, set="words", ngram=n, skip=skip).tables["features"].iloc[0, 1:]
    assert dict(table * len(words) / 100) == pytest.approx(dict(expected))


def test_grams_too_long_for_a_machine_word():
    assert counted(LATIN, "qui_fortissimus_erat_", set="characters", ngram=21) == [
        "qui fortissimus erat"
    ]


def test_the_list_has_citations_and_the_users_spelling(write):
    text = write("<v. 1.7> Arma virumque cano\n<v. 1.8a> IVVENIS venit et Juvenis abit\n", "v.tess")
    report = features(text, set="words", list="juvenis")
    assert next(iter(report.tables)) == "occurrences"
    first, second = report.tables["occurrences"].itertuples()
    assert (first.ref, first.counted, first.after) == ("1.8a", "IVVENIS", "venit et Juvenis abit")
    assert second.counted == "Juvenis"
    with pytest.raises(VarroError, match="The nearest: superlatives"):
        features(text, set="original", list="superlative")


def test_samples_add_up_to_the_whole(corpus):
    text = corpus / "Beta_One.txt"
    parts, whole = (
        features(text, set="words,original", sample=size).tables["features"] for size in (300, None)
    )
    assert parts.nec.mean() == pytest.approx(whole.nec[0]) and parts.nec.nunique() > 1
    first = row("".join(text.read_text().splitlines(keepends=True)[:30]), set="original")
    assert parts.loc[0, ["dum (2)", "vocatives"]].tolist() == list(first[["dum", "vocatives"]])


def test_a_feature_named_text_keeps_its_own_column():
    table = features(parse("textus et textor"), set="characters", ngram=4).tables["features"]
    assert table["text"][0] == "text" and table["text (2)"][0] > 0


def test_every_core_gives_what_one_core_does(corpus, remedia, monkeypatch):
    def tables():
        reports = (
            features(corpus, set="corrected,lemmas,pos,words", sample=500, list="prepositions"),
            features(remedia, remedia, set="metre"),
        )
        return [report.render("json") for report in reports]

    serial = tables()
    monkeypatch.setattr("varro.support.cores.WORTH_A_WORKER", 1e-9)
    assert tables() == serial


APOLOGY = "Ὅτι μὲν ὑμεῖς, ὦ ἄνδρες Ἀθηναῖοι, πεπόνθατε ὑπὸ τῶν ἐμῶν κατηγόρων, οὐκ οἶδα· ἐγὼ δ᾽ οὖν"
BARE = "Οτι μεν υμεις, ω ανδρες Αθηναιοι, πεπονθατε υπο των εμων κατηγορων, ουκ οιδα· εγω δ᾽ ουν"


@pytest.mark.parametrize("counted", ["words", "characters", "corrected"])
def test_a_text_and_its_unaccented_copy_count_alike(write, counted):
    report = features(write(APOLOGY, "a.txt"), write(BARE, "b.txt"), set=counted)
    table = report.tables["features"].set_index("text").dropna(axis=1)
    assert table.loc["a"].equals(table.loc["b"].rename("a"))
    assert table.loc["a", {"words": "αθηναιοι", "characters": "αιο", "corrected": "men"}[counted]]
    assert any("Accents and breathings are ignored" in warning for warning in report.warnings)


def test_attributions_traits_are_sets_with_their_words(remedia):
    report = features(remedia, set="function-words", list="function word: et")
    assert set(report.tables["occurrences"].counted.str.lower()) == {"et"}
    rate = 100 * len(report.tables["occurrences"]) / report.tables["texts"].words[0]
    assert report.tables["features"]["function word: et"][0] == pytest.approx(rate)


def test_rhythm_is_a_set_of_shares():
    text = parse("Quo usque abutere patientia nostra? Haec mihi esse videatur.", form="prose")
    table = features(text, set="rhythm").tables["features"]
    assert table.filter(like="ending_").sum(axis=1)[0] == pytest.approx(1)
    assert table.filter(like="cursus_").sum(axis=1)[0] == pytest.approx(1)

"""The sets that rest on tags: a file's own, so that the counts are exact, or the tagger's."""

import pytest

from varro import classify, compare, features
from varro.errors import VarroError
from varro.readers import parse

ANNOTATED = """
Cum SCONJ _; uenisset VERB Number=Sing; ipsis DET Case=Dat; maximus ADJ Degree=Abs; , PUNCT _;
qui PRON PronType=Rel; cum ADP _; eo PRON Case=Abl; erat AUX _; , PUNCT _; ut ADV _;
mundus NOUN Case=Nom; . PUNCT _

Quod SCONJ _; eo VERB Number=Sing; ad ADP _; pugnandum VERB VerbForm=Ger; atque CCONJ _;
iaceo VERB _; , PUNCT _; heu INTJ _; o INTJ _; Marce PROPN Case=Voc; , PUNCT _;
quae PRON PronType=Int; dissimulas VERB _; ? PUNCT _
"""
PASSAGE = (
    "Juvenis, cujus virtus maxima erat, ad urbem videndam venit atque jussit ut ejus servi "
    "ipsis verbis hujus viri parerent. Vt vidit, cum sociis armisque abiit."
)


def conllu(columns="{0}\t{1}\t_\t{2}"):
    sentences = (
        [word.split() for word in sentence.split(";")] for sentence in ANNOTATED.split("\n\n")
    )
    return "\n".join(
        "".join(
            f"{n}\t{word[0]}\t{columns.format(*word)}\t_\t_\t_\t_\n"
            for n, word in enumerate(words, 1)
        )
        for words in sentences
    )


def row(text, **options):
    return features(text, **options).tables["features"].iloc[0].drop("text")


@pytest.fixture
def annotated(write):
    return write(conllu(), "own.conllu")


@pytest.mark.parametrize(
    ("counting", "feature", "words"),
    [
        ("corrected", "ipse", ["ipsis"]),
        ("corrected", "demonstrative_pronouns", ["eo"]),
        ("corrected", "superlatives", ["maximus"]),
        ("corrected", "gerunds_and_gerundives", ["pugnandum"]),
        ("corrected", "mean_length_relative_clauses", ["qui cum eo erat"]),
        ("corrected", "prepositions", ["cum", "ad"]),
        ("corrected", "cum", ["Cum"]),
        ("corrected", "atque_consonant", ["atque iaceo"]),
        ("corrected", "vocatives", ["Marce"]),
        ("original", "demonstrative_pronouns", ["eo", "eo"]),
        ("original", "gerunds_and_gerundives", ["mundus", "pugnandum"]),
        ("modified", "superlatives_tagged", []),
        ("modified", "conjunctions_tagged", ["Cum", "Quod", "atque"]),
        ("modified", "ut_adverb", ["ut"]),
        ("expanded", "interjections", ["heu o"]),
        ("expanded", "SCONJ VERB", ["Cum uenisset", "Quod eo"]),
        ("expanded", "NOUN SCONJ", []),
        ("lemmas", "cum", ["Cum", "cum"]),
    ],
)
def test_a_files_own_tags_are_counted(annotated, counting, feature, words):
    report = features(annotated, set=counting, list=feature)
    assert list(report.tables["occurrences"].counted) == words
    assert not report.signature["models"]


def test_corrected_is_per_thousand_words(annotated):
    values = row(annotated)
    assert values["prepositions"] == pytest.approx(2000 / 21)
    assert values[["relative_clauses", "interrogative_sentences"]].tolist() == [0.5, 0.5]
    assert values["mean_sentence_length"] == 10.5


def test_the_sizes_of_the_sets(annotated):
    sizes = {name: len(row(annotated, set=name)) for name in ("corrected", "modified", "expanded")}
    assert sizes == {"corrected": 29, "modified": 27, "expanded": 276}
    longer = row(annotated, set="expanded", ngram=3, skip=1)
    assert longer["SCONJ * DET"] == longer["SCONJ VERB * ADJ"] == pytest.approx(100 / 21)


def test_annotation_that_is_missing_is_named(write):
    plain = write(conllu("_\t{1}\t_\t_"), "plain.conllu")
    assert row(plain, set="modified")["cum_tagged"] > 0
    assert row(plain)["cum"] > 0 and "Tagged anew" in features(plain).warnings[-1]
    with pytest.raises(VarroError, match="no lemmas"):
        features(plain, set="lemmas")


def test_the_default_set_ignores_spelling():
    values = row(parse(PASSAGE))
    plain = PASSAGE.translate(str.maketrans("vVjJ", "uUiI"))
    assert values.equals(row(parse(plain))) and values.equals(row(parse(PASSAGE.replace("a", "ā"))))
    found = [
        "superlatives",
        "gerunds_and_gerundives",
        "ipse",
        "atque_consonant",
        "relative_clauses",
    ]
    assert (values[found] > 0).all()


def test_the_taggers_licence_is_stated():
    report = features(parse(PASSAGE))
    assert "non-commercial" in report.render() and report.signature["models"]


@pytest.mark.parametrize("counting", ["modified", "expanded"])
def test_greek_is_not_counted_by_a_list_of_latin_words(counting):
    with pytest.raises(VarroError, match=r"is Greek.*Latin features"):
        features(parse("Δαρείου καὶ Παρυσάτιδος γίγνονται παῖδες δύο"), set=counting)


def test_syntax_in_compare_and_classify(corpus, write):
    assert "9 of 9" in compare(corpus, set="pos").headline
    pair = list(corpus.glob("Alpha*")), list(corpus.glob("Beta*"))
    zeta = compare(*pair[0], against=pair[1], set="corrected", view="zeta").tables["zeta"]
    assert zeta.set_index("feature").favours["personal_pronouns"] == "Beta"
    labels = write("".join(f"{f.name},{f.name[0]}\n" for f in corpus.iterdir()), "labels.csv")
    assert classify(corpus, labels=labels, classifier="svm").summary["accuracy"] == 1


def test_the_papers_counts_on_evalatin(data):
    """Chen and others, Tables 3 and 4: true and false positives together, then the gold."""
    gold = (data / "evalatin-2020/gold").iterdir()
    files = [file for file in gold if not file.name.startswith(("Horatius", "Summa"))]
    published = {"cum": 143, "cum_tagged": 238, "conjunctions": 5168, "interjections": 13}
    for feature, count in published.items():
        assert len(features(*files, set="expanded", list=feature).tables["occurrences"]) == count


def test_without_punctuation_sentences_and_clauses_have_no_value(compose):
    bare = row(parse(compose("Alpha", 400).replace(".", ""), language="latin"))
    assert sorted(name for name, value in bare.items() if value != value) == [
        "interrogative_sentences",
        "mean_length_relative_clauses",
        "mean_sentence_length",
        "relative_clauses",
    ]


def test_a_mixture_of_taggers_is_reported(annotated, remedia):
    assert "their own tags" in features(annotated, remedia).warnings[-1]

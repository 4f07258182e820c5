import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from varro import compare, features
from varro.errors import VarroError
from varro.stylometry import trees
from varro.stylometry.distances import DISTANCES
from varro.stylometry.table import FeatureTable

GREEK = "Δαρείου καὶ Παρυσάτιδος γίγνονται παῖδες δύο, πρεσβύτερος μὲν Ἀρταξέρξης."
TABLE = [
    ["", "et", "in", "non", "sed"],
    ["Ovid_Met", "3.5", "1.5", "0.75", "0.25"],
    ["Ovid_Fasti", "3.25", "1.25", "1", "0.5"],
    ["Vergil_Aeneid", "4.5", "1.75", "0.5", "0.125"],
]


def distances(report):
    return report.tables["distances"].set_index("text")


@pytest.mark.parametrize("name", DISTANCES)
def test_distances_are_stylos(data, name):
    folder = data / "known-answers/stylo"
    ours = distances(compare(folder / "frequencies.csv", distance=name))
    theirs = pd.read_csv(folder / f"{name}.csv", index_col=0)
    assert list(ours.index) == list(theirs.index)
    assert np.abs(ours.to_numpy() - theirs.to_numpy()).max() < 1e-6


@given(
    arrays(float, (4, 5), elements=st.integers(0, 9).map(float)), st.sampled_from(list(DISTANCES))
)
def test_distances_are_symmetric_and_finite(values, name):
    matrix = DISTANCES[name].matrix(FeatureTable([], [], values, ranked=True))
    assert np.isfinite(matrix).all() and (matrix >= 0).all()
    assert np.allclose(matrix, matrix.T) and np.allclose(matrix.diagonal(), 0)


def test_authors_cluster(corpus):
    report = compare(corpus)
    assert next(iter(report.tables)) == "distances"
    assert all(row.text[:4] == row.nearest[:4] for row in report.tables["neighbours"].itertuples())
    assert "9 of 9" in report.headline
    json.loads(report.render("json"))


def test_the_order_of_the_files_does_not_matter(corpus):
    files = sorted(corpus.iterdir())
    one, other = (distances(compare(*order, most_frequent=20)) for order in (files, files[::-1]))
    assert np.allclose(one, other.loc[one.index, one.columns])


def test_pca_is_that_of_the_standardised_features(corpus):
    from sklearn.decomposition import PCA

    tables = compare(corpus, set="original", view="pca").tables
    values = tables["features"].set_index("text")
    expected = PCA(2).fit_transform((values - values.mean()) / values.std())
    assert np.allclose(np.abs(tables["pca"][["x", "y"]]), np.abs(expected))
    loading = tables["loadings"].set_index("feature").pc1["dum"]
    assert loading == pytest.approx(np.corrcoef(values["dum"], tables["pca"].x)[0, 1])


def test_mds_keeps_three_distances_exactly(corpus):
    report = compare(*sorted(corpus.iterdir())[::3], view="mds")
    points = report.tables["mds"][["x", "y"]].to_numpy()
    assert np.allclose(np.linalg.norm(points[:, None] - points, axis=2), distances(report))


def test_ward_joins_as_r_does():
    # Lance and Williams: (2 * 4 + 2 * 6 - 2) / 3 = 6.
    tree = trees.cluster(["a", "b's", "c d"], np.array([[0, 2, 4], [2, 0, 6], [4, 6, 0.0]]))
    assert tree.newick() == "('c d':6,(a:2,'b''s':2):4);\n"


def test_a_consensus_keeps_what_most_trees_have():
    def tree(first, second):
        return trees.Tree(
            "abcd", [trees.Fork(first, 1), trees.Fork(second, 1), trees.Fork((4, 5), 2)]
        )

    ab, ac, ad = tree((0, 1), (2, 3)), tree((0, 2), (1, 3)), tree((0, 3), (1, 2))
    assert trees.consensus([ab, ab, ac]).newick() == "((a,b)67,(c,d)67)100;\n"
    assert trees.consensus([ab, ac, ad]).newick() == "(a,b,c,d)100;\n"


@pytest.mark.parametrize("counted", ["words", "characters", "original", "words,original"])
def test_a_consensus_of_any_features(corpus, counted):
    newick = compare(corpus, set=counted, view="consensus").render("newick")
    assert newick.count("_") == 9 and newick.endswith(")100;\n")


def test_culling_drops_words_that_some_texts_lack(corpus):
    assert "enim" in compare(corpus, culling=33).tables["features"]
    culled = compare(corpus, culling=34).tables["features"]
    assert "enim" not in culled and "et" in culled


def test_samples(corpus):
    text = corpus / "Alpha_One.txt"
    assert list(distances(compare(text, sample=350)).index) == [
        f"Alpha_One #{n}" for n in (1, 2, 3)
    ]
    drawn = [distances(compare(corpus, sample=500, draws=2, seed=seed)) for seed in (1, 1, 2)]
    assert len(drawn[0]) == 18 and drawn[0].equals(drawn[1]) and not drawn[0].equals(drawn[2])


@pytest.mark.parametrize("counted", ["words", "original"])
def test_rolling_finds_a_planted_passage(corpus, compose, write, counted):
    text = write(
        "".join(
            compose(author, 600, author + str(i))
            for i, author in enumerate(["Alpha", "Beta", "Alpha"])
        )
    )
    report = compare(text, against=corpus, view="rolling", sample=300, step=300, set=counted)
    windows = report.tables["windows"]
    assert list(windows.nearest) == ["Alpha"] * 2 + ["Beta"] * 2 + ["Alpha"] * 2
    assert b"<svg" in b"".join(report.as_file("svg"))


def test_zeta_finds_each_sides_words(corpus):
    report = compare(*corpus.glob("Alpha*"), against=list(corpus.glob("Beta*")), view="zeta")
    zeta = report.tables["zeta"].set_index("feature")
    assert zeta.zeta["enim"] == 1 and zeta.favours["enim"] == "Alpha"
    assert zeta.zeta["nec"] == -1 and zeta.beyond_chance.sum() == 12


def test_labels_make_the_groups(corpus, write):
    labels = write("Alpha_One,early\nAlpha_Two,early\nBeta_One,late", "labels.csv")
    assert compare(corpus, labels=labels, view="zeta").summary["groups"] == ["early", "late"]
    groups = compare(corpus, labels=labels).tables["pca"].group
    assert dict(groups.value_counts()) == {"unlabelled": 6, "early": 2, "late": 1}


def test_zeta_finds_nothing_within_one_style(corpus):
    report = compare(corpus / "Alpha_One.txt", corpus / "Alpha_Two.txt", view="zeta")
    assert report.summary["markers"] == 0


def test_stylos_working_folders(corpus, compose, write):
    write("mfw.min = 100\n", "stylo_config.txt")
    assert len(distances(compare(corpus.parent))) == 9
    write(compose("Alpha"), "oppose/primary_set/a.txt")
    folder = write(compose("Beta"), "oppose/secondary_set/b.txt").parent.parent
    assert compare(folder, view="zeta").summary["groups"] == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "Frequencies\n\n" + "\r\n".join(map(";".join, TABLE)).replace(".", ",")),
        (
            "t.csv",
            "\n".join(",".join([*row[1:], row[0], "ok"]) for row in [*TABLE, ["Total", *"9421"]]),
        ),
        ("t.tsv", "\n".join(map("\t".join, TABLE)).encode("utf-16")),
        (
            "table_with_frequencies.txt",
            "\n".join(" ".join([f'"{a}"', *rest]) for a, *rest in zip(*TABLE, strict=True))[3:],
        ),
    ],
)
def test_tables_as_they_are_saved(write, name, content):
    clean = compare(write("\n".join(map(",".join, TABLE)), "clean.csv"))
    assert distances(compare(write(content, name))).equals(distances(clean))
    assert list(clean.tables["pca"].group) == ["Ovid", "Ovid", "Vergil"]


@pytest.mark.parametrize("counted", ["words", "original"])
def test_a_saved_table_gives_the_same_distances(corpus, tmp_path, counted):
    features(corpus, set=counted).save(saved := tmp_path / "table.csv")
    for name in ("delta", "minmax"):
        direct = compare(corpus, set=counted, distance=name)
        assert np.allclose(distances(compare(saved, distance=name)), distances(direct))


def test_a_bad_cell_is_named(write):
    with pytest.raises(VarroError, match="line 3: column 4 holds 'x'"):
        compare(write("\n".join(map(",".join, TABLE)).replace(",1,", ",x,"), "t.csv"))


def test_two_texts_are_not_given_a_delta(corpus):
    pair = corpus / "Alpha_One.txt", corpus / "Beta_One.txt"
    assert compare(*pair).summary["distance"] == "minmax"
    with pytest.raises(VarroError, match="three texts"):
        compare(*pair, distance="delta")


def test_one_text_empty_texts_and_mixed_languages(corpus, write):
    with pytest.raises(VarroError, match="only one text"):
        compare(corpus / "Alpha_One.txt")
    with pytest.raises(VarroError, match=r"empty\.txt"):
        compare(corpus, write("", "empty.txt"))
    with pytest.raises(VarroError, match=r"mixed languages.*Greek: xenophon"):
        compare(corpus, write(GREEK, "xenophon.txt"))


def test_the_same_text_on_both_sides(corpus, write):
    text = corpus / "Alpha_One.txt"
    copy = write(text.read_text().upper(), "copy.txt")
    half = write(text.read_text()[:3000], "half.txt")
    with pytest.raises(VarroError, match="same text"):
        compare(text, copy)
    assert "copy" not in distances(compare(corpus, copy))
    assert "half is in Alpha_One" in " ".join(compare(corpus, half).warnings)
    for view in ("zeta", "rolling"):
        with pytest.raises(VarroError, match="same text is on both sides"):
            compare(half, against=corpus, view=view)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample": 0}, "at least 1"),
        ({"sample": 5000}, "too few for a sample"),
        ({"sample": 2}, "the limit is 3,000"),
        ({"culling": 101}, "percentage"),
        ({"draws": 2}, "needs --sample"),
        ({"step": 2}, "needs --view rolling"),
        ({"set": "nouns"}, "Choose from"),
        ({"set": "original", "most_frequent": 5}, "no effect"),
        ({"skip": 1}, "needs --ngram"),
        ({"ngram": 9, "skip": 9}, "Lower --ngram"),
        ({"view": "zeta"}, "two groups"),
        ({"view": "rolling"}, "--against"),
    ],
)
def test_bad_options(corpus, options, message):
    with pytest.raises(VarroError, match=message):
        compare(corpus, **options)


def test_figures(corpus, tmp_path):
    report = compare(corpus)
    for name, mark in (("tree.svg", b"Alpha_One"), ("pca.pdf", b"%PDF"), ("mds.png", b"PNG")):
        report.save(tmp_path / name)
        assert mark in (tmp_path / name).read_bytes()


def test_labels_for_texts_that_were_not_given_are_passed_over(corpus, write):
    labels = write("Alpha_One,early\nAlpha_Two,early\nLost_Work,late", "labels.csv")
    assert "Lost_Work" in " ".join(compare(corpus, labels=labels).warnings)


def test_a_passage_narrows_the_text_and_not_the_candidates(corpus, write, compose):
    text = write(compose("Beta", 3000, "long"))
    report = compare(text, against=corpus, view="rolling", passage="150-300")
    assert [*report.summary["nearest"]] == ["Beta"]


def test_a_table_needs_names_and_a_count_left_blank_is_none(write):
    with pytest.raises(VarroError, match="no column of names"):
        compare(write("et,in,non\n3.25,2.5,1\n3.5,2.25,2\n4.5,1.75,3", "table.csv"))
    counts = write("text,et,in,non\nA_a,30,20,\nB_b,10,20,20\nC_c,20,10,20", "table.csv")
    assert compare(counts).tables["features"].non[0] == 0

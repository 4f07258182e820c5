"""Pavlopoulos, Sandell, Konstantinidou and Bozzone (2024), "HoLM": its tables beside ours.

    python -m papers.holm [FOLDER]

With a folder, the paper's figure is drawn there too, one file for each poem.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import varro
from benchmarks.surprise.published import POEMS, published_scores
from training.data import collection
from varro.readers import parse

PUBLISHED = {
    "Spearman, perplexity and IVF": (0.669, 0.702),
    "Pearson of their logs": (0.581, 0.618),
    "Spearman, perplexity and median 5-gram frequency": (-0.646, -0.667),
    "Pearson of their logs ": (-0.688, -0.715),
    "Pearson, perplexity and names (Perseus text)": (-0.007, -0.003),
    "Share of verses without names (Perseus text)": (0.65, 0.73),
    "Positive cross-scores": (511, 272),
    "Chi-square": (25.17, 25.17),
}
MOST_UNEXPECTED = {
    "iliad": ["5.887", "11.385", "5.723", "2.363", "13.589"],
    "odyssey": ["11.320", "19.177", "11.415", "5.368", "12.453"],
}
MOST_REPEATED = {"iliad": [15, 10, 9, 9, 8], "odyssey": [30, 25, 20, 19, 15]}
HIGH_CROSS_SCORES = {
    "iliad": {"6.490": 5059.86, "1.485": 4717.82, "13.821": 3963.98},
    "odyssey": {"24.488": 4789.3, "22.124": 3075.1, "11.270": 2706.8},
}


def published_verses(poem):
    """The authors' own verses. Reading would tidy away surplus spaces that their scores count."""
    table = published_scores(poem)
    read = parse("".join(f"<hom. {r.book}.{r.line}>\t{r.text}\n" for r in table.itertuples()))
    return replace(read, work=replace(read.work, title=poem.title(), lines=list(table.text)))


def perseus(poem):
    return next((collection("perseus-greek") / "data/tlg0012" / POEMS[poem]).glob("*grc*.xml"))


def figures(scored, crossed, edition):
    """Our values, in the order of PUBLISHED."""
    correlations = scored.tables["correlations"].set_index("measure")
    return [
        *correlations.loc["ivf", ["spearman", "pearson_of_logs"]],
        *correlations.loc["median_5gram", ["spearman", "pearson_of_logs"]],
        edition.tables["correlations"].set_index("measure").pearson["names"],
        (edition.tables["lines"].names == 0).mean(),
        crossed.summary["positive_cross_scores"],
        crossed.summary["chi_square"],
    ]


def greatest_differences(poem, scored, crossed):
    theirs, ours, cross = published_scores(poem), scored.tables["lines"], crossed.tables["lines"]
    valid = theirs.ppl > 0  # Odyssey 10.235 is published as 0
    return {
        "log perplexity": abs(np.log(ours.perplexity[valid] / theirs.ppl[valid])).max(),
        "IVF": abs(ours.ivf - theirs.ivf).max(),
        "cross-score, relative": abs(cross.cross_score / theirs.cross_score - 1).max(),
    }


def compare(poem, verses, other, folder):
    scored = varro.surprise(verses, method="holm")
    crossed = varro.surprise(verses, reference=other, method="holm")
    edition = varro.surprise(perseus(poem), method="holm")
    published = [values[list(POEMS).index(poem)] for values in PUBLISHED.values()]
    cross = crossed.tables["lines"].set_index("ref").cross_score
    rows = [
        *zip(PUBLISHED, published, figures(scored, crossed, edition), strict=True),
        *((f"Cross-score of {ref}", v, cross[ref]) for ref, v in HIGH_CROSS_SCORES[poem].items()),
    ]
    print(f"\n{poem.title():52}{'published':>10}{'Varro':>10}")
    for name, theirs, ours in rows:
        print(f"{name:52}{theirs:10g}{round(ours, 3 if abs(ours) < 1 else 2):10g}")
    print("Most unexpected, published:   ", *MOST_UNEXPECTED[poem])
    print("  from the authors' verses:   ", *scored.summary["most_unexpected"])
    print("  from the Perseus edition:   ", *edition.summary["most_unexpected"])
    print("Most repeated, published:     ", *MOST_REPEATED[poem])
    print(scored.tables["repeated"][["count", "text"]].head().to_string(index=False, header=False))
    if poem == "odyssey":
        print("10.235 is missing from the published ranking because its score is published as 0.")
    for name, difference in greatest_differences(poem, scored, crossed).items():
        print(f"Greatest difference in {name}: {difference:.1e}")
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        scored.save(Path(folder) / f"holm-{poem}.png")


def main(folder=None):
    iliad, odyssey = map(published_verses, POEMS)
    compare("iliad", iliad, odyssey, folder)
    compare("odyssey", odyssey, iliad, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])

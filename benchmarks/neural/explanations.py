"""How far the networks' explanations and verdicts can be trusted.

FOLDER holds the models that ``python -m papers.nagy FOLDER`` trains.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

import pandas as pd
from lxml import etree

import varro
from benchmarks.neural import nagy_split
from training.data import collection
from varro.readers import load

PLANTED_IN, PLANTED_SHARE = "Statius", 0.05
OTHER_WORKS = {"VERG-eclo": "Vergil", "HOR-arpo": "Horace", "OV-medi": "Ovid", "OV-ibis": "Ovid"}
STRANGERS = ("PERS-satu", "ENN-anna", "AVSON-ordo", "PROP-ele1", "TIB-ele1")
FEW = ("Vergil", "Ovid", "Lucan", "Horace")


def faithfulness(folder, kinds):
    """Every method, on the first 64 lines of each work's test block."""
    passages = [(work.author, work.test_passage()[:64]) for work in nagy_split.works()]
    print(f"{'':32}{'top 5%':>8}{'random':>8}{'ratio':>7}{'class alone':>13}")
    for kind in kinds:
        model = folder / f"{kind}.safetensors"
        reports = (varro.explain(p, model=model, author=a, compare=True) for a, p in passages)
        table = pd.concat(report.tables["faithfulness"] for report in reports)
        for method, row in table.groupby("method", sort=False).mean().iterrows():
            top, random_ = row["top_removed"], row["random_removed"]
            print(
                f"{kind:10}{method:22}{top / row['score']:8.1%}{random_ / row['score']:8.1%}"
                f"{top / random_:7.1f}{row['class_alone']:13.0%}"
            )


def planted():
    """End one of a poet's lines in twenty with a word that the other poets use too."""
    chance = random.Random(0)
    files = [file for work in nagy_split.works() for file in work.files]
    (target,) = next(work.files for work in nagy_split.works() if work.author == PLANTED_IN)
    tree = etree.parse(target)
    endings = [word for word in tree.iter("word") if word.get("sy") == "6A6X"]
    for word in chance.sample(endings, round(PLANTED_SHARE * len(list(tree.iter("line"))))):
        word.text = "campis"
    with tempfile.TemporaryDirectory() as folder:
        forged, model = Path(folder) / target.name, Path(folder) / "model.safetensors"
        tree.write(forged, encoding="utf-8")
        files[files.index(target)] = forged
        varro.train("additive", *files, output=model)
        report = varro.explain(*files, model=model, author=PLANTED_IN, patterns=True, top=3)
    print(f"Planted in {PLANTED_IN}: campis, to end {PLANTED_SHARE:.0%} of his lines")
    print(
        report.tables["patterns"][["pattern", "weight", "rate", "others", "confirmed"]].to_string()
    )


def other_works(folder, kinds):
    """Verdicts on works that the networks never saw, 64 hexameters at a time."""
    for kind in kinds:
        for name in (*OTHER_WORKS, *STRANGERS):
            text = load(collection("pedecerto") / f"{name}.xml")
            elegy = text.work.scansion()[1].metre == "P"
            model = folder / f"{kind}.safetensors"
            report = varro.attribute(text, model=model, window=64 * (1 + elegy))
            windows = report.tables["windows"]
            answers = Counter(windows["verdict"].fillna(windows["reason"]))
            whole = report.summary["verdict"] or report.summary["reason"]
            print(f"{kind:10}{name:12}{OTHER_WORKS.get(name, '-'):8}{whole:15}{dict(answers)}")


def few_poets():
    """How often a network that knows only a few of Nagy's poets names one for the rest."""
    works = nagy_split.works()
    strangers = [work.test_passage()[:384] for work in works if work.author not in FEW]
    for poets in (FEW[:2], FEW):
        with tempfile.TemporaryDirectory() as folder:
            files = [file for work in works if work.author in poets for file in work.files]
            varro.train("additive", *files, output=(model := Path(folder) / "model.safetensors"))
            reports = [varro.attribute(text, model=model, window=64) for text in strangers]
        verdicts = pd.concat(report.tables["windows"]["verdict"] for report in reports)
        print(
            f"Knowing {', '.join(poets)}, it names somebody for {verdicts.count()} of "
            f"{len(verdicts)} windows by strangers: {verdicts.value_counts().to_dict()}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kinds", nargs="+", default=["additive", "cnn", "lstm"])
    parser.add_argument("--only", choices=["faithfulness", "planted", "other-works", "few-poets"])
    arguments = parser.parse_args()
    if arguments.only in (None, "faithfulness"):
        faithfulness(arguments.folder, arguments.kinds)
    if arguments.only in (None, "other-works"):
        other_works(arguments.folder, arguments.kinds)
    if arguments.only in (None, "few-poets"):
        few_poets()
    if arguments.only in (None, "planted"):
        planted()


if __name__ == "__main__":
    main()

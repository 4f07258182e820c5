"""Chen, Burns, Bolt, Chaudhuri and Dexter (2024), "Leveraging Part-of-Speech Tagging for Enhanced
Stylometry of Latin Literature": Tables 2 to 7 and both figures, published values beside ours.

    python -m papers.chen FOLDER [tagging] [genre]

The figures go into FOLDER, with the table of features, which later runs use again. `tagging` needs
the peers of benchmarks/tagging_peers.py. The paper does not name its texts, so `genre` draws as
many from those of the same group's 2019 paper, and also runs on all of those.
"""

import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import varro
from benchmarks.stylometry.accuracy import published_latin
from benchmarks.tagging import peers as tagging_peers
from training.data import collection
from varro.grammar import Hits
from varro.report import Chart, Report

TAGGERS = ("Varro", "UDPipe 1", "CRF")
THEIR_TAGGERS = ("LightGBM", "FLAIR", "MarMoT", "Lapos")
TABLE_2 = {  # accuracy, then F1
    "classical": ((0.96, 0.97, 0.95, 0.95), (0.92, 0.93, 0.89, 0.89)),
    "cross-genre": ((0.89, 0.91, 0.87, 0.87), (0.79, 0.89, 0.82, 0.81)),
    "cross-time": ((0.82, 0.83, 0.85, 0.84), (0.74, 0.68, 0.74, 0.72)),
    "Perseus": ((0.77, 0.80, 0.84, 0.84), (0.50, 0.53, 0.72, 0.73)),
    "PROIEL": ((0.79, 0.82, 0.95, 0.95), (0.69, 0.73, 0.95, 0.94)),
    "ITTB": ((0.69, 0.73, 0.97, 0.97), (0.46, 0.48, 0.89, 0.90)),
}
TABLE_3 = {  # by the original rule, then by FLAIR's tags
    "cum": (Hits(132, 11, 106), Hits(217, 7, 21)),
    "mean_length_relative_clauses": (Hits(729, 501, 0), Hits(725, 353, 4)),
    "conjunctions": (Hits(3743, 1425, 1941), Hits(5549, 151, 135)),
    "prepositions": (Hits(1227, 0, 2515), Hits(3726, 36, 16)),
}
TABLE_4 = {"superlatives": 330, "superlatives_tagged": 318, "vocatives": 6, "interjections": 13}
TABLE_5 = {
    "quod, SCONJ": Hits(125, 45, 43),
    "ut, SCONJ": Hits(365, 26, 27),
    "ut, ADV": Hits(112, 27, 26),
    "SCONJ": Hits(1553, 137, 130),
    "PRON": Hits(4172, 105, 136),
}
TABLE_6 = {"original": (0.97, 0.015), "modified": (0.98, 0.017), "expanded": (0.98, 0.021)}
TABLE_7 = {
    "original": """superlatives .31, quidam .14, gerunds .13, relative clauses .09, vocatives .08,
        idem .07, personal pronouns .04, antequam .03, prepositions .02, alius .01""",
    "modified": """superlatives* .14, quidam .13, prepositions* .10, conjunctions* .09, gerunds .07,
        ut SCONJ* .07, antequam .05, alius .05, sentence length .05, idem .05""",
    "expanded": """AUX .13, SCONJ ADP .09, relative clauses .07, prepositions* .07, quidam .06,
        gerunds .05, ADJ PROPN .04, INTJ blocks .04, PART ADP .04, ADP PRON .03""",
}
SIZES = {"Prose": 154, "Verse": 180}
DIDACTIC = ("lucretius.", "vergil.georgics", "manilius.")
NARRATIVE = ("vergil.aeneid", "ovid.metam", "lucan.", "valerius_fl", "statius.theb", "silius")

score = cache(tagging_peers.score)


def show(title: str, rows: dict) -> None:
    cells = {name: {key: str(value) for key, value in row.items()} for name, row in rows.items()}
    print(f"\n{title}\n{pd.DataFrame(cells).T.fillna('').to_string()}", flush=True)


def table_2() -> None:
    print("Ours learn from EvaLatin alone; the paper's MarMoT and Lapos, from each treebank.")
    for i, measure in enumerate(("accuracy", "macro_f1")):
        rows = {
            test: dict(zip(THEIR_TAGGERS, published[i], strict=True))
            | {tagger: round(score(tagger, test).summary[measure], 3) for tagger in TAGGERS}
            for test, published in TABLE_2.items()
        }
        show(f"Table 2, {measure}: four published, three ours", rows)


def figure_1(folder: Path) -> None:
    rows = [
        (test, tagger, word, s.macro_f1(s.counted if word == "all" else s.subset(word)))
        for test in tagging_peers.EVALATIN
        for tagger in TAGGERS
        for s in [score(tagger, test)]
        for word in ("all", "ut", "cum", "quod")
    ]
    data = pd.DataFrame(rows, columns=["test", "tagger", "words", "f1"])
    spec = {
        "width": 200,
        "height": 200,
        "mark": "bar",
        "encoding": {
            "column": {"field": "test", "sort": None, "title": None},
            "x": {"field": "words", "sort": None, "axis": {"title": None, "labelAngle": 0}},
            "xOffset": {"field": "tagger", "sort": None},
            "color": {"field": "tagger", "sort": None, "title": None},
            "y": {"field": "f1", "type": "quantitative", "title": "Macro F1"},
        },
    }
    chart = Chart("figure-1", spec, data.to_dict("list"))
    Report("Figure 1", "", {}, [chart], {}).save(folder / "figure-1.svg")


def gold_files(test: str) -> list[Path]:
    if test == "ITTB":
        return list(collection("ud").glob("*ITTB/*-test.conllu"))
    files = sorted(collection("evalatin-2020").glob("gold/*.conllu"))
    return [file for file in files if not file.name.startswith(("Horatius", "Summa"))]


def places(feature: str, features: str, test: str = "classical") -> Counter:
    """Where a feature is found in a test set, on the set's own tags."""
    found = varro.features(*gold_files(test), set=features, list=feature).tables["occurrences"]
    return Counter(zip(found.text, found.ref, found.before, strict=True))


def spelt(hits: Hits) -> str:
    return f"{hits.found}/{hits.false}/{hits.missed} {hits.f1:.2f}"


def tagged(tagger: str, test: str, mask) -> str:
    result = score(tagger, test)
    return spelt(Hits.of(mask(result.predicted), mask(result.gold)))


def table_3() -> None:
    masks = {
        "cum": lambda tagging: tagging.cum_clauses,
        "mean_length_relative_clauses": lambda tagging: tagging.relatives,
        "conjunctions": lambda tagging: tagging.has("CCONJ", "SCONJ"),
        "prepositions": lambda tagging: tagging.has("ADP"),
    }
    rows = {}
    for feature, (by_rule, by_flair) in TABLE_3.items():
        relative = "relative" in feature
        test = "ITTB" if relative else "classical"
        rule = places(feature, "original", test)
        gold = places(
            *((feature, "corrected") if relative else (f"{feature}_tagged", "modified")), test
        )
        ours = Hits((rule & gold).total(), (rule - gold).total(), (gold - rule).total())
        rows[feature.removeprefix("mean_length_")] = {
            "their rule": spelt(by_rule),
            "our rule": spelt(ours),
            "FLAIR": spelt(by_flair),
            **{tagger: tagged(tagger, test, masks[feature]) for tagger in TAGGERS},
        }
    show("Table 3: found/false/missed, and F1. Our gold relatives are ITTB's PronType=Rel", rows)


def table_4() -> None:
    rows = {
        feature: {"published": count, "rule, or gold tags": places(feature, "expanded").total()}
        for feature, count in TABLE_4.items()
    }
    for tagger in TAGGERS:
        tagging = score(tagger, "classical").predicted
        issim = np.array(["issim" in form for form in tagging.forms])
        marks = np.where(tagging.has("INTJ"), np.where(tagging.spelt("o"), "o", "i"), " ")
        rows["superlatives_tagged"][tagger] = (issim & tagging.has("ADJ", "ADV")).sum()
        rows["interjections"][tagger] = sum(run != "o" for run in "".join(marks).split())
    show("Table 4: counts", rows)


def table_5() -> None:
    rows = {}
    for name, published in TABLE_5.items():
        *word, upos = name.split(", ")

        def mask(tagging, word=word, upos=upos):
            return tagging.has(upos) & (tagging.spelt(*word) if word else True)

        rows[name] = {"FLAIR": spelt(published)} | {
            t: tagged(t, "classical", mask) for t in TAGGERS
        }
    show("Table 5: found/false/missed, and F1", rows)


def feature_tables(folder: Path, files: list[Path]) -> dict[str, pd.DataFrame]:
    """Each set's table. The texts are tagged once."""
    if not (saved := folder / "features.csv").exists():
        varro.features(*files, set="expanded,corrected").save(saved)
    table = pd.read_csv(saved, index_col="text")
    columns = {
        name: varro.features(files[0], set=name).tables["features"].columns[1:] for name in TABLE_6
    }
    tables = {name: table[names] for name, names in columns.items()}
    return tables | {"corrected": table.drop(columns=columns["expanded"])}


def classify(folder: Path, table: pd.DataFrame, labels: pd.Series, group: str) -> Report:
    table.loc[labels.index].to_csv(rows := folder / "rows.csv")
    labels.rename_axis("text").rename("label").to_csv(label_file := folder / "labels.csv")
    return varro.classify(rows, labels=label_file, group=group)


def tables_6_and_7(folder: Path, tables: dict[str, pd.DataFrame], labels: pd.Series) -> None:
    drawn = pd.concat(labels[labels == form].sample(n, random_state=0) for form, n in SIZES.items())
    folds, grouped, ranks = {}, {}, {}
    for name, table in tables.items():
        report = classify(folder, table, drawn, "none")
        accuracy = report.tables["folds"].accuracy
        folds[name] = {f"fold {n}": f"{value:.2f}" for n, value in enumerate(accuracy, 1)} | {
            "mean (SD)": f"{accuracy.mean():.3f} ({accuracy.std():.3f})",
            "published": "{} ({})".format(*TABLE_6[name]) if name in TABLE_6 else "",
            "by author": f"{classify(folder, table, drawn, 'author').summary['accuracy']:.3f}",
        }
        grouped[name] = {
            group: f"{classify(folder, table, labels, group).summary['accuracy']:.3f}"
            for group in ("none", "work", "author")
        }
        if name in TABLE_7:
            top = report.tables["importances"][:10]
            ranks[name] = {
                "published": re.split(r",\s+", TABLE_7[name]),
                "ours": top.feature + top.importance.map(" {:.2f}".format),
            }
    show(f"Table 6: prose against verse, {len(drawn)} texts, folds ungrouped", folds)
    show(f"All {len(labels)} texts, by what the folds keep together", grouped)
    for name, columns in ranks.items():
        print(f"\nTable 7, {name}\n{pd.DataFrame(columns).to_string(index=False)}")


def figure_2(folder: Path, tables: dict[str, pd.DataFrame]) -> None:
    names = [name for name in tables["original"].index if name.startswith(DIDACTIC + NARRATIVE)]
    kinds = [
        f"{n.split('.')[0].title()}, didactic" if n.startswith(DIDACTIC) else "narrative"
        for n in names
    ]
    pd.DataFrame({"text": names, "label": kinds}).to_csv(
        labels := folder / "labels.csv", index=False
    )
    for name in TABLE_6:
        tables[name].loc[names].to_csv(rows := folder / "rows.csv")
        varro.compare(rows, labels=labels, view="pca").save(folder / f"figure-2-{name}.svg")


def tagging(folder: Path) -> None:
    table_2()
    figure_1(folder)
    table_3()
    table_4()
    table_5()


def genre(folder: Path) -> None:
    labels = published_latin().Type
    tables = feature_tables(folder, list(labels.index))
    tables_6_and_7(folder, tables, labels.rename(lambda file: file.stem))
    figure_2(folder, tables)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not {*sys.argv[2:]} <= {"tagging", "genre"}:
        raise SystemExit(__doc__)
    (output := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for part in (tagging, genre):
        if part.__name__ in (sys.argv[2:] or [part.__name__]):
            part(output)

"""Accuracy, beside UDPipe 1 and a CRF: python -m benchmarks.tagging.accuracy [shipped|evalatin]"""

import sys

import pandas as pd

from benchmarks.tagging.peers import EVALATIN, TREEBANKS, score
from training.tagger_latin import lasla_files, read_lasla
from varro.grammar import Score, load_tagger
from varro.grammar.scoring import evaluate


def show(title: str, scores: dict[str, Score]) -> None:
    summaries = pd.DataFrame({name: s.summary for name, s in scores.items()}).T
    f1 = {name: {c: hits.f1 for c, hits in s.constructions.items()} for name, s in scores.items()}
    print(f"\n{title}\n{summaries.astype(float).round(4).to_string()}")
    print(f"\nF1\n{pd.DataFrame(f1).T.round(3).to_string()}")


def evalatin() -> None:
    taggers, tests = ("Varro", "UDPipe 1", "CRF"), (*EVALATIN, "ITTB")
    scores = {f"{test}: {tagger}": score(tagger, test) for test in tests for tagger in taggers}
    show("Trained on EvaLatin 2020", scores)


def shipped() -> None:
    groups = {group: lasla_files(group) for group in ("development", "prose", "verse")}
    groups |= {"Bellum Alexandrinum": [f for f in groups["prose"] if "Alexandrinum" in f.name]}
    groups |= {"Persius": [f for f in groups["verse"] if "Persius" in f.name]}
    scores = {name: evaluate(load_tagger(), read_lasla(files)) for name, files in groups.items()}
    show("The shipped tagger, on works left out", scores)
    show("On the UD test sets", {name: score("Varro, shipped", name) for name in TREEBANKS})


if __name__ == "__main__":
    for part in (shipped, evalatin):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

"""The published feature sets against their authors' results.

python -m benchmarks.stylometry.accuracy
"""

import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import varro
from training.data import collection
from varro.readers import load_corpus, text_files


def key(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def published_latin() -> pd.DataFrame:
    """The table of Chaudhuri and others (2019), by file, for the texts that Tesserae has."""
    answers = collection("known-answers") / "features/stylometry_data_final.csv"
    table = pd.read_csv(answers, thousands=",")
    table.index = table["Corpus Name"].map(key)
    files = [f for f in text_files(collection("tesserae-latin")) if key(f.stem) in table.index]
    return table.loc[[key(file.stem) for file in files]].set_axis(files)


def latin() -> None:
    table = published_latin().query("Characters < 45_000")
    ours = varro.features(*table.index, set="original").tables["features"].set_index("text")
    theirs = table.iloc[:, :26].to_numpy()
    errors = (ours.round(5) - theirs).abs() / np.where(theirs, theirs, 1)
    # Their edition has fewer characters, which can tip the rounding of the same count.
    characters = [len(re.findall("[A-Za-z0-9]", text.string)) for text in load_corpus(table.index)]
    rescaled = ours.mul(characters / table.Characters.to_numpy(), axis=0)
    agreement = {
        "identical": (errors < 1e-9).mean(),
        "over their characters": ((rescaled - theirs).abs() < 5.01e-6).mean(),
        "median error": errors.median(),
        "90th percentile": errors.quantile(0.9),
    }
    print(f"The 26 Latin features on {len(table)} texts of under 45,000 characters")
    print(pd.DataFrame(agreement).to_string(float_format="{:.1%}".format))


def greek() -> None:
    labels = collection("known-answers") / "features/greek_prosody_labels.csv"
    named = {Path(name).name for name in pd.read_csv(labels, skiprows=1).Filename}
    files = [file for file in text_files(collection("tesserae-greek")) if file.name in named]
    by_book = {file.name.partition(".part.")[0] for file in files if ".part." in file.name}
    files = [file for file in files if file.stem not in by_book]
    print(f"\nGreek prose against verse, {len(files)} texts (published, ungrouped: 98.9%)")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("original", "corrected"):
            varro.features(*files, set=name).save(table := Path(folder, "features.csv"))
            for group in ("none", "work", "author"):
                report = varro.classify(table, labels=labels, group=group, ignore_missing=True)
                leading = ", ".join(report.tables["importances"].feature[:5])
                print(f"{name:10}{group:7}{report.summary['accuracy']:.1%}  {leading}", flush=True)


if __name__ == "__main__":
    latin()
    greek()

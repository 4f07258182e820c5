"""Nagy (2022), "(Not) Understanding Latin Poetic Style with Deep Learning", rebuilt.

Prints Table 1 and the accuracies beside the published ones, and draws Figures 2 to 9. Models,
reports and figures go into FOLDER, and are used again from there: an interrupted run resumes.
The models learn from Pedecerto's scansions, and so may not be distributed.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any, NamedTuple

import varro
from benchmarks.neural import nagy_split
from varro.readers import load
from varro.text import Passage


class Run(NamedTuple):
    kind: str
    options: dict[str, Any]
    published: str


RUNS = {
    "additive": Run("additive", {}, ""),
    "additive-metre": Run("additive", {"encoding": "metre"}, ""),
    "cnn-unsettled": Run("cnn", {"settle": False}, "97-98%"),
    "cnn": Run("cnn", {}, "97-98%"),
    "cnn-seed-1": Run("cnn", {"seed": 1}, "97-98%"),
    "cnn-seed-2": Run("cnn", {"seed": 2}, "97-98%"),
    "lstm": Run("lstm", {}, "97-98%"),
    "lstm-unfrozen": Run("lstm", {"freeze": False}, "97-98%"),
    "cnn-metre": Run("cnn", {"encoding": "metre"}, "93%"),
    "cnn-sound": Run("cnn", {"encoding": "sound"}, "92%"),
    "cnn-metrons": Run("cnn", {"encoding": "metrons"}, "worse"),
    "cnn-max-pooling": Run("cnn", {"pooling": "max"}, "worse"),
    "cnn-unfrozen": Run("cnn", {"freeze": False}, "97-98%"),
}
QUICK_RUNS, QUICK_EPOCHS = ("additive", "cnn"), 5


def table_1(corpus: list[nagy_split.NagyWork]) -> None:
    print(f"Table 1{'ours':>39}{'published':>11}")
    for work in corpus:
        print(f"{work.author:18}{work.title:18}{len(work.lines):10,}{work.published_lines:11,}")
    for name, (found, published) in nagy_split.counts(corpus).items():
        print(f"{name:36}{found:10,}{published:11,}")


def train(
    name: str, folder: Path, files: list[Path], epochs: int | None, one_stage: bool
) -> dict[str, Any]:
    """The report of a run, as JSON."""
    kind, options, _ = RUNS[name]
    saved = folder / f"{name}.json"
    if not saved.exists():
        if epochs and kind != "additive":
            options = options | {"epochs": epochs}
        if one_stage and kind != "additive" and name != "cnn-unsettled":
            borrowed = {"embeddings": folder / "cnn-unsettled.safetensors"}
            options = options | ({"second_stage": False} if "encoding" in options else borrowed)
        report = varro.train(kind, *files, output=folder / f"{name}.safetensors", **options)
        report.save(saved.with_suffix(".html"))
        report.save(saved)
    return json.loads(saved.read_text(encoding="utf-8"))


def accuracies(reports: dict[str, dict[str, Any]]) -> None:
    """The paper stopped on the test block. The best epoch there shows what that is worth."""
    print(
        f"\n{'':17}{'published':>9}{'64 lines':>10}{'16 lines':>10}{'stage 1':>9}"
        f"{'best on test':>14}{'CPU s':>7}  epochs (kept)"
    )
    for name, report in reports.items():
        summary, epochs = report["summary"], report["tables"]["epochs"]
        accuracy = {row["lines"]: row["accuracy"] for row in report["tables"]["accuracy"]}
        first = epochs[summary["kept_epochs"][0] - 1]["test_accuracy"]
        best = max(e["test_accuracy"] for e in epochs if e["stage"] == epochs[-1]["stage"])
        peeked = f"{first:9.1%}" if len(summary["epochs"]) > 1 else ""
        peeked = "" if RUNS[name].kind == "additive" else f"{peeked:9}{best:14.1%}"
        stages = zip(summary["epochs"], summary["kept_epochs"], strict=True)
        print(
            f"{name:17}{RUNS[name].published:>9}{accuracy[64]:10.1%}{accuracy[16]:10.1%}{peeked:23}"
            f"{sum(e['cpu_seconds'] for e in epochs):7.0f}  "
            + " + ".join(f"{run} ({kept})" for run, kept in stages)
            + ", cut short" * summary["cut_short"]
        )


def figures(folder: Path, corpus: list[nagy_split.NagyWork], trained: set[str]) -> None:
    works = {work.author: work for work in reversed(corpus)}
    texts = {author: load(work.files[0]) for author, work in works.items()}

    def draw(figure: str, passage: Passage, run: str, method: str | None, author: str) -> None:
        model = folder / f"{run}.safetensors"
        report = varro.explain(passage, model=model, method=method, author=author)
        for suffix in ("html", "pdf"):
            report.save(folder / f"figure-{figure}.{suffix}")
        ratio, alone = report.summary["faithfulness"], report.summary["class_alone"]
        method = report.summary["method"]
        print(f"{figure:20}{run:9}{method:22}{ratio or math.nan:13.1f}{alone:13.0%}")

    print(f"\n{'Figure':51}{'faithfulness':>13}{'class alone':>13}")
    thessaly = texts["Lucan"].select("6.644-655")
    if lstm := next((run for run in ("lstm", "lstm-unfrozen") if run in trained), None):
        draw("4-5", texts["Vergil"].select("7.200-264"), lstm, "saliency", "Vergil")
    if "cnn" in trained:
        for author in ("Horace", "Ovid", "Silius Italicus", "Vergil"):
            passage = works[author].test_passage()[:64]
            draw(f"6-{author.split()[0].lower()}", passage, "cnn", "saliency", author)
            draw(f"7-{author.split()[0].lower()}", passage, "cnn", "score-cam", author)
        draw("8", thessaly, "cnn", "score-cam", "Lucan")
        draw("9", thessaly, "cnn", "saliency", "Lucan")
    if "additive" in trained:
        draw("9-ours", thessaly, "additive", None, "Lucan")


def encoding_and_embeddings(folder: Path, corpus: list[nagy_split.NagyWork]) -> None:
    model = folder / "cnn.safetensors"
    lichas = varro.explain(corpus[0].files[0], model=model, passage="9.211-213")
    print("\nFigure 2")
    for _, line in lichas.tables["syllables"].groupby("ref"):
        print(*line["token"], "EOL")
    space = varro.embeddings(model)
    space.save(folder / "figure-3.pdf")
    print(f"\nFigure 3\n{space}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true", help="a few minutes on a laptop")
    parser.add_argument("--runs", nargs="+", choices=RUNS, help="only these networks")
    parser.add_argument("--epochs", type=int, help="the most in a stage; the paper's is 100")
    parser.add_argument(
        "--one-stage",
        action="store_true",
        help="half the work: borrow cnn-unsettled's embeddings, or stop at an ablation's own",
    )
    parser.add_argument("--no-figures", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.folder / "quick" if arguments.quick else arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    names = arguments.runs or (QUICK_RUNS if arguments.quick else RUNS)
    epochs = arguments.epochs or (QUICK_EPOCHS if arguments.quick else None)

    corpus = nagy_split.works()
    table_1(corpus)
    files = [file for work in corpus for file in work.files]
    accuracies({name: train(name, folder, files, epochs, arguments.one_stage) for name in names})
    if arguments.no_figures:
        return
    figures(folder, corpus, set(names))
    if "cnn" in names:
        encoding_and_embeddings(folder, corpus)
    if "additive" in names:
        model = folder / "additive.safetensors"
        lucan = varro.explain(*files, model=model, author="Lucan", patterns=True)
        lucan.save(folder / "lucan.html")
        print(f"\n{lucan}")


if __name__ == "__main__":
    main()

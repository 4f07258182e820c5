"""What ``varro train`` says of a network."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from varro.neural.attribution import WITHIN_WORKS
from varro.neural.encoding.blocks import Split, lines_of
from varro.neural.encoding.corpus import TrainingVerse
from varro.neural.networks.designs import NAMES
from varro.neural.networks.model import Model
from varro.neural.training.fitting import Epoch, StageHistory, most_accurate
from varro.report import Chart, Report, Table


def training_report(
    model: Model,
    corpus: TrainingVerse,
    blocks: Split,
    histories: Sequence[StageHistory],
    output: str,
    licence: str,
    signature: Mapping[str, Any],
) -> Report:
    name, longest = NAMES[model.design.kind], model.records[-1]
    kept = [history.best for history in histories]
    cut_short = [
        f"Stage {h.stage.number} reached the limit of {len(h.epochs)} epochs before its best "
        f"accuracy had stood for {h.stage.patience}. More --epochs may give a better network."
        for h in histories
        if not h.stage.annealed and not h.is_stale
    ]
    warnings = [*corpus.verse.warnings, *cut_short, *_leaks(model, corpus, blocks)]
    stage, epochs = most_accurate(kept).stage, [e for history in histories for e in history.epochs]
    instead = " It is the first stage's, since the second did no better on the validation block."
    return Report(
        f"Training the {name}",
        f"Saved {output}. Among {len(model.authors)} poets, the {name} puts the right one first "
        f"for {longest.accuracy:.1%} of {longest.windows:,} passages of {longest.lines} lines, "
        "held out from within the same works." + ("" if stage == kept[-1].stage else instead),
        {
            "model": output,
            "authors": model.authors,
            "accuracy": longest.accuracy,
            "vocabulary": len(model.encoder.vocabulary),
            "epochs": [len(history.epochs) for history in histories],
            "kept_epochs": [best.epoch for best in kept],
            "kept_stage": stage,
            "cut_short": bool(cut_short),
        },
        [_accuracy(model), _works(corpus, blocks), *_confusion(model), *_epochs(epochs)],
        signature,
        [*warnings, f"{licence}."] if licence else warnings,
    )


def _accuracy(model: Model) -> Table:
    names = ("lines", "windows", "accuracy", "right", "wrong")
    columns = {name: [getattr(record, name) for record in model.records] for name in names}
    return Table(
        "accuracy",
        columns | {"abstained": [max(1 - r.right - r.wrong, 0) for r in model.records]},
        "Accuracy by length, on the test block",
        "Accuracy counts the leading poet; right, wrong and abstained count verdicts. A window "
        f"starts every four lines, so the longer ones overlap. {WITHIN_WORKS}",
        dict.fromkeys(("accuracy", "right", "wrong", "abstained"), ".1%"),
    )


def _leaks(model: Model, corpus: TrainingVerse, blocks: Split) -> list[str]:
    share = model.has_learned(corpus.verse)[lines_of(blocks.test)].mean()
    warning = (
        f"{share:.0%} of the test lines were also trained on, so the accuracy is too high. "
        "Is a work there twice, or were the embeddings learned from a different selection?"
    )
    return [warning] if share > 0.05 else []  # Lucretius repeats a few of his own lines


def _works(corpus: TrainingVerse, blocks: Split) -> Table:
    lines = [work.block.lines for work in corpus.works]
    return Table(
        "works",
        {
            "author": [corpus.authors[work.block.author] for work in corpus.works],
            "work": [work.name for work in corpus.works],
            "lines": [len(part) for part in lines],
            **{
                name: [int(np.isin(part, lines_of(held)).sum()) for part in lines]
                for name, held in blocks._asdict().items()
            },
        },
        "The lines that scan, and their use",
    )


def _confusion(model: Model) -> tuple[Table, Chart]:
    counts = np.array([record.confusion for record in model.records])
    length, author, taken_for = np.indices(counts.shape).reshape(3, -1)
    columns = {
        "lines": np.array([record.lines for record in model.records])[length],
        "author": np.array(model.authors)[author],
        "taken_for": np.array(model.authors)[taken_for],
        "share": (counts / counts.sum(2, keepdims=True)).ravel(),
    }
    spec = {
        "mark": "rect",
        "width": 140,
        "height": 140,
        "encoding": {
            "facet": {"field": "lines", "columns": 4, "sort": "descending", "title": "Lines"},
            "x": {"field": "taken_for", "title": "Taken for"},
            "y": {"field": "author", "title": None},
            "color": {
                "field": "share",
                "type": "quantitative",
                "scale": {"type": "sqrt", "domain": [0, 1]},
                "legend": {"format": ".0%", "title": None, "orient": "bottom"},
            },
        },
    }
    title = "Who is taken for whom as the window shrinks"
    table = Table("confusion", columns, title, terminal_rows=0, in_page=False)
    return table, Chart("confusion", spec, columns, title)


def _epochs(history: Sequence[Epoch]) -> tuple[Table, Chart]:
    columns = dict(zip(Epoch._fields, zip(*history, strict=True), strict=True))
    spec = {
        "transform": [
            {"calculate": "datum.training_loss", "as": "training"},
            {"calculate": "datum.validation_loss", "as": "validation"},
            {"fold": ["training", "validation"], "as": ["block", "loss"]},
        ],
        "mark": {"type": "line", "point": True},
        "width": 290,
        "height": 200,
        "encoding": {
            "column": {"field": "stage", "title": "Stage"},
            "x": {"field": "epoch", "type": "quantitative", "axis": {"tickMinStep": 1}},
            "y": {"field": "loss", "type": "quantitative"},
            "color": {"field": "block", "title": None},
        },
    }
    table = Table("epochs", columns, "Epochs", terminal_rows=0, in_page=False)
    return table, Chart("learning", spec, columns, "Learning")

"""A network's verdict on a passage, and on each window of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from varro.neural.calibration import Judgement, at_length
from varro.neural.model import Model
from varro.neural.recipes import NAMES
from varro.neural.verdicts import WITHIN_WORKS, cautions, state
from varro.neural.verse import Verse
from varro.report import Block, Chart, Paragraph, Report, Table


def write(model: Model, verse: Verse, window: int | None, signature: Mapping[str, Any]) -> Report:
    grid = torch.from_numpy(model.encoder.encode(verse).inputs)
    judgement = model.judge(grid)
    record = at_length(model.records, len(verse))
    trust = (
        f"On {record.windows:,} passages of {record.lines} line{'s' * (record.lines > 1)} that it "
        f"had not seen, from its training works, this network named the right poet for {record.right:.1%} and a wrong one "
        f"for {record.wrong:.1%}. It knows only these poets, and can take a "
        "stranger for one of them. `varro explain` shows what swayed it."
    )
    blocks: list[Block] = [_candidates(model, judgement), Paragraph(trust, "How far to trust this")]
    if window:
        blocks += _windows(model, verse, grid, window)
    return Report(
        f"{verse.passages[0].name}, by the {NAMES[model.design.kind]}",
        state(model, judgement, len(verse)),
        {
            "verdict": None if judgement.reason else model.authors[judgement.leader],
            "reason": judgement.reason,
            "lines": len(verse),
            "error_rate": record.wrong,
            "error_rate_measured": "within the training works",
        },
        blocks,
        signature,
        [*cautions(model, verse), WITHIN_WORKS],
    )


def _candidates(model: Model, judgement: Judgement) -> Table:
    order = np.argsort(-judgement.probabilities, kind="stable")
    return Table(
        "candidates",
        {"author": np.array(model.authors)[order], "probability": judgement.probabilities[order]},
        "Candidates",
        "Supposing that the passage is from one of the works that the network was trained on.",
        {"probability": ".1%"},
    )


def _windows(model: Model, verse: Verse, grid: torch.Tensor, window: int) -> tuple[Table, Chart]:
    """Consecutive lines of the text as it stands, of which those that scan are judged."""
    passage, rows = verse.passages[0], []
    for start in range(0, len(passage), window):
        part = passage[start : start + window]
        first, stop = np.searchsorted(verse.numbers, [start, start + window])
        row = {"start": part.refs[0], "end": part.refs[-1], "verdict": None, "reason": "too-short"}
        row |= {"leader": None, "probability": None, "from": start, "to": start + len(part)}
        if stop > first:
            judgement = model.judge(grid[first:stop])
            leader = model.authors[judgement.leader]
            row |= {"verdict": None if judgement.reason else leader, "reason": judgement.reason}
            row |= {"leader": leader, "probability": judgement.probabilities.max()}
        rows.append(row)
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    spec = {
        "transform": [{"calculate": "datum.verdict || '(' + datum.reason + ')'", "as": "answer"}],
        "mark": "bar",
        "encoding": {
            "x": {"field": "from", "type": "quantitative", "title": "Lines from the beginning"},
            "x2": {"field": "to"},
            "y": {"field": "answer", "type": "nominal", "title": None},
        },
    }
    shown = {name: column for name, column in columns.items() if name not in ("from", "to")}
    table = Table("windows", shown, f"Every {window} lines", formats={"probability": ".1%"})
    return table, Chart("windows", spec, columns, "The verdict through the text")

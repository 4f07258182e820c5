"""A network's verdict on a passage, and on each window of it."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from varro.neural.attributing.wording import STRANGERS, WITHIN_WORKS, cautions, state
from varro.neural.encoding.verse import Verse
from varro.neural.networks.calibration import Judgement, at_length
from varro.neural.networks.designs import NAMES
from varro.neural.networks.model import Model
from varro.report import Block, Chart, Paragraph, Report, Table
from varro.report.blocks import Columns
from varro.support.phrasing import counted
from varro.support.progress import track


def attribution_report(
    model: Model, verse: Verse, window: int | None, signature: Mapping[str, Any]
) -> Report:
    grid = torch.from_numpy(model.encoder.encode(verse).inputs)
    judgement = model.judge(grid)
    record = at_length(model.records, len(verse))
    trust = (
        f"On {record.windows:,} passages of {counted(record.lines, 'line')} that it "
        f"had not seen, from its training works, this network named the right poet for "
        f"{record.right:.1%} and a wrong one for {record.wrong:.1%}. "
        "`varro explain` shows what swayed it."
    )
    blocks: list[Block] = [_candidates(model, judgement), Paragraph(trust, "How far to trust this")]
    if window:
        blocks += _windows(model, verse, grid, window)
    return Report(
        f"{verse.passages[0].name}, by the {NAMES[model.design.kind]}",
        state(model, judgement, len(verse)),
        {
            "verdict": model.verdict(judgement),
            "reason": judgement.reason,
            "lines": len(verse),
            "error_rate_within_works": record.wrong,
        },
        blocks,
        signature,
        [*cautions(model, verse), f"{WITHIN_WORKS} {STRANGERS}"],
    )


def _candidates(model: Model, judgement: Judgement) -> Table:
    order = np.argsort(-judgement.probabilities, kind="stable")
    return Table(
        "candidates",
        {"author": np.array(model.authors)[order], "probability": judgement.probabilities[order]},
        "Candidates",
        "These suppose that the passage is from one of the works that the network was trained on. "
        "They sum to 100% for a stranger's verse too, and so are no probabilities of authorship.",
        {"probability": ".1%"},
    )


def _windows(model: Model, verse: Verse, grid: torch.Tensor, window: int) -> tuple[Table, Chart]:
    """Consecutive lines of the text as it stands, of which those that scan are judged."""
    passage = verse.passages[0]
    parts = [passage[start : start + window] for start in range(0, len(passage), window)]
    cuts = np.searchsorted(verse.numbers, window * np.arange(len(parts) + 1))
    judged = [
        model.judge(grid[a:b]) if a < b else None
        for a, b in track(pairwise(cuts), "Judging windows", len(parts))
    ]
    columns: Columns = {
        "start": [part.refs[0] for part in parts],
        "end": [part.refs[-1] for part in parts],
        "verdict": [j and model.verdict(j) for j in judged],
        "reason": [j.reason if j else "too-short" for j in judged],
        "leader": [j and model.authors[j.leader] for j in judged],
        "probability": [j and j.probabilities.max() for j in judged],
    }
    extents = {
        "from": [p.start - passage.start for p in parts],
        "to": [p.stop - passage.start for p in parts],
    }
    spec = {
        "transform": [{"calculate": "datum.verdict || '(' + datum.reason + ')'", "as": "answer"}],
        "mark": "bar",
        "encoding": {
            "x": {"field": "from", "type": "quantitative", "title": "Lines from the beginning"},
            "x2": {"field": "to"},
            "y": {"field": "answer", "type": "nominal", "title": None},
        },
    }
    table = Table("windows", columns, f"Every {window} lines", formats={"probability": ".1%"})
    return table, Chart("windows", spec, {**columns, **extents}, "The verdict through the text")

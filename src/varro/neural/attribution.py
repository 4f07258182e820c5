"""A network's verdict on a passage and on each window of it, and how far to trust it."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from varro.neural.encoding.verse import Verse
from varro.neural.networks.calibration import Judgement, at_length, shortest_reliable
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


WITHIN_WORKS = (
    "The network's error rate was measured within the works that it was trained on. On another "
    "work, even by one of its poets, it errs more often, and by how much it cannot say."
)
# python -m benchmarks.neural.explanations: 3 of 37 windows with nine poets, 8 of 30 with two
STRANGERS = (
    "Nor has it been tested on poets whom it does not know. Other networks, which were, took "
    "from 8% to 27% of strangers' passages for one of their own poets', and more the fewer poets "
    "they knew. On a question of authorship, use `varro attribute` without a network."
)


def state(model: Model, judgement: Judgement, lines: int) -> str:
    leader = model.authors[judgement.leader]
    match judgement.reason:
        case "too-short":
            return (
                f"Too short for a verdict: this network needs "
                f"{shortest_reliable(model.calibrations)} lines that scan, and there "
                f"{'is 1' if lines == 1 else f'are {lines}'}."
            )
        case "none-of-these":
            return (
                f"Unlike any of the works that the network knows. {leader} comes nearest, but "
                "scores far higher on his own lines. Another work by one of its poets can look "
                "so too."
            )
        case "undecided":
            return f"Undecided. {leader} comes first, but not clearly enough for a verdict."
    return (
        f"Of the network's {len(model.authors)} poets, this is most like {leader}. That is a "
        "resemblance and no proof of authorship: an imitator can score as well."
    )


def cautions(model: Model, verse: Verse) -> list[str]:
    learned = int(model.has_learned(verse).sum())
    familiar = (
        f"The network was trained on {learned:,} of these {len(verse):,} lines, so that its "
        "answer is no independent evidence of who wrote them."
    )
    return [*verse.warnings, familiar] if learned > len(verse) / 20 else verse.warnings

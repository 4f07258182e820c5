"""The ``hands`` command."""

import re
from collections.abc import Mapping, Sequence
from typing import Unpack

import numpy as np
from scipy.sparse import csr_array, vstack

from varro.authorship.candidates import sets_of
from varro.authorship.evidence import Evidence
from varro.authorship.learning.distances import SHORTEST_PART, Cuts, distances, hands_at
from varro.authorship.learning.sets import STANDARD_WINDOW, UNIT
from varro.authorship.panel import shipped_panel
from varro.authorship.wording import gaps, opening, subject
from varro.document import Document
from varro.errors import VarroError
from varro.readers import Reading, TextSource, load
from varro.report import Block, Chart, Paragraph, Report, Table, sign
from varro.report.blocks import Columns
from varro.support.arrays import Array
from varro.support.phrasing import counted, some
from varro.text import Passage
from varro.text.ragged import numbered

_MOST_PARTS = 200
_BETWEEN_PARTS = re.compile(r",|(?<=\d)\s+(?=\d)")


def hands(
    text: TextSource, *, parts: list[str] | None = None, **reading: Unpack[Reading]
) -> Report:
    """Ask how many hands wrote a collection, and which parts go together.

    Args:
        text: A file, a folder or a work in the library.
        parts: Its parts by citation, as 1-3 4 5.1-200. By default, its books or its files.
    """
    passage = load(text, **reading)
    document = Document(passage)
    evidence = Evidence(document, panel := shipped_panel(sets_of(document)[0]))
    halves, short = _halves(evidence, _parts(passage, parts))
    unit, least = UNIT[passage.form], SHORTEST_PART * STANDARD_WINDOW[passage.form]
    if not 2 <= len(halves) <= _MOST_PARTS:
        raise VarroError(
            f"Varro compares from 2 to {_MOST_PARTS} parts of {least:,} {unit}s or more, and found "
            f"{len(halves):,}. Name them with --parts, as 1-3 4-6. `varro read` has citations."
        )

    def counts(trait: str) -> csr_array:
        return vstack([evidence.tally.count(evidence.found[trait], its) for its in halves.values()])

    sizes = np.vstack([evidence.tally.sizes(panel.profiles.metres, its) for its in halves.values()])
    names, record = list(halves), panel.settings["hands"]
    apart, cuts = distances(panel.scorer, counts, sizes), Cuts(*record["cuts"])
    (most, likeliest, fewest), order = hands_at(apart, cuts)
    apart /= cuts.likeliest
    hand, nearest = (
        numbered(likeliest.tolist())[1] + 1,
        (apart + np.diag([np.inf] * len(names))).argmin(1),
    )
    columns: Columns = {
        "part": names,
        **evidence.cite([(edges[0], edges[-1]) for edges in halves.values()]),
        f"{unit}s": sizes.reshape(len(names), -1).sum(1).round().astype(int),
        "hand": hand,
        "nearest": [names[other] for other in nearest],
        "distance": apart[np.arange(len(names)), nearest],
    }
    pairs: Columns = {
        "part": np.repeat(names, len(names)),
        "other": names * len(names),
        "distance": apart.ravel(),
    }
    summary = {"hands": int(hand.max()), "fewest": int(fewest.max()), "most": int(most.max())}
    caption = "Parts that are under 1 apart on average are taken to be by one hand."
    blocks: list[Block] = [
        Table("parts", columns, "The parts", caption, {"distance": ".2f"}, 40),
        _chart(pairs, [names[part] for part in order]),
        Table("distances", pairs, terminal_rows=0, in_page=False),
        Paragraph(_reliability(record), "How far to trust it"),
    ]
    warnings = [*passage.work.warnings, *gaps(evidence)]
    if short:
        warnings.append(f"Left out, as under {least:,} {unit}s that count: {some(short, 8)}.")
    return Report(
        f"How many hands wrote {subject(passage)}?",
        opening(passage) + _headline(summary, len(names)),
        summary,
        blocks,
        sign("hands", [passage], {"parts": names}, evidence.models),
        warnings,
    )


def _parts(passage: Passage, citations: str | Sequence[str] | None) -> Mapping[str, Passage]:
    given = [citations] if isinstance(citations, str) else citations or ()
    named = (its.strip() for each in given for its in _BETWEEN_PARTS.split(str(each)))
    parts = {name: passage.select(name) for name in named}
    lines = [line for part in parts.values() for line in range(part.start, part.stop)]
    if len(set(lines)) < len(lines):
        raise VarroError("Some of the --parts overlap. A line may be in only one.")
    return parts or passage.divisions()


def _halves(evidence: Evidence, parts: Mapping[str, Passage]) -> tuple[dict[str, Array], list[str]]:
    """The words at which each part starts, is halved and ends; and the parts that are too short."""
    passage, reached = evidence.passage, np.r_[0, np.cumsum(evidence.tally.size, dtype=float)]
    halves = {}
    for name, part in parts.items():
        ends = passage.line_starts[[part.start - passage.start, part.stop - passage.start]]
        if np.ptp(reached[ends]) >= SHORTEST_PART * STANDARD_WINDOW[passage.form] - 0.5:
            halves[name] = np.insert(ends, 1, np.searchsorted(reached, reached[ends].mean()))
    return halves, [name for name in parts if name not in halves]


def _headline(summary: Mapping[str, int], parts: int) -> str:
    count, fewest, most = summary.values()
    found = f"Its {parts} parts differ as the works of {counted(count, 'author')} would."
    if fewest == most:
        return found
    return f"{found} The evidence allows from {fewest} to {most}."


def _reliability(record: Mapping[str, float]) -> str:
    return (
        f"In {record['collections']} collections made from the works of one to three authors of a "
        f"genre, the number was right for {record['right']:.0%}, and within the range allowed for "
        f"{record['within']:.0%}. One author in two genres or metres can pass for two, and a "
        "reviser or a school for one."
    )


def _chart(pairs: Columns, order: Sequence[str]) -> Chart:
    scale = {"domain": [0, 1, 2], "range": ["#d55e00", "#f7f4ec", "#0072b2"], "clamp": True}
    side = {"step": max(min(560 // len(order), 28), 10)}
    spec = {
        "width": side,
        "height": side,
        "mark": "rect",
        "encoding": {
            "x": {"field": "other", "sort": order, "title": None},
            "y": {"field": "part", "sort": order, "title": None},
            "color": {"field": "distance", "type": "quantitative", "scale": scale},
        },
    }
    caption = (
        "Warm pairs are as alike as one author's works, and cool pairs as unlike as two authors'."
    )
    return Chart("distances", spec, pairs, "Each part beside each other", caption)

"""``varro scan``."""

from collections import Counter
from typing import Unpack

import numpy as np

from varro.metre.scanner import scan_passage
from varro.metre.scansion import Scansion
from varro.readers import Reading, TextSource, load
from varro.report import AnnotatedPassage, Report, Table, sign


def scan(text: TextSource, *, metre: str | None = None, **reading: Unpack[Reading]) -> Report:
    """Scan verse: its syllables, quantities, feet, caesurae and licences.

    Args:
        text: A file, a folder, or - for standard input.
        metre: Scan in this metre only, such as hexameter or elegiac.
    """
    reading["form"] = reading.get("form") or "verse"
    passage = load(text, **reading)
    scansion = scan_passage(passage, metre)
    table = Table("lines", _columns(scansion), terminal_rows=0, in_page=False)
    return Report(
        f"Scansion of {passage.name}",
        f"{scansion.scanned.sum()} of {len(passage)} lines scan.",
        {"lines": len(passage), "metres": dict(Counter(filter(None, scansion.metre)))},
        [table, AnnotatedPassage(passage, scansion.annotate, terminal_lines=None)],
        sign("scan", [passage], {"metre": metre}, [scansion.model]),
    )


def _columns(scansion):
    return {
        "ref": scansion.passage.refs,
        "text": scansion.passage.lines,
        "metre": scansion.metre,
        "feet": scansion.feet,
        "quantities": scansion.quantities,
        "confidence": np.round(scansion.confidence, 4),
        "notes": scansion.notes,
    }

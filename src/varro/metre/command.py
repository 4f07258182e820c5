"""``varro scan``."""

import re
from collections import Counter
from typing import Unpack

import numpy as np

from varro.metre import filters, writing
from varro.metre.scanner import UNKNOWN_METRE, scan_passage
from varro.metre.scansion import Scansion
from varro.metre.style.drama import drama_tables
from varro.readers import Reading, TextSource, load
from varro.report import AnnotatedLine, AnnotatedPassage, Block, Report, Table, sign
from varro.report.blocks import Columns
from varro.support.arrays import Flags
from varro.support.phrasing import counted

DOUBTFUL = 0.9  # a confidence below which a line is listed for checking
_KEY = (
    "Above each syllable is its quantity. | ends a foot, ‖ is the main caesura, "
    "and a tie joins an elided syllable to the next word."
)


def scan(
    text: TextSource,
    *,
    metre: str | None = None,
    pattern: str | None = None,
    licence: str | None = None,
    caesura: str | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Scan Latin or Greek verse: its metre, quantities, feet, caesurae and licences.

    `--format macrons` writes any Latin, prose too, with its long vowels marked; a dot under a
    vowel marks a guess.

    Args:
        text: A file, a folder, or - for standard input.
        metre: Scan in this metre only, as hexameter, elegiac or "sapphic stanzas".
        pattern: Only the lines that begin with these feet (DSSS) or quantities (--pattern=-uu--).
            ? stands for any one sign, and * for any run of them.
        licence: Only the lines with this licence, as spondaic, hiatus or synizesis.
        caesura: Only the lines with this caesura, as bucolic, "weak 2" or "no penthemimeral".
    """
    reading["form"] = reading.get("form") or "verse"  # so that no lines are joined
    options = {"pattern": pattern, "licence": licence, "caesura": caesura}
    searches = {name: value for name, value in options.items() if value is not None}
    return scansion_report(scan_passage(load(text, **reading), metre), metre, **searches)


def scansion_report(scansion: Scansion, metre: str | None = None, **searches: str) -> Report:
    """The report of ``scan``, for a scansion already made, in ``metre`` if one was named."""
    passage = scansion.passage
    wanted = np.ones(len(passage), bool)
    for name, value in searches.items():
        wanted &= _FILTERS[name](scansion, str(value))
    shown = np.flatnonzero(wanted).tolist()
    columns = _columns(scansion)

    def annotate(line: int) -> AnnotatedLine:
        marks, name, _ = scansion.annotate(line)
        notes = scansion.notes[line]
        return AnnotatedLine(marks, " · ".join(filter(None, [name, notes])) if marks else notes)

    def macronised() -> str:
        lines = writing.macronised_lines(scansion)
        return "".join(f"{lines[line]}\n" for line in shown)

    key = _KEY if scansion.scanned.any() else ""
    blocks: list[Block] = [
        Table("lines", _rows(columns, shown), terminal_rows=0, in_page=False),
        AnnotatedPassage(passage, annotate, caption=key, shown=shown, terminal_lines=None),
        *_doubts(scansion, columns, wanted),
        *([] if searches else drama_tables(scansion)),
    ]
    return Report(
        f"Scansion of {passage.name}",
        _headline(scansion, metre) + (f" {counted(len(shown), 'line')} found." if searches else ""),
        _summary(scansion) | ({"found": len(shown)} if searches else {}),
        blocks,
        sign("scan", [passage], {"metre": metre, **searches}, [scansion.model]),
        [*passage.work.warnings, *scansion.corrections.warnings, *_warnings(scansion)],
        {"macrons": macronised, "tei": lambda: writing.tei(scansion, shown)},
    )


_FILTERS = {
    "pattern": filters.with_pattern,
    "licence": filters.with_licence,
    "caesura": filters.with_caesura,
}


def _columns(scansion: Scansion) -> Columns:
    def runner_up(pattern: int) -> str:
        metre, feet, quantities = scansion.patterns.names(pattern)
        return f"{metre} {feet or quantities}"

    return {
        "ref": scansion.passage.refs,
        "text": scansion.passage.lines,
        "metre": scansion.metre,
        "feet": scansion.feet,
        "quantities": scansion.quantities,
        "confidence": np.round(scansion.confidence, 4).tolist(),
        "notes": scansion.notes,
        "caesurae": writing.caesura_lines(scansion),
        "stress": writing.stress_lines(scansion),
        "syllables": writing.divided_lines(scansion),
        "runner_up": scansion.describe(scansion.runner_up, runner_up),
        "runner_up_confidence": np.round(scansion.runner_up_confidence, 4).tolist(),
    }


def _rows(columns: Columns, lines: list[int]) -> Columns:
    if len(lines) == len(columns["ref"]):
        return columns
    return {name: [column[line] for line in lines] for name, column in columns.items()}


def _doubts(scansion: Scansion, columns: Columns, wanted: Flags) -> list[Table]:
    lines = np.flatnonzero(wanted & scansion.scanned & (scansion.confidence < DOUBTFUL))
    lines = lines[np.argsort(scansion.confidence[lines], kind="stable")].tolist()
    scanned = [
        feet or signs for feet, signs in zip(scansion.feet, scansion.quantities, strict=True)
    ]
    kept = {name: columns[name] for name in ("ref", "text")} | {"scansion": scanned}
    kept |= {name: columns[name] for name in ("confidence", "runner_up")}
    rows = {name: [column[line] for line in lines] for name, column in kept.items()}
    caption = "The least certain first. Macrons in the text, or --corrections, settle them."
    table = Table("doubtful", rows, "Lines to check", caption, {"confidence": ".0%"}, 10)
    return [table] if lines else []


def _summary(scansion: Scansion) -> dict[str, object]:
    return {
        "language": scansion.passage.language,
        "lines": len(scansion.passage),
        "scanned": int(scansion.scanned.sum()),
        "metres": dict(Counter(filter(None, scansion.metre)).most_common()),
    }


def _headline(scansion: Scansion, named: str | None) -> str:
    metres = Counter(filter(None, scansion.metre)).most_common()
    failed = len(scansion.faults)
    if not metres:
        return f"No line scans {f'as {named}' if named else 'in a metre that Varro knows'}."
    names = ", ".join(_so_many(lines, name) for name, lines in metres)
    rest = (
        f" {counted(failed, 'line')} {'does' if failed == 1 else 'do'} not scan." if failed else ""
    )
    return f"{names}.{rest}"


def _so_many(lines: int, metre: str) -> str:
    phrase = counted(lines, metre)
    return phrase if lines == 1 else re.sub("arius$", "arii", phrase)


def _warnings(scansion: Scansion) -> list[str]:
    unknown = sum(fault.startswith(UNKNOWN_METRE) for fault in scansion.faults.values())
    if unknown < 4:
        return []
    return [
        f"{unknown:,} lines are prose, or in a metre that Varro does not know, and are left "
        "unscanned. It does not know the songs of Roman comedy, or choral lyric. If this is "
        "neither, check the line breaks; or define the metre with --metres. In Latin, --format "
        "macrons marks their long vowels all the same, with a dot under a guess."
    ]

"""The user's say over what is text: ``--drop`` and ``--restore``.

A file's rows, counted or set aside, are numbered from 1 in its order. A row that changes sides
keeps its place, and so the numbers never change.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.damage import RESTORE_ADVICE, set_aside_warning
from varro.readers.line_numbers import number_lines
from varro.readers.paths import source_of
from varro.readers.word_ids import encode
from varro.text import WORD, Passage, SetAside, Work

DROPPED = "dropped"

_RANGE = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?")


class FileRow(NamedTuple):
    number: int
    kind: str  # empty for a line of the text
    ref: str  # empty for what is set aside
    text: str
    counted: bool = False  # as in Work


def file_rows(work: Work) -> list[FileRow]:
    """Every line and everything that was set aside, in the file's order."""
    counted = work.counted or [False] * len(work.lines)
    lines = enumerate(zip(work.refs, work.lines, counted, strict=True))
    rows = [(item.line, item.kind, "", item.text, False) for item in work.set_aside]
    rows += [(i, "", ref, text, flag) for i, (ref, text, flag) in lines]
    rows.sort(key=lambda row: row[0])
    return [FileRow(number, *row[1:]) for number, row in enumerate(rows, 1)]


def overrule(passage: Passage, drop: str, restore: str) -> Passage:
    """Each is a list such as ``3,7-9``; ``restore`` may also name kinds, such as ``heading``."""
    work, rows = passage.work, file_rows(passage.work)
    dropped, restored = _chosen(drop, rows, "drop"), _chosen(restore, rows, "restore")
    if both := dropped & restored:
        raise VarroError(f"Row {min(both)} cannot be both dropped and restored.")
    dropped = {n for n in dropped if not rows[n - 1].kind}
    restored = {n for n in restored if rows[n - 1].kind}
    if not (dropped or restored):
        return passage
    if work.treebank or work.scansion:
        raise VarroError("Rows of an annotated file cannot be dropped or restored. Use --passage.")
    numbers = [row.number for row in rows if not row.kind]
    first = numbers[passage.start] if passage.start else 0
    last = numbers[passage.stop - 1] if passage.stop < len(numbers) else len(rows)
    rows = _cited_anew(rows, dropped, restored)
    kept = [row.number for row in rows if not row.kind]
    if not any(WORD.search(row.text) for row in rows if not row.kind):
        raise VarroError("With those rows dropped, no text is left.")
    choice = " ".join(f"--{a} {b}" for a, b in (("drop", drop), ("restore", restore)) if b)
    work = _rebuilt(work, rows)
    warnings = [warning for warning in work.warnings if RESTORE_ADVICE not in warning]
    work = replace(
        work,
        sources=(*work.sources, source_of(choice, choice.encode())),  # for the signature
        warnings=tuple(filter(None, [set_aside_warning(work), *warnings])),
    )
    return Passage(work, sum(n < first for n in kept), sum(n <= last for n in kept))


def _chosen(choice: str, rows: list[FileRow], option: str) -> set[int]:
    numbers: set[int] = set()
    named: Sequence[int]
    for part in filter(None, map(str.strip, re.split(r"[,;]|(?<=\d) +(?=\d)", choice))):
        if found := _RANGE.fullmatch(part.replace(" ", "")):
            first, last = int(found[1]), int(found[2] or found[1])
            named = range(first, last + 1) if 0 < first <= last <= len(rows) else range(0)
        else:
            named = [row.number for row in rows if row.kind == part]
        numbers.update(named)
        if not named:
            raise VarroError(
                f"--{option}: there is no row '{part[:40]}'. The rows run from 1 to {len(rows)}, "
                "and `varro read` shows their numbers. Give a list such as 3,7-9."
            )
    return numbers


def _cited_anew(rows: list[FileRow], dropped: set[int], restored: set[int]) -> list[FileRow]:
    """Lines that Varro counted are counted again. A restored row joins the poem below it."""
    cited, poem = [], next(row.ref for row in reversed(rows) if row.ref).rpartition(".")[0]
    for row in reversed(rows):
        poem = row.ref.rpartition(".")[0] if row.ref else poem
        if row.ref or row.number in restored:
            cited.append((poem, row))
    rows = [row._replace(kind=DROPPED) if row.number in dropped else row for row in rows]
    for poem, pairs in groupby(reversed(cited), lambda pair: pair[0]):
        own = [row for _, row in pairs]
        if not any(row.number in dropped or row.number in restored for row in own):
            continue
        is_counted = any(row.counted for row in own)
        # Between printed numbers, a dropped line leaves a gap, unless there was a line too many.
        fits = not all(row.counted for row in own if row.ref) and all(
            row.ref[-1].isdigit() for row in own if row.counted
        )
        own = [row for row in own if fits or row.number not in dropped]
        printed = ["" if row.counted else row.ref.rpartition(".")[2] for row in own]
        has_words = [is_counted and bool(WORD.search(row.text)) for row in own]
        for row, number in zip(own, number_lines(printed, has_words), strict=True):
            if row.number not in dropped:
                ref = f"{poem}.{number}" if poem else number
                rows[row.number - 1] = row._replace(
                    kind="", ref=ref, counted=row.counted or not row.ref
                )
    return rows


def _rebuilt(work: Work, rows: list[FileRow]) -> Work:
    kept: list[FileRow] = []
    set_aside = []
    for row in rows:
        if row.kind:
            set_aside.append(SetAside(row.kind, row.text, len(kept)))
        else:
            kept.append(row)
    lines = [row.text for row in kept]
    word_ids, line_starts = encode(lines, work.vocabulary)
    return replace(
        work,
        refs=[row.ref for row in kept],
        lines=lines,
        counted=[row.counted for row in kept],
        word_ids=word_ids,
        line_starts=line_starts,
        set_aside=tuple(set_aside),
        sentence_starts=None,
        scansion=None,
        treebank=None,
    )

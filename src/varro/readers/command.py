"""The ``read`` command: a text as Varro understands it."""

from collections import Counter
from typing import Any, Unpack

import numpy as np

from varro.readers import Reading, TextSource, file_rows, load, unknown_share
from varro.report import Report, Table, sign
from varro.support.phrasing import counted, some
from varro.text import Passage


def read(text: TextSource, **reading: Unpack[Reading]) -> Report:
    """Show a text as Varro reads it: its lines, their citations, and what was set aside.

    Run this first on a new file, to see that every line of the author is there and nothing else.

    Args:
        text: A file, a folder, or - for standard input.
    """
    passage = load(text, **reading)
    lost = np.flatnonzero(passage.lacunae).tolist()
    summary = {
        "language": passage.language,
        "form": passage.form,
        "words": len(passage.word_ids),
        "lines": len(passage),
        "sentences": len(passage.sentence_starts) - 1,
        "lacunae": len(lost),
        "unknown": unknown_share(passage),
    }
    return Report(
        title=passage.name,
        headline=_headline(passage),
        summary=summary,
        blocks=_tables(passage, lost),
        signature=sign("read", [passage], reading),
        warnings=[*passage.work.warnings, *_warnings(passage, lost)],
    )


def _headline(passage: Passage) -> str:
    rows = counted(len(passage), "line" if passage.form == "verse" else "section")
    sentences = counted(len(passage.sentence_starts) - 1, "sentence")
    return (
        f"{passage.language.title()} {passage.form}: {counted(len(passage.word_ids), 'word')} in "
        f"{rows} ({passage.citation}) and {sentences}."
    )


def _tables(passage: Passage, lost: list[int]) -> list[Table]:
    rows = file_rows(passage.work)
    numbers = [row.number for row in rows if not row.kind][passage.start : passage.stop]
    columns: dict[str, Any] = {"ref": passage.refs, "text": passage.lines, "row": numbers}
    tables = [Table("lines", columns, "Text", terminal_rows=40)]
    if aside := [row for row in rows if row.kind]:
        kinds = Counter(row.kind for row in aside).most_common()
        numbers, names, _, texts, _ = map(list, zip(*aside, strict=True))
        caption = (
            f"In the whole file: {', '.join(f'{kind} ({n:,})' for kind, n in kinds)}. "
            "Give a row's number to --restore to count it, or to --drop to set it aside."
        )
        columns = {"kind": names, "text": texts, "row": numbers}
        title = "Not counted as text"
        tables.append(Table("set_aside", columns, title, caption, terminal_characters=160))
    if lost:
        columns = {"ref": [passage.refs[i] for i in lost], "text": [passage.lines[i] for i in lost]}
        tables.append(Table("lacunae", columns, "Lacunae", terminal_rows=0))
    return tables


def _warnings(passage: Passage, lost: list[int]) -> list[str]:
    repeated = [ref for ref, count in Counter(passage.refs).items() if count > 1]
    found = {
        "The text has a lacuna at": [passage.refs[i] for i in lost],
        "More than one line is cited as": repeated,
    }
    return [f"{opening} {some(refs)}." for opening, refs in found.items() if refs]

"""The ``read`` command: a text as Varro understands it."""

from collections import Counter
from typing import Unpack

import numpy as np

from varro.readers import Reading, TextSource, load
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
    tables = [
        Table("lines", {"ref": passage.refs, "text": passage.lines}, "Text", terminal_rows=40)
    ]
    if aside := passage.work.set_aside:
        kinds = Counter(item.kind for item in aside).most_common()
        columns = {"kind": [item.kind for item in aside], "text": [item.text for item in aside]}
        caption = f"In the whole file: {', '.join(f'{kind} ({n:,})' for kind, n in kinds)}."
        tables.append(Table("set_aside", columns, "Not counted as text", caption))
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

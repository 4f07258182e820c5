"""`varro judge`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from varro.borrowing import (
    Borrowing,
    SourceIndex,
    SourceWork,
    find_borrowings,
    shared_runs,
    shipped_index,
)
from varro.generation.corpus import require_latin
from varro.generation.known import KnownLatin, attested_words
from varro.metre import scan_passage
from varro.readers import Reading, TextSource, load, load_corpus
from varro.report import Block, Paragraph, Report, Table, sign
from varro.support.arrays import Hashes
from varro.support.progress import track
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

_NEARBY = 100  # words, within which a recurrence counts as repetition
_SHORTEST = 4  # words of a run shared with the user's sources
_QUOTED = 14  # words of a borrowing


class Finding(NamedTuple):
    sentence: str
    summary: Mapping[str, Any]
    blocks: Sequence[Block] = ()
    warnings: Sequence[str] = ()


def judge(
    text: TextSource, *, sources: Sequence[TextSource] | None = None, **reading: Unpack[Reading]
) -> Report:
    """Judge Latin: does it scan, are its words attested, is it copied, and whose style is it?

    Args:
        text: Any Latin: generated, a pupil's composition, or ancient.
        sources: Texts or folders to search for borrowings of four words or more. Without them,
            Varro uses its hashes of Latin literature, which show half-lines of verse but only
            the longer borrowings from prose.
    """
    passage = require_latin(load(text, **reading))
    sources = [sources] if isinstance(sources, str | os.PathLike | Passage) else sources
    others = load_corpus(sources).passages if sources else ()
    words = passage_hashes(passage)
    findings = {
        "metre": _metre(passage),
        "vocabulary": _vocabulary(passage, words),
        "repetition": _repetition(words),
        "borrowing": _borrowing(passage, others),
        "attribution": _attribution(passage),
    }
    each = findings.values()
    models = [attested_words(), None if others else shipped_index(passage.work.language).model]
    overview = {"question": list(findings), "finding": [finding.sentence for finding in each]}
    return Report(
        f"Judging {passage.name}",
        " ".join(finding.sentence for finding in each),
        {"words": len(words)} | {key: value for f in each for key, value in f.summary.items()},
        [
            Table("findings", overview, terminal_rows=0, in_page=False),
            *(block for finding in each for block in finding.blocks),
        ],
        sign("judge", [passage, *others], models=list(filter(None, models))),
        list(dict.fromkeys([*passage.work.warnings, *(w for f in each for w in f.warnings)])),
    )


def _metre(passage: Passage) -> Finding:
    if passage.form == "prose":
        return Finding("It reads as prose (--form verse overrides that).", {"scanning": None})
    scansion = scan_passage(passage)
    verses = np.diff(passage.line_starts) > 0
    failed = np.flatnonzero(verses & ~scansion.scanned).tolist()
    columns = {"ref": passage.refs, "text": passage.lines, "notes": scansion.notes}
    faults = {name: [column[line] for line in failed] for name, column in columns.items()}
    scanned, total = int(scansion.scanned.sum()), int(verses.sum())
    return Finding(
        f"{scanned:,} of {total:,} lines scan.",
        {"scanning": scanned / total},
        [Table("unscanned", faults, "Lines that do not scan")],
    )


def _vocabulary(passage: Passage, words: Hashes) -> Finding:
    attested = KnownLatin().attests(words)
    spellings = passage.spellings
    counts = Counter(spellings[word].lower() for word in np.flatnonzero(~attested))
    unknown: dict[Any, Any] = dict(counts.most_common())
    columns = {"word": list(unknown), "count": list(unknown.values())}
    caption = "Varro's corpus lacks these forms. Some may be good Latin all the same."
    return Finding(
        f"{attested.sum():,} of {len(words):,} words are attested.",
        {"attested": float(attested.mean())},
        [Table("unattested", columns, "Unattested words", caption, terminal_rows=10)],
    )


def _recurring(hashes: Hashes) -> float:
    """The share of the hashes that came a little earlier too."""
    order = np.argsort(hashes, kind="stable")
    again = (np.diff(hashes[order]) == 0) & (np.diff(order) <= _NEARBY)
    return float(again.sum() / max(len(hashes), 1))


def _repetition(words: Hashes) -> Finding:
    single, triple = _recurring(words), _recurring(run_hashes(words, 3))
    return Finding(
        f"{single:.0%} of the words, and {triple:.1%} of the runs of three, repeat one of the "
        f"{_NEARBY} before.",
        {"repeated_words": single, "repeated_runs": triple},
    )


def _borrowing(passage: Passage, sources: Sequence[Passage]) -> Finding:
    if sources:
        searched = track(sources, "Searching the sources")
        index = SourceIndex.of((SourceWork("", "", text.work.title), text) for text in searched)
        found = shared_runs(passage, index, _SHORTEST)
        caption = f"Runs of {_SHORTEST} words or more, and where each begins in a source."
        none = f"No {_SHORTEST} words in a row are in the sources."
    else:
        borrowings = find_borrowings(passage)
        found = [*borrowings.identified, *borrowings.stretches]
        caption = (
            "Varro's hashes show runs of 3 words from verse, 5 from the Bible and 8 from prose "
            "(14 from most late prose), unless they are commonplaces. A run from prose may be a "
            "word too long. For every run of four words, add --sources FOLDER."
        )
        none = "No borrowing was found."
    found.sort(key=lambda each: -each.words)
    summary = {"longest_borrowing": found[0].words if found else 0}
    if not found:
        return Finding(none, summary, [Table("borrowings", _rows(passage, [])), Paragraph(caption)])
    return Finding(
        f"The longest borrowing is of {found[0].words:,} words, from {found[0].citation}.",
        summary,
        [Table("borrowings", _rows(passage, found), "Borrowings", caption, terminal_rows=10)],
    )


def _rows(passage: Passage, found: Sequence[Borrowing]) -> dict[str, list[Any]]:
    spellings, lines = passage.spellings, passage.line_of_word
    return {
        "ref": [passage.refs[lines[each.start]] for each in found],
        "words": [each.words for each in found],
        "text": [_opening(spellings[each.start : each.stop]) for each in found],
        "source": [each.citation for each in found],
    }


def _opening(words: Sequence[str]) -> str:
    return " ".join([*words[:_QUOTED], "…"] if len(words) > _QUOTED else words)


def _attribution(passage: Passage) -> Finding:
    from varro.authorship import attribute

    report = attribute(passage)
    summary = {name: report.summary[name] for name in ("verdict", "reason")}
    tables = [table for table in report.select(Table) if table.name == "candidates"]
    return Finding(report.headline, summary, tables, report.warnings)

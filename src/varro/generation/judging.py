"""`varro judge`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Unpack

import numpy as np

from varro.generation.corpus import require_latin
from varro.generation.literature import borrowings
from varro.generation.literature.known import KnownLatin, canon_file
from varro.metre import scan_passage
from varro.readers import Reading, TextSource, load, load_corpus
from varro.report import Block, Paragraph, Report, Table, sign
from varro.support.arrays import Hashes
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

_NEARBY = 100  # words, within which a recurrence counts as repetition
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
            Varro uses its hashes of Latin literature, which show only the longer borrowings.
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
    overview = {"question": list(findings), "finding": [finding.sentence for finding in each]}
    return Report(
        f"Judging {passage.name}",
        " ".join(finding.sentence for finding in each),
        {"words": len(words)} | {key: value for f in each for key, value in f.summary.items()},
        [
            Table("findings", overview, terminal_rows=0, in_page=False),
            *(block for finding in each for block in finding.blocks),
        ],
        sign("judge", [passage, *others], models=[canon_file()]),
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
        found = borrowings.from_sources(passage, sources)
        caption = f"Runs of {borrowings.SHORTEST} words or more, and where each begins in a source."
        none = f"No {borrowings.SHORTEST} words in a row are in the sources."
    else:
        found = borrowings.from_canon(passage)
        caption = (
            f"Varro's hashes show runs of {borrowings.SURE} words or more, and of 5 from the start "
            "of a verse. A length may be slightly too great, and a citation is of some part of the "
            "run, perhaps in an author who quotes it. For exact results, and for shorter runs, add "
            "--sources FOLDER."
        )
        none = "No long borrowing was found."
    summary = {"longest_borrowing": found[0].words if found else 0}
    if not found:
        return Finding(none, summary, [Table("borrowings", _rows(passage, [])), Paragraph(caption)])
    source = f", from {found[0].source}" * bool(found[0].source)
    return Finding(
        f"The longest borrowing is of {found[0].words:,} words{source}.",
        summary,
        [Table("borrowings", _rows(passage, found), "Borrowings", caption, terminal_rows=10)],
    )


def _rows(passage: Passage, found: Sequence[borrowings.Borrowing]) -> dict[str, list[Any]]:
    spellings, lines = passage.spellings, passage.line_of_word
    return {
        "ref": [passage.refs[lines[each.start]] for each in found],
        "words": [each.words for each in found],
        "text": [
            " ".join(spellings[start : start + min(words, _QUOTED)]) + " …" * (words > _QUOTED)
            for start, words, _ in found
        ],
        "source": [each.source for each in found],
    }


def _attribution(passage: Passage) -> Finding:
    from varro.authorship import attribute

    report = attribute(passage)
    summary = {name: report.summary[name] for name in ("verdict", "reason")}
    tables = [table for table in report.select(Table) if table.name == "candidates"]
    return Finding(report.headline, summary, tables, report.warnings)

"""Echoes as a table, and as both passages with their words marked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from varro.intertext.echoing.comparison import Comparison
from varro.intertext.echoing.ranking import Ranking, WordPair
from varro.intertext.echoing.scoring import EXACT, PARTS, STRONG
from varro.intertext.index.segment import Excerpt, Segment
from varro.intertext.quoting import citations, highlighted, labels
from varro.report import AnnotatedLine, AnnotatedPassage, Block, Table
from varro.report.blocks import Quotations
from varro.support.arrays import Floats, Ints
from varro.text import Passage
from varro.text.ragged import changes, offsets

_STRONGEST, _ON_TERMINAL = 100, 10
_TELLING = 1.0  # points, for which a part is named as a reason
_REASONS = {
    "exact": "word for word",
    "pair": "a pair of words",
    "words": "rare words",
    "kin": "kindred words",
    "verse": "the place in the verse",
    "sound": "sound",
    "nearby": "echoes nearby",
}


def echo_blocks(comparison: Comparison, ranking: Ranking, summary: Sequence[Block]) -> list[Block]:
    columns, best = _columns(comparison, ranking), ranking.best
    firsts = np.flatnonzero(changes(best.ours))
    strongest = firsts[np.argsort(-best.score[firsts], kind="stable")[:_STRONGEST]]
    by_line = np.split(np.arange(len(best.ours)), firsts[1:]) if len(firsts) else []
    caption = (
        "Each line with its likeliest source, the score, and the points that make it up. "
        f"From {STRONG:.0f} an echo is strong, and an exact borrowing has over {EXACT:.0f}. "
        "Varro does not know which author wrote first."
    )
    return [
        Table("echoes", columns, terminal_rows=0, in_page=False),
        replace(
            _quoted(columns, list(strongest[:, None]), comparison),
            title="The strongest echoes",
            caption=caption,
            terminal_lines=2 * _ON_TERMINAL,
        ),
        *summary,
        replace(_quoted(columns, by_line, comparison), title="Line by line"),
    ]


def _columns(comparison: Comparison, ranking: Ranking) -> dict[str, Any]:
    best, pairs, segment = ranking.best, ranking.pairs, comparison.text.segment
    ours = _excerpts(segment, best.ours, [[pair.ours for pair in its] for its in pairs])
    lines = segment.line_of(segment.unit_starts[best.ours])
    spans = _spans(comparison.passage)
    texts, refs, source_lines, theirs = np.empty((4, len(pairs)), object).tolist()
    for number, source in enumerate(comparison.sources):
        rows = np.flatnonzero(best.source == number).tolist()
        words = [sorted(pair.theirs for pair in pairs[row]) for row in rows]
        cited = citations(source.part, source.segment.unit_starts[best.theirs[rows]])
        excerpts = _excerpts(source.segment, best.theirs[rows], words)
        for row, work, ref, line, excerpt in zip(rows, *cited, excerpts, strict=True):
            texts[row], refs[row] = source.part.texts[work], ref
            source_lines[row], theirs[row] = line, excerpt
    return {
        "ref": segment.refs.take(lines),
        "source": [text.name for text in texts],
        "source_ref": refs,
        "score": best.score.round(4),
        "words": list(map(_shared_words, pairs, ours, theirs)),
        "strong": best.score >= STRONG,
        "why": _reasons(best.parts),
        "text": [excerpt.text for excerpt in ours],
        "source_text": [excerpt.text for excerpt in theirs],
        "line": lines + comparison.passage.start,
        "spans": [[spans[pair.ours] for pair in its] for its in pairs],
        "source_id": [text.id for text in texts],
        "source_line": source_lines,
        "marks": [excerpt.marks for excerpt in ours],
        "source_marks": [excerpt.marks for excerpt in theirs],
    }


def _spans(passage: Passage) -> list[list[int]]:
    """For each word: its line in the work, and its characters in that line."""
    line = passage.line_of_word
    starts = offsets(np.array([len(text) + 1 for text in passage.lines]))[line]
    return np.column_stack([passage.start + line, passage.spans - starts[:, None]]).tolist()


def _excerpts(segment: Segment, units: Ints, marked: Sequence[list[int]]) -> list[Excerpt]:
    """Each unit, and as much of its neighbours as its marked words reach."""
    starts, stops = segment.unit_starts[units], segment.unit_starts[units + 1]
    reached = [words or [start] for words, start in zip(marked, starts.tolist(), strict=True)]
    firsts, lasts = (np.array([words[end] for words in reached], int) for end in (0, -1))
    return segment.excerpts(np.minimum(starts, firsts), np.maximum(stops, lasts + 1), marked)


def _shared_words(pairs: Sequence[WordPair], ours: Excerpt, theirs: Excerpt) -> str:
    """As the text spells them, with the source's word where it is only kin."""
    their_words = dict(zip(sorted(pair.theirs for pair in pairs), theirs.words, strict=True))
    return ", ".join(
        word if pair.is_same else f"{word} ~ {their_words[pair.theirs]}"
        for pair, word in zip(pairs, ours.words, strict=True)
    )


def _reasons(parts: Floats) -> list[str]:
    """The parts that count for most, with their points."""
    names, orders = [_REASONS[part] for part in PARTS], np.argsort(-parts, axis=1).tolist()
    return [
        ", ".join(f"{names[n]} {points[n]:.0f}" for n in order if points[n] >= _TELLING)
        for points, order in zip(parts.tolist(), orders, strict=True)
    ]


def _quoted(
    columns: dict[str, Any], groups: Sequence[Ints], comparison: Comparison
) -> AnnotatedPassage:
    """For each group of rows: the text's words as the first row has them, then each source's."""
    label = labels(text for _, _, text in comparison.works)
    rows: list[tuple[str, str, list[tuple[int, int]], str]] = []
    for group in groups:
        rows.append(
            (columns["ref"][group[0]], columns["text"][group[0]], columns["marks"][group[0]], "")
        )
        for row in group.tolist():
            ref = f"{label[columns['source'][row]]} {columns['source_ref'][row]}"
            reasons = f"{columns['score'][row]:.1f}: {columns['why'][row]}"
            rows.append((ref, columns["source_text"][row], columns["source_marks"][row], reasons))
        rows.append(("", "", [], ""))  # a line that is not shown sets the groups apart
    refs, lines = [row[0] for row in rows], [row[1] for row in rows]
    shown = [number for number, line in enumerate(lines) if line]

    def annotate(line: int) -> AnnotatedLine:
        return AnnotatedLine(highlighted(rows[line][2]), rows[line][3])

    quotations = Quotations("Echoes", comparison.passage.language, "verse", refs, lines)
    return AnnotatedPassage(quotations, annotate, shown=shown)

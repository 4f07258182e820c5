"""Why a passage points to an author: by channel, by feature, by line and by word."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from varro.authorship.evidence import Evidence
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.features.phrases import Phrases
from varro.report import AnnotatedLine, AnnotatedPassage, Block, Mark, Table
from varro.report.blocks import Columns
from varro.support.arrays import Array
from varro.support.phrasing import some
from varro.text import WORD

_MOST, _FEWEST = 4, 1  # features shown from each channel, on the verdict's side and on the other
_CITED = 6
_DISSENT = 0.5  # a channel dissents if it gives the author less than this of its leader's score
_QUOTED = 12  # words of a borrowing


class ChiefFeature(NamedTuple):
    channel: str
    feature: str
    here: float
    author: float
    others: float
    share: float
    where: str


def channel_leaders(evidence: Evidence) -> list[str]:
    candidates = evidence.panel.candidates
    scores = evidence.whole.scores.channels[list(map(evidence.authors.index, candidates))]
    return [candidates[best] for best in scores.argmax(0)]


def channel_table(evidence: Evidence, author: str) -> Table:
    panel, whole, column = evidence.panel, evidence.whole, evidence.authors.index(author)
    scores, worth = whole.scores.channels[column], evidence.worth(author) * evidence.sizes.sum()
    columns = {
        "channel": panel.weights.channels,
        "nearest": channel_leaders(evidence),
        "score": scores,
        "share": worth * panel.weights.mix[column] * scores,
    }
    bar = panel.rules.calibration.bar(whole.length) - panel.head_start[column]
    bar += worth * whole.scores.lag[column]
    caption = (
        f"The score is nearly 1 for {author}'s known texts and 0 for other authors'. The shares, "
        f"less a bar of {bar:.2f}, add up to the log-odds of {author} against an unknown author. "
        "The bar is higher where one channel lags."
    )
    formats = {"score": ".2f", "share": "+.2f"}
    return Table("channels", columns, "Each kind of evidence", caption, formats)


def disagreement(evidence: Evidence, author: str) -> list[str]:
    """A warning, if any channel clearly prefers another candidate."""
    scores, row = evidence.whole.scores.channels, evidence.authors.index
    leaders = zip(evidence.panel.weights.channels, channel_leaders(evidence), strict=True)
    dissent = [
        f"{channel} to {leader}"
        for i, (channel, leader) in enumerate(leaders)
        if leader != author and scores[row(author), i] < _DISSENT * scores[row(leader), i]
    ]
    warning = f"The channels disagree. Together they point to {author}, but {', '.join(dissent)}."
    return [warning] if dissent else []


def feature_table(evidence: Evidence, author: str, against: bool) -> Table:
    """Chiefly the evidence for him; or, where he is rejected, that ``against`` him."""
    verse, side = evidence.passage.form == "verse", -1 if against else 1
    per, unit = (100, "100 lines") if verse else (1000, "1,000 words")
    found = sorted(_chief_features(evidence, author, side), key=lambda found: -side * found.share)
    columns: dict[str, Any] = {
        name: [getattr(f, name) for f in found] for name in ChiefFeature._fields
    }
    columns |= {rate: per * np.array(columns[rate]) for rate in ("here", "author", "others")}
    caption = (
        f"Rates per {unit}: here, in {author}, and in the other authors. A negative share tells "
        f"against {author}. These are the largest of thousands of small shares."
    )
    formats = dict.fromkeys(("here", "author", "others"), ".1f") | {"share": "+.2f"}
    title = f"The chief features {'against' if against else 'for'} {author}"
    return Table("features", columns, title, caption, formats, terminal_rows=8)


def _chief_features(evidence: Evidence, author: str, side: int) -> Iterator[ChiefFeature]:
    panel, phrase = evidence.panel, Phrases(evidence.text)
    weights, column = panel.weights, evidence.authors.index(author)
    windows = evidence.sizes / STANDARD_WINDOW[evidence.passage.form]
    for number, channel in enumerate(panel.weights.channels):
        traits = [trait for trait, its in weights.channel.items() if its == number]
        counts = {t: evidence.tally.count(evidence.found[t], evidence.all_words) for t in traits}
        parts = [
            weights.weights[t][:, column] * (counts[t].toarray()[0] - windows @ weights.usual[t])
            for t in traits
        ]
        shares = evidence.worth(author) * weights.mix[column, number] * np.concatenate(parts)
        features = [(t, i) for t, part in zip(traits, parts, strict=True) for i in range(len(part))]
        for sign, limit in ((side, _MOST), (-side, _FEWEST)):
            ranked = (i for i in np.argsort(-sign * shares) if sign * shares[i] > 0)
            labels = ((i, *features[i]) for i in ranked)
            named = ((i, t, f, phrase(t, evidence.found[t].features[f])) for i, t, f in labels)
            for i, trait, feature, name in islice((row for row in named if row[-1]), limit):
                rates = _rates(evidence, author, trait, feature, counts[trait][0, feature])
                yield ChiefFeature(
                    channel, name, *rates, shares[i], _cite(evidence, trait, feature)
                )


def _rates(
    evidence: Evidence, author: str, trait: str, feature: int, count: float
) -> tuple[float, float, float]:
    """Here, in him and in others: over the lines of a feature's own metre, if it has one."""
    profiles = evidence.panel.profiles
    label, table = profiles.traits[trait].features[feature], profiles.traits[trait].table
    applies = np.array([f" {metre} " in f" {label} " for metre in profiles.metres])
    applies |= ~applies.any()
    sizes, his = profiles.sizes @ applies, profiles.by(author)
    here = count / max(evidence.sizes @ applies, 1)
    in_him, in_others = (
        table[its, feature].sum() / (sizes[its].sum() or np.nan) for its in (his, ~his)
    )
    return here, in_him, in_others


def _cite(evidence: Evidence, trait: str, feature: int) -> str:
    """The lines behind a feature."""
    found, passage = evidence.found[trait], evidence.passage
    words = evidence.tally.weigh(found, np.arange(len(found.features)) == feature).nonzero()[0]
    lines = np.unique(np.searchsorted(passage.line_starts, words, "right") - 1)
    return some(list(map(passage.refs.__getitem__, lines.tolist())), _CITED)


def share_blocks(evidence: Evidence, author: str) -> list[Block]:
    """The marked passage, every line's and every word's share, and what is borrowed."""
    passage, shares = evidence.passage, evidence.worth(author) * evidence.word_scores(author)
    line_shares = np.bincount(passage.line_of_word, shares, len(passage))
    lines: Columns = {"ref": passage.refs, "text": passage.lines, "share": line_shares}
    refs = np.repeat(np.array(passage.refs, object), np.diff(passage.line_starts))
    spellings: dict[str, str] = {}  # one string for all of a word's occurrences
    spelt = [spellings.setdefault(w, w) for line in passage.lines for w in WORD.findall(line)]
    return [
        _marked(evidence, author, shares, line_shares),
        Table("lines", lines, "Each line's share", terminal_rows=0, in_page=False),
        Table(
            "words",
            {"ref": refs, "word": spelt, "share": shares},
            "Each word's share",
            terminal_rows=0,
            in_page=False,
        ),
        _borrowed(evidence, spelt),
    ]


def _marked(evidence: Evidence, author: str, shares: Array, line_shares: Array) -> AnnotatedPassage:
    passage, borrowings = evidence.passage, evidence.text.borrowings
    word_scale = np.quantile(np.abs(shares), 0.98) or 1
    line_scale = np.abs(line_shares).max() or 1
    starts = np.array([stretch.start for stretch in borrowings.stretches])

    def shade(mark: Mark, word: int) -> Mark:
        if borrowings.borrowed[word]:
            source = borrowings.stretches[int(np.searchsorted(starts, word, "right")) - 1]
            return mark._replace(category="borrowed", tip=f"also in {source.citation}")
        tip = f"{shares[word]:+.3f} for {author}" + (f"; {mark.tip}" if mark.tip else "")
        return mark._replace(weight=float(np.clip(shares[word] / word_scale, -1, 1)), tip=tip)

    def annotate(line: int) -> AnnotatedLine:
        spans = [word.span() for word in WORD.finditer(passage.lines[line])]
        marks, aside = [Mark(*span) for span in spans], ""
        if passage.form == "verse":
            scanned = evidence.text.scansion.annotate(line)
            marks, aside = list(scanned.marks) or marks, scanned.aside
        words = np.searchsorted([end for _, end in spans], [mark.start for mark in marks], "right")
        shaded = list(map(shade, marks, (passage.line_starts[line] + words).tolist()))
        return AnnotatedLine(shaded, aside, float(line_shares[line] / line_scale))

    caption = f"Warm words tell for {author}, cool words against. The bar is the line's share."
    if borrowings.stretches:
        caption += " Borrowed words are marked as such, and count for no one."
    return AnnotatedPassage(passage, annotate, "The passage", caption)


def _borrowed(evidence: Evidence, spellings: list[str]) -> Table:
    found = evidence.text.borrowings.stretches
    columns: Columns = {
        **evidence.cite(found),
        "words": [stop - start for start, stop, *_ in found],
        "text": [
            " ".join(spellings[start : min(stop, start + _QUOTED)])
            + (" …" if stop - start > _QUOTED else "")
            for start, stop, *_ in found
        ],
        "source": [stretch.citation for stretch in found],
    }
    caption = (
        "Words that are also in the Bible or another work. They were left out of the evidence."
    )
    rows = 5 if found else 0
    return Table(
        "borrowed", columns, "Borrowed words", caption, terminal_rows=rows, in_page=bool(found)
    )

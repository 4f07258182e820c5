"""Why a passage points to an author: by channel, by feature, by line and by word."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from varro.authorship.evidence import Evidence
from varro.features.phrases import Phrases
from varro.report import AnnotatedLine, AnnotatedPassage, Mark, Table
from varro.report.blocks import Columns
from varro.support.phrasing import some
from varro.text import WORD

_FOR, _AGAINST = 4, 1  # features shown from each channel
_CITED = 6
_DISSENT = 0.5  # a channel dissents if it gives the author less than this of its leader's score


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
    scores = evidence.whole.scores[list(map(evidence.authors.index, candidates))]
    return [candidates[best] for best in scores.argmax(0)]


def channel_table(evidence: Evidence, author: str) -> Table:
    scores = evidence.whole.scores[evidence.authors.index(author)]
    columns = {
        "channel": list(evidence.panel.weights.channels),
        "nearest": channel_leaders(evidence),
        "score": scores,
        "share": evidence.channel_shares(author),
    }
    bar = evidence.panel.rules.calibration.bar(evidence.whole.length)
    bar -= evidence.panel.head_start[evidence.authors.index(author)]
    caption = (
        f"The score is about 1 for {author}'s known texts and 0 for other authors'. The shares, "
        f"less a bar of {bar:.2f}, add up to the log-odds of {author} against an unknown author."
    )
    formats = {"score": ".2f", "share": "+.2f"}
    return Table("channels", columns, "Each kind of evidence", caption, formats)


def disagreement(evidence: Evidence, author: str) -> list[str]:
    """A warning, if any channel clearly prefers another candidate."""
    scores, row = evidence.whole.scores, evidence.authors.index
    dissent = [
        f"{channel} to {leader}"
        for i, (channel, leader) in enumerate(
            zip(evidence.panel.weights.channels, channel_leaders(evidence), strict=True)
        )
        if leader != author and scores[row(author), i] < _DISSENT * scores[row(leader), i]
    ]
    warning = f"The channels disagree. Together they point to {author}, but {', '.join(dissent)}."
    return [warning] if dissent else []


def feature_table(evidence: Evidence, author: str) -> Table:
    verse = evidence.passage.form == "verse"
    per, unit = (100, "100 lines") if verse else (1000, "1,000 words")
    found = sorted(_chief_features(evidence, author), key=lambda feature: -feature.share)
    columns: dict[str, Any] = {
        name: [getattr(f, name) for f in found] for name in ChiefFeature._fields
    }
    columns |= {rate: per * np.array(columns[rate]) for rate in ("here", "author", "others")}
    caption = (
        f"Rates per {unit}: here, in {author}, and in the other authors. A negative share tells "
        f"against {author}. These are the largest of thousands of small shares."
    )
    formats = dict.fromkeys(("here", "author", "others"), ".1f") | {"share": "+.2f"}
    return Table("features", columns, "The chief features", caption, formats, terminal_rows=8)


def _chief_features(evidence: Evidence, author: str) -> Iterator[ChiefFeature]:
    weights, profiles = evidence.panel.weights, evidence.panel.profiles
    phrase, column = Phrases(evidence.tally.text), evidence.authors.index(author)
    counted, exposure = evidence.exposure.any(1), evidence.exposure.sum(0)
    his = np.array([block.author == author for block in profiles.blocks])
    sizes = np.array([block.units for block in profiles.blocks])
    metre = np.array([weights.metres.index(block.metre) for block in profiles.blocks])
    for worth, (name, channel) in zip(evidence.worth, weights.channels.items(), strict=True):
        by_unit = evidence.units.counts[name].matrix
        counts = counted @ by_unit
        shares = worth * channel.weights[:, column] * (counts - exposure @ channel.usual)
        order = np.argsort(-shares)
        for ranked, sign, limit in ((order, 1, _FOR), (order[::-1], -1, _AGAINST)):
            named = (i for i in ranked if sign * shares[i] > 0 and phrase(channel.features[i]))
            for i in islice(named, limit):
                # Rates are over the passage's metres in which the feature can occur.
                applies = (channel.usual[:, i] > 0) & (exposure > 0)
                applies |= (exposure > 0) & ~applies.any()
                alike, table = applies[metre], profiles.channels[name].table[:, i]
                sides = [side & alike if (side & alike).any() else side for side in (his, ~his)]
                in_him, in_others = (table[side].sum() / sizes[side].sum() for side in sides)
                yield ChiefFeature(
                    name,
                    phrase(channel.features[i]),
                    counts[i] / exposure[applies].sum(),
                    in_him,
                    in_others,
                    shares[i],
                    _cite(evidence, name, channel.features[i]),
                )


def _cite(evidence: Evidence, channel: str, feature: str) -> str:
    """The lines behind a feature."""
    passage = evidence.passage
    verse = passage.form == "verse"
    features, matrix = (evidence.tally.units.counts if verse else evidence.tally.by_word)[channel]
    if feature not in features:
        return ""
    rows = matrix[:, [features.index(feature)]].nonzero()[0]
    lines = np.unique(rows if verse else passage.line_of_word[rows])
    return some(list(map(passage.refs.__getitem__, lines.tolist())), _CITED)


def share_blocks(evidence: Evidence, author: str) -> tuple[AnnotatedPassage, Table, Table]:
    """The marked passage, and every line's and every word's share."""
    passage, shares = evidence.passage, evidence.word_shares(author)
    line_of_word = passage.line_of_word
    line_shares = np.bincount(line_of_word, shares, len(passage))
    word_scale = np.quantile(np.abs(shares), 0.98) or 1
    line_scale = np.abs(line_shares).max() or 1

    def annotate(line: int) -> AnnotatedLine:
        first = passage.line_starts[line]
        spans = [word.span() for word in WORD.finditer(passage.lines[line])]
        marks, aside = [Mark(*span) for span in spans], ""
        if passage.form == "verse":
            scanned = evidence.tally.text.scansion.annotate(line)
            marks, aside = list(scanned.marks) or marks, scanned.aside
        words = np.searchsorted([end for _, end in spans], [mark.start for mark in marks], "right")
        shaded = [
            mark._replace(
                weight=float(np.clip(share / word_scale, -1, 1)),
                tip=f"{share:+.3f} for {author}" + (f"; {mark.tip}" if mark.tip else ""),
            )
            for mark, share in zip(marks, shares[first + words].tolist(), strict=True)
        ]
        return AnnotatedLine(shaded, aside, float(line_shares[line] / line_scale))

    caption = f"Warm words tell for {author}, cool words against. The bar is the line's share."
    lines: Columns = {"ref": passage.refs, "text": passage.lines, "share": line_shares}
    words: Columns = {
        "ref": np.array(passage.refs, object)[line_of_word],
        "word": passage.spellings,
        "share": shares,
    }
    return (
        AnnotatedPassage(passage, annotate, "The passage", caption),
        Table("lines", lines, "Each line's share", terminal_rows=0, in_page=False),
        Table("words", words, "Each word's share", terminal_rows=0, in_page=False),
    )

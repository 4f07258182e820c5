"""A text's metrical and grammatical habits, beside those of the authors nearest to it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from varro.analysis.findings import Findings
from varro.authorship.evidence import Evidence
from varro.features.phrases import Phrases
from varro.features.traits import FUNCTION_WORDS, METRE, SYNTAX
from varro.metre import beside_the_poets
from varro.metre.style.features import ORDINALS
from varro.report import Block, Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import PALETTE
from varro.support.arrays import Array

_AUTHORS, _FUNCTION_WORDS = 3, 15
_THE_TEXT = "this text"
_Z = 1.96


class Counted(NamedTuple):
    """Some features' counts in each unit of the text, or each block of the profiles."""

    counts: Array  # rows x features
    sizes: Array  # what each row's counts are out of

    def rates(self, rows: Array | slice = slice(None)) -> Array:
        return self.counts[rows].sum(0) / (self.sizes[rows].sum() or np.nan)


class Habits(NamedTuple):
    name: str
    title: str
    per: int
    unit: str
    features: Sequence[str]
    text: Counted
    profiles: Counted


def beside_the_nearest(findings: Findings) -> Iterator[Block]:
    evidence = findings.evidence
    if findings.has_nearest:
        for habits in _habits(evidence):
            yield from _exhibit(habits, evidence)
    elif findings.scansion:  # lyric, say, which no profile has
        yield from beside_the_poets({_THE_TEXT: evidence.tally.text.scansion})


def _habits(evidence: Evidence) -> Iterator[Habits]:
    verse, profiles = evidence.passage.form == "verse", evidence.panel.profiles
    for metre in evidence.metres if verse else ():
        chief = [f for f in evidence.panel.history.metrical if f.startswith(f"line:{metre} ")]
        if chief := [f for f in chief if f in profiles.channels[METRE].features]:
            chief.sort(key=_by_foot)
            counted = _count(evidence, METRE, chief, [metre])
            yield Habits(metre, f"The {metre}", 100, "lines", chief, *counted)

    if tags := [t for t in _commonest(evidence, SYNTAX, "part of speech:") if t[-2:] != ":X"]:
        counted = _count(evidence, SYNTAX, tags, evidence.metres)
        text, known = (Counted(counts, counts.sum(1)) for counts, _ in counted)
        yield Habits("grammar", "Parts of speech", 100, "words", tags, text, known)

    words = _commonest(evidence, FUNCTION_WORDS, "function word:")[:_FUNCTION_WORDS]
    per, unit = (100, "lines") if verse else (1000, "words")
    counted = _count(evidence, FUNCTION_WORDS, words, evidence.metres)
    yield Habits("function_word", "The commonest function words", per, unit, words, *counted)


def _by_foot(feature: str) -> tuple[str, int]:
    kind, _, foot = feature.removesuffix(" foot").rpartition(" ")
    return (kind, ORDINALS.index(foot)) if foot in ORDINALS else (feature, 0)


def _commonest(evidence: Evidence, channel: str, trait: str) -> list[str]:
    known = evidence.panel.weights.channels[channel]
    rate = dict(zip(known.features, known.usual.sum(0).tolist(), strict=True))
    return sorted((name for name in rate if name.startswith(trait)), key=lambda name: -rate[name])


def _count(
    evidence: Evidence, channel: str, features: Sequence[str], metres: Sequence[str]
) -> tuple[Counted, Counted]:
    """In the text and in the profiles. What is in another metre counts for nothing."""
    units, profiles = evidence.units, evidence.panel.profiles
    alike = np.isin(units.metres, metres)
    columns = [evidence.panel.weights.channels[channel].columns[name] for name in features]
    here = units.counts[channel].matrix[:, columns].toarray()
    known = profiles.channels[channel].table[:, columns]
    sizes = np.array([block.units * (block.metre in metres) for block in profiles.blocks])
    return (
        Counted(here[alike], units.sizes[alike]),
        Counted(known * (sizes > 0)[:, None], sizes),
    )


def _by_chance(text: Counted) -> tuple[Array, Array]:
    """A 95% score interval for each rate, from how its counts vary from unit to unit."""
    total = text.counts.sum(0)
    scatter = ((text.counts - np.outer(text.sizes, text.rates())) ** 2).sum(0)
    spread = _Z**2 * (scatter + 2) / (total + 2)
    margin = np.sqrt(spread * (total + spread / 4))
    low, high = (total + spread / 2 + [-margin, margin]) / text.sizes.sum()
    return low, np.where((text.sizes >= text.counts.T).all(1), high.clip(max=1), high)


def _rates(habits: Habits, evidence: Evidence) -> dict[str, Array]:
    """The text's, then those of the nearest authors who have any text of the kind."""
    author_of = np.array([block.author for block in evidence.panel.profiles.blocks])
    authors = [a for a in evidence.ranking if habits.profiles.sizes[author_of == a].any()]
    known = {author: habits.profiles.rates(author_of == author) for author in authors[:_AUTHORS]}
    return {_THE_TEXT: habits.text.rates(), **known}


def _exhibit(habits: Habits, evidence: Evidence) -> Iterator[Block]:
    phrase = Phrases(evidence.tally.text)
    names = [phrase(feature).removesuffix(f" ({habits.name})") for feature in habits.features]
    named = np.flatnonzero(names)
    low, high = (habits.per * edge[named] for edge in _by_chance(habits.text))
    features = [names[i] for i in named]
    columns = {who: habits.per * its[named] for who, its in _rates(habits, evidence).items()}

    scale = f"in {habits.per:,} {habits.unit}"
    unknown = [np.nan] * (len(columns) - 1) * len(features)
    data: Columns = {
        "feature": features * len(columns),
        "who": np.repeat(list(columns), len(features)),
        "rate": np.concatenate(list(columns.values())),
        "low": [*low, *unknown],
        "high": [*high, *unknown],
    }
    caption = (
        f"Occurrences {scale}, here and in the nearest authors. The grey bar is how far this "
        "text's figure may be out by chance: a mark within it is no real difference."
    )
    yield Chart(f"{habits.name}-profile", _dots(list(columns), scale), data, habits.title, caption)
    nearest = list(columns)[:2][-1]
    order = np.argsort(-abs(columns[_THE_TEXT] - columns[nearest]) / (high - low), kind="stable")
    yield Table(
        f"{habits.name}_profile",
        {
            name: np.array(column)[order]
            for name, column in {"feature": features, **columns}.items()
        },
        f"{habits.title}, {scale}: where it is least like {nearest}",
        formats=dict.fromkeys(columns, ".1f"),
        terminal_rows=3,
        in_page=False,
    )


def _dots(who: list[str], scale: str) -> dict[str, Any]:
    x = {"type": "quantitative", "title": scale, "axis": {"orient": "top", "tickCount": 6}}
    legend = {"field": "who", "title": None, "legend": {"orient": "top"}}
    colours = {"domain": who, "range": ["#000000", *PALETTE[:_AUTHORS]]}
    fills = {"domain": who, "range": ["#000000", *["transparent"] * _AUTHORS]}
    shapes = {"domain": who, "range": ["circle", "square", "triangle-up", "diamond"]}
    chance = {
        "mark": {"type": "rule", "color": "#d8d3c8", "strokeWidth": 9},
        "encoding": {"x": {"field": "low", **x}, "x2": {"field": "high"}},
    }
    marks = {
        "mark": {"type": "point", "size": 55, "strokeWidth": 1.6, "opacity": 1},
        "encoding": {
            "x": {"field": "rate", **x},
            "color": legend | {"scale": colours},
            "shape": legend | {"scale": shapes},
            "fill": legend | {"scale": fills},
        },
    }
    return {
        "width": 420,
        "height": {"step": 20},
        "encoding": {"y": {"field": "feature", "sort": None, "title": None}},
        "layer": [chance, marks],
    }

"""A text's metrical and grammatical habits, beside those of the authors nearest to it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from varro.analysis.findings import Findings
from varro.authorship.evidence import Evidence
from varro.authorship.learning.counting import unit_edges
from varro.authorship.learning.history import metrical_features
from varro.features.phrases import Phrases
from varro.features.tally import Tally
from varro.features.traits import LINE
from varro.metre import beside_the_poets
from varro.metre.style.features import ORDINALS
from varro.report import Block, Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import PALETTE
from varro.support.arrays import Array

_AUTHORS, _FUNCTION_WORDS = 3, 15
_TAG, _FUNCTION_WORD = "part of speech", "function word"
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
    trait: str
    features: Sequence[str]
    text: Counted
    profiles: Counted


def beside_the_nearest(findings: Findings) -> Iterator[Block]:
    evidence = findings.evidence
    if findings.has_nearest:
        for habits in _habits(evidence):
            yield from _blocks(habits, evidence)
    elif findings.scansion:  # a metre that no profile has, say
        yield from beside_the_poets({_THE_TEXT: evidence.text.scansion})


def _habits(evidence: Evidence) -> Iterator[Habits]:
    verse, profiles = evidence.passage.form == "verse", evidence.panel.profiles
    for metre in evidence.metres if verse else ():
        if chief := [f for f in metrical_features(profiles) if f.startswith(f"{metre} ")]:
            chief.sort(key=_by_foot)
            counted = _count(evidence, LINE, chief, [metre])
            yield Habits(metre, f"The {metre}", 100, "lines", LINE, chief, *counted)

    if _TAG in evidence.found:
        tags = [tag for tag in profiles.traits[_TAG].features if tag != "X"]
        counted = _count(evidence, _TAG, tags, evidence.metres)
        text, known = (Counted(counts, counts.sum(1)) for counts, _ in counted)
        yield Habits("grammar", "Parts of speech", 100, "words", _TAG, tags, text, known)

    words = profiles.traits[_FUNCTION_WORD].features[:_FUNCTION_WORDS]  # the commonest come first
    title, scale = "The commonest function words", (100, "lines") if verse else (1000, "words")
    counted = _count(evidence, _FUNCTION_WORD, words, evidence.metres)
    yield Habits("function_word", title, *scale, _FUNCTION_WORD, words, *counted)


def _by_foot(feature: str) -> tuple[str, int]:
    kind, _, foot = feature.removesuffix(" foot").rpartition(" ")
    return (kind, ORDINALS.index(foot)) if foot in ORDINALS else (feature, 0)


def _count(
    evidence: Evidence, trait: str, features: Sequence[str], metres: Sequence[str]
) -> tuple[Counted, Counted]:
    """In the text's units, and in the profiles' blocks, that are in some metres."""
    profiles, edges = evidence.panel.profiles, unit_edges(evidence.passage)
    tally = Tally(evidence.text, evidence.in_metre)  # a description keeps the borrowed words
    sizes = tally.sizes(metres, edges).sum(1).round().astype(int)
    here = tally.count(evidence.found[trait].over(features), edges)[sizes > 0].toarray()
    here = here.round().astype(int)
    known = profiles.traits[trait].table[
        :, list(map(profiles.traits[trait].features.index, features))
    ]
    alike = profiles.sizes @ np.isin(profiles.metres, metres)
    # A line's features name their metre. Words do not, and are out of all a block's lines.
    out_of = alike if trait == LINE else profiles.sizes.sum(1) * (alike > 0)
    return Counted(here, sizes[sizes > 0]), Counted(known * (alike > 0)[:, None], out_of)


def _by_chance(text: Counted) -> tuple[Array, Array]:
    """A 95% score interval for each rate, from how its counts vary from unit to unit.

    It is Rao's interval for a Poisson count, widened by the counts' dispersion.
    """
    total = text.counts.sum(0)
    scatter = ((text.counts - np.outer(text.sizes, text.rates())) ** 2).sum(0)
    variance = _Z**2 * (scatter + 2) / (total + 2)
    margin = np.sqrt(variance * (total + variance / 4))
    low, high = (total + variance / 2 + [-margin, margin]) / text.sizes.sum()
    return low, np.where((text.sizes >= text.counts.T).all(1), high.clip(max=1), high)


def _rates(habits: Habits, evidence: Evidence) -> dict[str, Array]:
    """The text's, then those of the nearest authors who have any text of the kind."""
    author_of = evidence.panel.profiles.author_of_block
    authors = [a for a in evidence.ranking if habits.profiles.sizes[author_of == a].any()]
    known = {author: habits.profiles.rates(author_of == author) for author in authors[:_AUTHORS]}
    return {_THE_TEXT: habits.text.rates(), **known}


def _blocks(habits: Habits, evidence: Evidence) -> Iterator[Block]:
    phrase = Phrases(evidence.text)
    names = [
        phrase(habits.trait, feature).removesuffix(f" ({habits.name})")
        for feature in habits.features
    ]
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

"""Which sources a text leans on, and where, beside what unrelated texts share by chance."""

from collections import defaultdict
from math import log
from typing import Any, NamedTuple

import numpy as np

from varro.intertext.echoing.comparison import Comparison
from varro.intertext.echoing.ranking import Echoes
from varro.intertext.echoing.scoring import EXACT, tuned
from varro.intertext.index.segment import Segment
from varro.intertext.quoting import labels
from varro.report import Block, Chart, Table
from varro.support.arrays import Ints
from varro.support.phrasing import counted, listed
from varro.text.citations import cite_range

_LEVEL = 0.01  # of a test of all the sources together
_CHARTED, _NAMED = 15, 3  # sources
_SCENE_HERE, _SCENE_THERE, _FEWEST_IN_SCENE = 40, 60, 3  # units


class SourceCount(NamedTuple):
    """A text's strong echoes of one work, beside chance."""

    source: str
    words: int
    echoes: int  # the text's units with a strong echo of it
    exact: int
    chance: float  # such units, for a typical pair of unrelated works
    high_chance: float  # what one such pair in ten exceeds
    leans: bool


def kind_of_pair(language: str, form: str, source_form: str) -> str:
    return f"{language} {form if form == source_form else 'verse and prose'}"


def poisson_tail_bound(observed: int, expected: float) -> float:
    """The logarithm of Chernoff's bound on the chance of so many or more."""
    return observed - expected - observed * log(observed / expected) if observed > expected else 0


class Summary:
    def __init__(self, comparison: Comparison, strong: Echoes) -> None:
        self.comparison, self.strong = comparison, strong
        self.unit = "line" if comparison.passage.form == "verse" else "clause"
        counts = {
            number: self._count(number, strong.select(strong.work == number))
            for number in range(len(comparison.works))
            if number not in comparison.left_out
        }
        order = sorted(
            counts, key=lambda n: (not counts[n].leans, counts[n].chance - counts[n].echoes)
        )
        self.counts = {number: counts[number] for number in order}

    def _count(self, number: int, echoes: Echoes) -> SourceCount:
        source, work, text = self.comparison.works[number]
        part = self.comparison.sources[source].part
        words, form = part.words[work], part.segment.form
        passage, units = self.comparison.passage, self.comparison.text.units
        rates = tuned()["chance"][kind_of_pair(passage.language, passage.form, form)]
        pairs_of_words = len(passage.word_ids) / units * words
        usual, high = (-units * np.expm1(-rates[n] * pairs_of_words) for n in ("usual", "high"))
        count, exact = _distinct(echoes.ours), _distinct(echoes.ours[echoes.score >= EXACT])
        level = _LEVEL / len(self.comparison.works)  # Bonferroni's correction
        leans = poisson_tail_bound(count, high) < log(level)
        return SourceCount(text.name, words, count, exact, float(usual), float(high), bool(leans))

    @property
    def figures(self) -> dict[str, Any]:
        return {
            "units": self.comparison.text.units,
            "strong": _distinct(self.strong.ours),
            "exact": _distinct(self.strong.ours[self.strong.score >= EXACT]),
            "sources": len(self.counts),
            "leans_on": [its.source for its in self.counts.values() if its.leans],
        }

    @property
    def headline(self) -> str:
        figures, counts = self.figures, list(self.counts.values())
        if not counts:
            return "There is no other work to compare it with. Fetch some, or name --sources."
        label = labels(text for _, _, text in self.comparison.works)
        scope = (
            label[counts[0].source] if len(counts) == 1 else f"the {len(counts):,} works compared"
        )
        strong, units = figures["strong"], counted(figures["units"], self.unit)
        found = f"Varro finds no strong echo of {scope} in {units}"
        if strong:
            found = f"Varro finds a strong echo of {scope} in {strong:,} of {units}"
        found += f", {figures['exact']:,} of them word for word." if figures["exact"] else "."
        named = listed(
            f"{label[its.source]} ({counted(its.echoes, self.unit)}, where chance would give "
            f"{its.chance:.{int(its.chance < 10)}f})"
            for its in [counts[0], *(its for its in counts[1:_NAMED] if its.leans)]
        )
        if figures["leans_on"]:
            above_all = ", above all" if len(figures["leans_on"]) > _NAMED else ""
            return (
                f"{found} The text shares more than an unrelated one would{above_all} with {named}."
            )
        closest = f" The closest is {named}, which is too few to rely on."
        return f"{found} No source clearly stands out.{closest if counts[0].echoes else ''}"

    @property
    def blocks(self) -> list[Block]:
        counts = list(self.counts.values())
        columns = {name: [getattr(its, name) for its in counts] for name in SourceCount._fields}
        caption = (
            f"The {self.unit}s with a strong echo of each source, beside what a typical pair of "
            "unrelated works of these lengths has, and what one such pair in ten exceeds. "
            "Likeness of genre or subject, or a common model, raises the count too."
        )
        formats = {"words": ",", "chance": ".1f", "high_chance": ".1f"}
        table = Table("sources", columns, "Echoes of each source", caption, formats, 10)
        charts = [self._beside_chance(columns), self._places()] if len(self.strong.ours) else []
        return [table, *charts, self._scenes()]

    def _beside_chance(self, columns: dict[str, list[Any]]) -> Chart:
        def x(field: str) -> dict[str, Any]:
            title = f"{self.unit.title()}s with a strong echo"
            return {"x": {"field": field, "type": "quantitative", "title": title}}

        spec = {
            "encoding": {"y": {"field": "source", "type": "nominal", "sort": None, "title": None}},
            "layer": [
                {"mark": "bar", "encoding": x("echoes")},
                {
                    "mark": {"type": "tick", "color": "black", "thickness": 2},
                    "encoding": x("chance"),
                },
            ],
        }
        data = {name: column[:_CHARTED] for name, column in columns.items()}
        return Chart("sources", spec, data, "Beside chance", "The black mark is chance.")

    def _places(self) -> Chart:
        segment, charted = self.comparison.text.segment, list(self.counts)[:_CHARTED]
        rows = np.flatnonzero(np.isin(self.strong.work, charted))
        keys = np.unique(self.strong.work[rows] << 32 | self.strong.ours[rows])
        units = keys & 0xFFFFFFFF
        data: dict[str, Any] = {
            "source": [self.counts[work].source for work in (keys >> 32).tolist()],
            "place": units + 1,
            "ref": segment.refs.take(segment.line_of(segment.unit_starts[units])),
        }
        scale = {"domain": [0, self.comparison.text.units], "nice": False}
        order = [self.counts[work].source for work in charted]
        spec = {
            "mark": "tick",
            "encoding": {
                "y": {"field": "source", "type": "nominal", "sort": order, "title": None},
                "x": {
                    "field": "place",
                    "type": "quantitative",
                    "title": f"{self.unit.title()} of the text",
                    "scale": scale,
                },
                "tooltip": [{"field": "ref"}, {"field": "source"}],
            },
        }
        return Chart("places", spec, data, "Where the strong echoes lie")

    def _scenes(self) -> Table:
        """Stretches of the text with several strong echoes of one stretch of a source."""
        strong, cells = self.strong, defaultdict(list)
        keys = zip(
            strong.work.tolist(),
            (strong.ours // _SCENE_HERE).tolist(),
            (strong.theirs // _SCENE_THERE).tolist(),
            strict=True,
        )
        for row, key in enumerate(keys):
            cells[key].append(row)
        rows = []
        for (work, _, _), cell in cells.items():
            ours, theirs = strong.ours[cell], strong.theirs[cell]
            if (count := min(_distinct(ours), _distinct(theirs))) >= _FEWEST_IN_SCENE:
                source, _, text = self.comparison.works[work]
                there = _cite(self.comparison.sources[source].segment, theirs)
                rows.append((_cite(self.comparison.text.segment, ours), text.name, there, count))
        rows.sort(key=lambda row: -row[-1])
        names = "passage", "source", "source_passage", "echoes"
        columns = {name: [row[n] for row in rows] for n, name in enumerate(names)}
        return Table("scenes", columns, "Where strong echoes cluster", terminal_rows=8)


def _distinct(units: Ints) -> int:
    return len(set(units.tolist()))


def _cite(segment: Segment, units: Ints) -> str:
    lines = segment.line_of(segment.unit_starts[[units.min(), units.max()]])
    return cite_range(*segment.refs.take(lines))

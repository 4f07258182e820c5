"""A text's rhythm drawn beside that of other works."""

from collections.abc import Mapping, Sequence
from typing import Any

from varro.report import Chart
from varro.report.blocks import Columns
from varro.report.charts import PALETTE
from varro.rhythm.chance import Comparison, Tally
from varro.support.arrays import Flags

THIS_TEXT = "This text"
_GREYS = ("#b9b2a5", "#d5d0c6", "#eeebe4")
_IS_THIS_TEXT = f"datum.value == '{THIS_TEXT}'"
_CHANCE = "A black stroke shows what the same words give by chance."


def shares_chart(
    name: str, title: str, tallies: Mapping[str, Tally], kinds: Sequence[str], sought: Flags
) -> Chart:
    """A bar for each work, with the ``sought`` kinds in colour, and those that have most on top."""
    totals = {work: tally.of(sought) for work, tally in tallies.items()}
    rows = [
        (work, kind, order, share, totals[work].by_chance)
        for work, tally in tallies.items()
        for order, (kind, share) in enumerate(zip(kinds, tally.shares, strict=True))
    ]
    colours = [*PALETTE[: sought.sum()], *_GREYS[-(~sought).sum() :]]
    bars = {
        "x": {"field": "share", "type": "quantitative", "title": "Share of clauses"}
        | {"axis": {"format": "%"}, "scale": {"domain": [0, 1]}},
        "color": {"field": "type", "title": None, "scale": {"domain": kinds, "range": colours}},
        "order": {"field": "order"},
        "tooltip": [{"field": "work"}, {"field": "type"}, {"field": "share", "format": ".1%"}],
    }
    names = ("work", "type", "order", "share", "by_chance")
    data = dict(zip(names, zip(*rows, strict=True), strict=True))
    return Chart(name, _ranked(totals, bars), data, title, _CHANCE)


def hiatus_chart(rates: Mapping[str, Comparison]) -> Chart:
    colours = {"condition": {"test": f"datum.work == '{THIS_TEXT}'", "value": PALETTE[1]}}
    bars = {
        "x": {"field": "rate", "type": "quantitative", "title": "Hiatus in 1,000 words"},
        "color": colours | {"value": PALETTE[0]},
        "tooltip": [{"field": "work"}, {"field": "rate", "format": ".1f"}],
    }
    data: Columns = {
        "work": list(rates),
        "rate": [1000 * rate.share for rate in rates.values()],
        "by_chance": [1000 * rate.by_chance for rate in rates.values()],
    }
    return Chart("hiatus", _ranked(rates, bars), data, "Hiatus, beside other works", _CHANCE)


def endings_chart(tally: Tally, kinds: Sequence[str]) -> Chart:
    found = {" ".join(kind): tally.of(number) for number, kind in enumerate(kinds)}
    bars = {
        "x": {"field": "share", "type": "quantitative", "title": "Share of clauses"}
        | {"axis": {"format": "%"}}
    }
    data: Columns = {
        "ending": list(found),
        "share": tally.shares,
        "by_chance": [one.by_chance for one in found.values()],
    }
    return Chart(
        "endings", _ranked(found, bars, "ending"), data, "The last five syllables", _CHANCE
    )


def _ranked(
    rows: Mapping[str, Comparison], bars: Mapping[str, Any], field: str = "work"
) -> dict[str, Any]:
    bold = {"condition": {"test": _IS_THIS_TEXT, "value": "bold"}, "value": "normal"}
    y = {"field": field, "type": "nominal", "title": None, "axis": {"labelFontWeight": bold}}
    return {
        "height": {"step": 18},
        "encoding": {"y": y | {"sort": sorted(rows, key=lambda row: -rows[row].share)}},
        "layer": [
            {"mark": "bar", "encoding": bars},
            {
                "mark": {"type": "tick", "color": "black", "thickness": 2},
                "encoding": {"x": {"field": "by_chance", "type": "quantitative"}},
            },
        ],
    }

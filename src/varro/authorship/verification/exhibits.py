"""The tables and charts of a verification."""

from collections.abc import Iterable

import numpy as np

from varro.authorship.charts import citation_axis
from varro.authorship.verification.examination import SIGNIFICANCE, Examination
from varro.authorship.verification.impostors import ROUNDS, impostors_share
from varro.authorship.verification.judgement import CONSISTENT, INCONSISTENT, UNDECIDED
from varro.authorship.verification.reference import rank
from varro.features.phrases import line_feature
from varro.features.traits import FUNCTION_WORDS, SOUND
from varro.report import Block, Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import AGAINST, FOR

WHOLE = slice(None)
_BINS = 30


def evidence_blocks(examination: Examination) -> tuple[Table, Chart]:
    """The passage's rank among the author's own, test by test."""
    evidence, author = examination.evidence, examination.author
    reference, summary = examination.reference(evidence.whole.size), examination.summary(WHOLE)
    both = np.vstack([summary, reference.summaries])
    # Each test's values, and whether a high one is like him.
    channels = zip(evidence.panel.weights.channels, reference.scores(both).T, strict=True)
    # A channel's score measures him against others, and means nothing where there are none.
    tests = {name: (scores, 1) for name, scores in channels if examination.impostors}
    tests["surprise"] = reference.surprise(both), -1
    if len(reference.metrical):
        tests["metrical distance"] = reference.distance(both), -1
    by_impostors = (FUNCTION_WORDS, SOUND) if examination.impostors and evidence.whole.size else ()
    columns = {
        "channel": list(tests),
        "value": [values[0] for values, _ in tests.values()],
        "usual": [np.median(values[1:]) for values, _ in tests.values()],
        "rank": [rank(sign * values[0], sign * values[1:]) for values, sign in tests.values()],
        "impostors": [
            impostors_share(evidence, name, author, examination.impostors)
            if name in by_impostors
            else None
            for name in tests
        ],
    }
    caption = (
        f"The rank is the share of {author}'s own passages of this length that are less like him "
        f"than this one, so a low rank is against him. Impostors: in how many of {ROUNDS} rounds "
        "he was nearer than every impostor."
    )
    formats = {"value": ".2f", "usual": ".2f", "rank": ".1%", "impostors": ".0%"}
    table = Table("evidence", columns, "Among his own passages", caption, formats)
    return table, _rank_chart({name: values for name, (values, _) in tests.items()}, author)


def _rank_chart(tests: dict[str, np.ndarray], author: str) -> Chart:
    data: dict[str, list[object]] = {
        name: [] for name in ("test", "from", "to", "share", "passage")
    }
    for name, values in tests.items():
        counts, edges = np.histogram(values[1:], _BINS)
        bins: list[Iterable[object]] = [[name] * _BINS, edges[:-1], edges[1:]]
        bins += [counts / counts.max(), [values[0]] * _BINS]
        for column, more in zip(data.values(), bins, strict=True):
            column.extend(more)
    x = {
        "type": "quantitative",
        "title": None,
        "axis": {"tickCount": 3, "grid": False},
        "scale": {"zero": False},
    }
    bars = {
        "mark": {"type": "rect", "color": "#b9b2a5"},
        "encoding": {
            "x": {"field": "from", **x},
            "x2": {"field": "to"},
            "y": {"field": "share", "type": "quantitative", "axis": None},
            "y2": {"datum": 0},
        },
    }
    line = {
        "mark": {"type": "rule", "color": AGAINST, "strokeWidth": 3},
        "encoding": {"x": {"field": "passage", **x}},
    }
    spec = {
        "facet": {"field": "test", "sort": list(tests), "title": None},
        "columns": 4,
        "spec": {"width": 150, "height": 70, "layer": [bars, line]},
        "resolve": {"scale": {"x": "independent"}},
    }
    return Chart("ranks", spec, data, caption=f"{author}'s own passages, and this one as a line.")


def metre_table(examination: Examination) -> Table:
    reference = examination.reference(examination.evidence.whole.size)
    summary = examination.summary(WHOLE)
    (here, usual), shares = reference.metrical_rates(summary), reference.distance_shares(summary)
    order = [i for i in np.argsort(-shares) if here[i] or usual[i]]
    columns: Columns = {
        "feature": [line_feature(reference.metrical[i].partition(":")[2]) for i in order],
        "here": here[order],
        "author": usual[order],
        "share": shares[order],
    }
    caption = "Rates per line, and each feature's share of the squared Mahalanobis distance."
    formats = {"here": ".1%", "author": ".1%", "share": "+.1f"}
    return Table("metre", columns, "The metrical distance", caption, formats, 5)


def window_blocks(examination: Examination) -> list[Block]:
    evidence, departures = examination.evidence, examination.departures
    windows = evidence.windows()
    columns: Columns = {
        **evidence.cite(windows),
        "verdict": examination.window_verdicts(windows),
        "probability": list(map(examination.probability, windows)),
    }
    caption = (
        "A window is inconsistent if it lies in a departure, or if both it and the whole text "
        "are rejected. One that fails only by itself is undecided: among many, some do by chance."
    )
    found = evidence.cite([departure.units for departure in departures]) | {
        "deviations": [departure.deviations for departure in departures],
        "p": [departure.p for departure in departures],
    }
    about = (
        "Where a sliding window scores far below the rest of the text. p allows for the number "
        f"of places tested, and those under {SIGNIFICANCE} are listed."
    )
    return [
        _window_chart(columns, examination.author),
        Table("windows", columns, "", caption, {"probability": ".1%"}, 40),
        Table(
            "departures",
            found,
            "Departures",
            about,
            in_page=bool(departures),
            terminal_rows=20 if departures else 0,
        ),
    ]


def _window_chart(columns: Columns, author: str) -> Chart:
    verdicts = {"domain": [CONSISTENT, UNDECIDED, INCONSISTENT]}
    colours = verdicts | {"range": [FOR, "#8a8478", AGAINST]}
    spec = {
        "width": 540,
        "mark": {"type": "point", "filled": True, "size": 60, "opacity": 1},
        "encoding": {
            "x": citation_axis(columns["start"]),
            "y": {
                "field": "probability",
                "type": "quantitative",
                "title": f"probability of {author}",
                "scale": {"domain": [0, 1]},
                "axis": {"format": "%", "tickCount": 5},
            },
            "color": {"field": "verdict", "title": None, "scale": colours},
            "shape": {"field": "verdict", "title": None, "scale": verdicts},
        },
    }
    return Chart(
        "windows", spec, {**columns, "window": range(len(columns["start"]))}, "Along the text"
    )

"""The tables and charts of a verification."""

from collections.abc import Iterable

import numpy as np

from varro.authorship.charts import GREY, citation_axis
from varro.authorship.learning.claims import CONSISTENT, INCONSISTENT, UNDECIDED
from varro.authorship.learning.sets import STANDARD_WINDOW, UNIT
from varro.authorship.verification.examination import SIGNIFICANCE, Examination
from varro.authorship.verification.impostors import ROUNDS, impostors_share
from varro.authorship.verification.reference import rank
from varro.features.phrases import line_feature
from varro.features.traits import FUNCTION_WORDS, SOUND, SOUNDS
from varro.report import Block, Chart, Table
from varro.report.blocks import Columns
from varro.report.charts import AGAINST, FOR
from varro.support.arrays import Array

_BINS = 30
_THIS_TEXT = "this text"
_VERDICTS = {"domain": [CONSISTENT, UNDECIDED, INCONSISTENT]}
_COLOURS = _VERDICTS | {"range": [FOR, "#8a8478", AGAINST]}
_BY_IMPOSTORS = {FUNCTION_WORDS: "function word", SOUND: SOUNDS}  # a channel's chief trait


def control_blocks(examination: Examination) -> list[Block]:
    """How his other works and his known imitations fare in the same test."""
    evidence, author, controls = examination.evidence, examination.author, examination.controls
    form, whole = evidence.passage.form, evidence.whole
    rows = [
        (c.title, "genuine" if c.genuine else "imitation", c.length, c.measures[0], *judged[:2])
        for c, judged in zip(controls, map(examination.judge_control, controls), strict=True)
    ]
    if examination.can_tell(whole):
        own = whole.length, whole.scores.total[examination.column], *examination.whole[:2]
        rows.append((evidence.passage.name, _THIS_TEXT, *own))
    rows.sort(key=lambda row: -row[-1])
    work, status, length, score, verdict, ratio = zip(*rows, strict=True) if rows else [()] * 6
    columns: Columns = {
        "work": work,
        "status": status,
        f"{UNIT[form]}s": [round(its * STANDARD_WINDOW[form]) for its in length],
        "score": score,
        "likelihood_ratio": np.exp(ratio),
        "verdict": verdict,
    }
    caption = (
        f"{author}'s works and any known imitations, each left out of the profiles in its turn. A "
        "ratio above 1 is for him. A shorter text gives weaker evidence, either way."
    )
    if not controls:
        caption = f"Varro has no other work of {author}'s to try, and no known imitation."
    formats = {"score": ".2f", "likelihood_ratio": ",.2f"}
    table = Table("controls", columns, "" if controls else "Controls", caption, formats, 50)
    return [_control_chart(examination, columns), table] if controls else [table]


def _control_chart(examination: Examination, columns: Columns) -> Chart:
    x = {
        "field": "likelihood_ratio",
        "type": "quantitative",
        "title": f"likelihood ratio for {examination.author}",
        "scale": {"type": "log"},
        "axis": {"grid": False, "format": "~g", "values": [10.0**n for n in range(-9, 10)]},
    }
    statuses = {"domain": ["genuine", "imitation", _THIS_TEXT]}
    legend = {"field": "status", "title": None}
    points = {
        "mark": {"type": "point", "filled": True, "size": 80, "opacity": 1},
        "encoding": {
            "x": x,
            "y": {"field": "label", "sort": None, "title": None, "axis": {"grid": True}},
            "color": legend | {"scale": statuses | {"range": [FOR, AGAINST, "#000000"]}},
            "shape": legend | {"scale": statuses | {"range": ["circle", "triangle-up", "diamond"]}},
        },
    }
    limits = np.exp(examination.rules.limits(examination.evidence.whole.length)).tolist()
    rules = {
        "data": {"values": [{"likelihood_ratio": limit} for limit in limits]},
        "mark": {"type": "rule", "strokeDash": [4, 4]},
        "encoding": {"x": x},
    }
    labels = [
        f"{work} ({status})" if status == _THIS_TEXT else work
        for work, status in zip(columns["work"], columns["status"], strict=True)
    ]
    spec = {"width": 420, "height": {"step": 17}, "layer": [points, rules]}
    caption = (
        "At this length, a text is rejected only left of both lines, and passed only right of both."
    )
    return Chart("controls", spec, {**columns, "label": labels}, "Controls", caption)


def evidence_blocks(examination: Examination, reason: str | None) -> tuple[Table, list[Block]]:
    """The passage's rank among the author's own, test by test.

    The table carries the verdict too, since a CSV file holds nothing else.
    """
    evidence, author = examination.evidence, examination.author
    tests = (
        _tests(examination)
        if evidence.whole.size and reason not in ("borrowed", "circular")
        else {}
    )
    traits = _BY_IMPOSTORS if examination.impostors else {}
    measured = {
        "channel": list(tests),
        "value": [values[0] for values, _ in tests.values()],
        "usual": [np.median(values[1:]) for values, _ in tests.values()],
        "rank": [rank(sign * values[0], sign * values[1:]) for values, sign in tests.values()],
        "impostors": [
            impostors_share(evidence, traits[name], author, examination.impostors)
            if name in traits
            else None
            for name in tests
        ],
    }
    rows = len(tests) or 1
    columns: Columns = {
        **{name: column or [None] for name, column in measured.items()},
        "verdict": [examination.whole.verdict] * rows,
        "reason": [reason] * rows,
    }
    if not tests:
        return Table("evidence", columns, terminal_rows=0, in_page=False), []
    caption = (
        f"The rank is the share of {author}'s own passages of this length that are less like him "
        f"than this one, so a low rank is against him. Impostors: in how many of {ROUNDS} rounds "
        "he was nearer than every impostor."
    )
    formats = {"value": ".2f", "usual": ".2f", "rank": ".1%", "impostors": ".0%"}
    title = "Among his own passages"
    return Table("evidence", columns, title, caption, formats, shown=list(measured)), [
        _rank_chart({name: values for name, (values, _) in tests.items()}, author),
        *([_metre_table(examination)] if examination.reference.metrical else []),
    ]


def _tests(examination: Examination) -> dict[str, tuple[Array, int]]:
    """Each test's values, the passage's first; and 1 if a high one is like him, or else -1."""
    reference = examination.reference
    both = np.vstack([examination.summary, reference.summaries])
    channels = zip(
        examination.evidence.panel.weights.channels, reference.scores(both).T, strict=True
    )
    # A channel's score measures him against others, and means nothing where there are none.
    tests = {name: (scores, 1) for name, scores in channels if examination.impostors}
    tests["surprise"] = reference.surprise(both), -1
    if reference.metrical:
        here = reference.distance_shares(examination.summary).sum()
        tests["metrical distance"] = np.r_[here, reference.own_distances()], -1
    return tests


def _rank_chart(tests: dict[str, Array], author: str) -> Chart:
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
        "mark": {"type": "rect", "color": GREY},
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


def _metre_table(examination: Examination) -> Table:
    reference, summary = examination.reference, examination.summary
    (here, usual), shares = reference.metrical_rates(summary), reference.distance_shares(summary)
    order = [i for i in np.argsort(-shares) if here[i] > 0 or usual[i] > 0]
    columns: Columns = {
        "feature": [line_feature(reference.metrical[i]) for i in order],
        "here": here[order],
        "author": usual[order],
        "share": shares[order],
    }
    caption = (
        "Rates for each line of the feature's metre, and each feature's share of the squared "
        "Mahalanobis distance."
    )
    formats = {"here": ".1%", "author": ".1%", "share": "+.1f"}
    return Table("metre", columns, "The metrical distance", caption, formats, 5)


def window_blocks(examination: Examination) -> list[Block]:
    evidence, departures = examination.evidence, examination.departures
    windows = evidence.windows
    columns: Columns = {
        **evidence.cite(windows),
        "verdict": examination.window_verdicts(),
        "probability": [window.probabilities[examination.column] for window in windows],
    }
    caption = (
        "A window is inconsistent if it lies in a departure, or if it is rejected and the whole "
        "text is rejected or mixed. One that fails only by itself is undecided: among many, "
        "some do by chance."
    )
    found = evidence.cite(departures) | {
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
            "color": {"field": "verdict", "title": None, "scale": _COLOURS},
            "shape": {"field": "verdict", "title": None, "scale": _VERDICTS},
        },
    }
    return Chart(
        "windows", spec, {**columns, "window": range(len(columns["start"]))}, "Along the text"
    )

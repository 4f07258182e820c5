"""``varro explain``: a passage's map, and how faithful it is."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from varro.neural.attribution import cautions, state
from varro.neural.encoding.verse import Verse
from varro.neural.explaining import drawing, faithfulness
from varro.neural.explaining.choice import METHODS, SIGNED, Method
from varro.neural.explaining.faithfulness import CHECKED_WINDOWS, HEADLINE, REMOVED, Faithfulness
from varro.neural.explaining.maps import Map, Mapper
from varro.neural.networks.designs import NAMES
from varro.neural.networks.model import Model
from varro.report import Chart, Report, Table
from varro.report.blocks import Columns
from varro.support.progress import track

STRONGEST = 10
FAITHFUL = 2  # the least that a map's top syllables should cost, in multiples of random ones


def map_report(
    model: Model,
    verse: Verse,
    author: int | None,
    method: Method,
    compare: bool,
    signature: Mapping[str, Any],
) -> Report:
    mapper = Mapper(model, verse)
    judgement = model.judge(mapper.inputs)
    author = judgement.leader if author is None else author
    name = model.authors[author]
    drawn = mapper.draw(method, author, mapper.spans(method))
    compared = METHODS[model.design.kind] if compare else ()
    tested = track(list(dict.fromkeys([method, *compared])), "Testing the map")
    checks = {each: faithfulness.check(mapper, each, author) for each in tested}
    check, signed = checks[method], method in SIGNED
    ratio = check.ratios[HEADLINE]
    syllables = _syllables(verse, drawn)
    caption = (
        f"Orange speaks for {name}, and blue against."
        if signed
        else f"The darker a syllable, the more it bears on the score for {name}, for or against."
    )
    return Report(
        f"{verse.passages[0].name}: why {name}?",
        f"{state(model, judgement, len(verse))} The map shares the {NAMES[model.design.kind]}'s "
        f"score for {name} among the syllables, by {method}. {_in_words(check)}",
        {
            "author": name,
            "verdict": model.verdict(judgement),
            "reason": judgement.reason,
            "method": method,
            "sound": drawn.sound.sum(),
            "metre": drawn.metre.sum(),
            "faithfulness": ratio,
            "class_alone": check.class_alone,
        },
        [
            drawing.annotate(verse, drawn, caption),
            syllables,
            _strongest(syllables, drawn, name),
            _faithfulness(checks),
            drawing.figure(verse, drawn, caption),
            *_removal(checks),
        ],
        signature,
        [*cautions(model, verse), *_doubts(check)],
    )


def _in_words(check: Faithfulness) -> str:
    return (
        f"Without its top {REMOVED[HEADLINE]:.0%} of syllables a score of {check.score:.1f} falls "
        f"by {check.top[HEADLINE]:.1f}; without as many at random, by {check.random[HEADLINE]:.1f}."
    )


def _doubts(check: Faithfulness) -> list[str]:
    doubts = {
        "This map is not faithful: its top syllables matter little more than any others.": (
            check.top[HEADLINE] < FAITHFUL * abs(check.random[HEADLINE])
        ),
        "Much of this map would be the same for any passage: it shows where the network looks, "
        "not what it finds.": (check.class_alone or 0) > 0.3,
    }
    return [doubt for doubt, holds in doubts.items() if holds]


def _syllables(verse: Verse, drawn: Map) -> Table:
    rows = range(len(verse))
    columns: Columns = {
        "ref": np.array([verse.ref(row) for row in rows], object)[verse.rows],
        "syllable": [verse.line(row)[a:b] for row in rows for a, b in verse.spans(row)],
        "score": drawn.total,
        "sound": drawn.sound,
        "metre": drawn.metre,
        "word": verse.each(lambda syllable: syllable.word),
        "place": verse.each(lambda syllable: syllable.place),
        "token": verse.each(lambda syllable: syllable.token),
    }
    return Table("syllables", columns, "Every syllable", terminal_rows=0, in_page=False)


def _strongest(syllables: Table, drawn: Map, name: str) -> Table:
    order = np.argsort(-drawn.total, kind="stable")[:STRONGEST]
    return Table(
        "strongest",
        {heading: [column[i] for i in order] for heading, column in syllables.columns.items()},
        f"The syllables that count most for {name}",
        f"Over the whole passage, sound gives {drawn.sound.sum():.3g} and metre "
        f"{drawn.metre.sum():.3g}.",
    )


def _faithfulness(checks: Mapping[Method, Faithfulness]) -> Table:
    return Table(
        "faithfulness",
        {
            "method": list(checks),
            "score": [check.score for check in checks.values()],
            "top_removed": [check.top[HEADLINE] for check in checks.values()],
            "random_removed": [check.random[HEADLINE] for check in checks.values()],
            "ratio": [check.ratios[HEADLINE] for check in checks.values()],
            "class_alone": [check.class_alone for check in checks.values()],
        },
        "How faithful is the map?",
        f"The fall of the score without {REMOVED[HEADLINE]:.0%} of the syllables, in up to "
        f"{CHECKED_WINDOWS} windows. Class alone is the share of the map that stays the same when "
        "other lines are put in the place of these: the less, the better.",
        {"class_alone": ".0%"},
    )


def _removal(checks: Mapping[Method, Faithfulness]) -> tuple[Table, Chart]:
    first = next(iter(checks.values()))
    falls = {method: check.top for method, check in checks.items()} | {"at random": first.random}
    columns: Columns = {
        "method": [method for method in falls for _ in (0, *REMOVED)],
        "removed": [0, *REMOVED] * len(falls),
        "score": [first.score - fall for curve in falls.values() for fall in (0, *curve)],
    }
    spec = {
        "mark": {"type": "line", "point": True},
        "width": 480,
        "encoding": {
            "x": {
                "field": "removed",
                "type": "quantitative",
                "axis": {"format": ".0%"},
                "title": "Syllables removed",
            },
            "y": {"field": "score", "type": "quantitative", "title": "Score"},
            "color": {"field": "method", "sort": None, "title": None},
        },
    }
    title = "How the score falls as the top syllables are removed"
    table = Table("removal", columns, title, terminal_rows=0, in_page=False)
    return table, Chart("removal", spec, columns, title)

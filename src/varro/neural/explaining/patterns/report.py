"""``varro explain --patterns``: what marks one poet off from the others."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.neural.encoding.corpus import TrainingVerse
from varro.neural.encoding.verse import Verse
from varro.neural.explaining.maps import Map, Mapper, evenly_spaced
from varro.neural.explaining.patterns.search import Marked, PatternSearch
from varro.neural.networks.designs import NAMES
from varro.neural.networks.model import Model
from varro.report import Chart, Report, Table
from varro.report.blocks import Columns
from varro.report.charts import AGAINST, FOR
from varro.support.arrays import Flags

FEWEST_LINES = 32  # on either side, studied and held out alike
SHOWN = ("habit", "pattern", "words", "rate", "others", "nearest", "nearest_rate", "confirmed")
RUN = 32  # lines, where the text is dealt into two halves
SAMPLED_WINDOWS = 48  # on either side, for a method that costs more than a pass of the network


def pattern_report(
    model: Model,
    corpus: TrainingVerse,
    author: int,
    method: str,
    top: int,
    signature: Mapping[str, Any],
) -> Report:
    name, verse = model.authors[author], corpus.verse
    poet = next((i for i, a in enumerate(corpus.authors) if same_author(a, name)), None)
    if poet is None:
        raise VarroError(
            f"None of the texts is {name}'s. They are by: {', '.join(corpus.authors)}."
        )
    his = corpus.author_of_line == poet
    studied = _choose_studied(model.has_learned(verse), his, name)
    evidence = _gather(Mapper(model, verse), method, author, studied, his)
    marks, names = PatternSearch(corpus, poet, studied, evidence).run(top)
    confirmed = [mark for mark in marks if mark.confirmed]
    first = "".join(f"First, {name} {mark.habit} {mark.pattern}. " for mark in confirmed[:1])
    caption = (
        "Rates are per 100 lines. Patterns are ranked by the gap between the rates times the "
        f"network's score for one occurrence. They were chosen on {studied.sum():,} lines, and "
        f"then counted on {(~studied).sum():,} others that the network never learned."
    )
    rates = ("rate", "others", "nearest_rate", "held_out_rate", "held_out_others")
    formats = dict.fromkeys(rates, ".1f") | {"p": ".1g"}
    return Report(
        f"What marks {name} off, for the {NAMES[model.design.kind]}",
        f"{first}Counting on lines held out confirms {len(confirmed)} of {len(marks)} patterns.",
        {"author": name, "method": method, "patterns": len(marks), "confirmed": len(confirmed)},
        [
            Table(
                "patterns", _columns(marks, verse), "Patterns", caption, formats, None, shown=SHOWN
            ),
            _chart(marks, name),
            Table(
                "names",
                _columns(names, verse),
                "Proper names, which tell the subject and not the style",
                formats=formats,
                terminal_rows=5,
                shown=("pattern", "rate", "others", "confirmed", "lines"),
            ),
            _examples([*marks, *names], corpus),
        ],
        signature,
        verse.warnings,
    )


def _choose_studied(learned: Flags, his: Flags, name: str) -> Flags:
    """The lines that the network learned, and if those are few, half of the rest."""
    studied = learned.copy()
    for side, who in ((his, name), (~his, "the other poets")):
        if (side & learned).sum() < (side & ~learned).sum():
            studied |= side & (np.arange(len(side)) // RUN % 2 == 0)
        if min((side & studied).sum(), (side & ~studied).sum()) < FEWEST_LINES:
            raise VarroError(
                f"There is too little verse by {who}. Patterns need {FEWEST_LINES} lines to study, "
                f"and {FEWEST_LINES} more that the network was not trained on. Give whole works."
            )
    return studied


def _gather(mapper: Mapper, method: str, author: int, studied: Flags, his: Flags) -> Map:
    spans = mapper.spans(method)
    if method != "contributions":
        sides = ([s for s in spans if (studied & side)[s.seen].any()] for side in (his, ~his))
        spans = [span for side in sides for span in evenly_spaced(side, SAMPLED_WINDOWS)]
    evidence = mapper.draw(method, author, spans)
    return Map(*(np.where(studied[mapper.verse.rows], part, np.nan) for part in evidence))


def _columns(marks: Sequence[Marked], verse: Verse) -> dict[str, list[Any]]:
    columns = {name: [getattr(mark, name) for mark in marks] for name in Marked._fields}
    return columns | {"lines": ["; ".join(_cite(verse, row) for row in m.lines) for m in marks]}


def _cite(verse: Verse, row: int) -> str:
    return f"{verse.passages[verse.origins[row]].work.title} {verse.ref(row)}"


def _examples(marks: Sequence[Marked], corpus: TrainingVerse) -> Table:
    shown = [(mark.pattern, row) for mark in marks for row in mark.lines]
    columns: Columns = {
        "pattern": [pattern for pattern, _ in shown],
        "ref": [_cite(corpus.verse, row) for _, row in shown],
        "text": [corpus.verse.line(row) for _, row in shown],
    }
    caption = "A pattern that the poet avoids is shown from the others."
    return Table("examples", columns, "Lines that show them", caption, terminal_rows=9)


def _chart(marks: Sequence[Marked], name: str) -> Chart:
    columns: Columns = {
        "pattern": [mark.pattern for mark in marks] * 2,
        "who": [name] * len(marks) + ["the others"] * len(marks),
        "rate": [m.held_out_rate for m in marks] + [m.held_out_others for m in marks],
    }
    spec = {
        "mark": {"type": "point", "filled": True, "size": 70},
        "width": 340,
        "encoding": {
            "y": {
                "field": "pattern",
                "sort": None,
                "title": None,
                "axis": {"grid": True, "labelLimit": 400},
            },
            "x": {"field": "rate", "type": "quantitative", "title": "Per 100 lines held out"},
            "color": {
                "field": "who",
                "scale": {"domain": [name, "the others"], "range": [FOR, AGAINST]},
                "legend": {"title": None, "orient": "bottom"},
            },
        },
    }
    return Chart("patterns", spec, columns, "The patterns, counted on the lines held out")

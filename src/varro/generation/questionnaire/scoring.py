"""Scores the answers that readers send back."""

import math
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.generation.questionnaire.answers import Answer, read_answers
from varro.generation.questionnaire.passages import Item, read_json
from varro.report import Report, Table, sign
from varro.support.phrasing import counted

_Z = 1.959964
_SAVED_TWICE = "A reader saved more than once. Only the last answers count."


class Judgement(NamedTuple):
    reader: str
    item: Item
    answer: Answer


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    centre, scale = share + _Z**2 / 2 / count, 1 + _Z**2 / count
    margin = _Z * math.sqrt(share * (1 - share) / count + (_Z / 2 / count) ** 2)
    return max((centre - margin) / scale, 0), min((centre + margin) / scale, 1)


def score(key: str | os.PathLike[str], answers: Sequence[str | os.PathLike[str]]) -> Report:
    content = read_json(key)
    try:
        identity, items = content["survey"], [Item(**item) for item in content["passages"]]
    except (KeyError, TypeError) as error:
        raise VarroError(f"{key} is not the key of a survey.") from error
    sheets = [sheet for file in answers for sheet in read_answers(file, identity, items)]
    latest = {sheet.sitting: sheet for sheet in sorted(sheets, key=lambda sheet: sheet.saved)}
    judgements = [
        Judgement(sheet.reader, items[answer.passage - 1], answer)
        for sheet in latest.values()
        for answer in sheet.answers
    ]
    if not any(judgement.answer.author for judgement in judgements):
        raise VarroError("Nobody has chosen an author for any passage.")

    tables = [
        _shares("recognised", "The author was recognised", judgements, _recognised, ["source"]),
        _shares("by_author", "By author", judgements, _recognised, ["source", "author"]),
        _shares("taken_for_genuine", "Taken for genuine", judgements, _believed, ["source"]),
    ]
    shares = dict(zip(tables[0].columns["source"], tables[0].columns["share"], strict=True))
    authors = len({item.author for item in items})
    comments = [
        *((reader, a.passage, a.comment) for reader, _, a in judgements if a.comment),
        *((sheet.reader, None, sheet.comment) for sheet in latest.values() if sheet.comment),
    ]
    return Report(
        "Survey results",
        f"{counted(len(latest), 'reader')} recognised the author in "
        f"{', '.join(f'{share:.0%} of {source}' for source, share in shares.items())} passages. "
        f"Guessing would get {1 / authors:.0%}.",
        {"readers": len(latest), "recognised": shares, "chance": 1 / authors},
        [
            *tables,
            Table("comments", _columns(("reader", "passage", "comment"), comments), "Comments"),
        ],
        sign("survey", [], {"survey": identity, "answers": list(map(str, answers))}),
        [_SAVED_TWICE] if len(latest) < len(sheets) else [],
    )


def _recognised(judgement: Judgement) -> bool | None:
    return judgement.answer.author == judgement.item.author if judgement.answer.author else None


def _believed(judgement: Judgement) -> bool | None:
    return judgement.answer.ancient


def _shares(
    name: str,
    title: str,
    judgements: Sequence[Judgement],
    outcome: Callable[[Judgement], bool | None],
    fields: Sequence[str],
) -> Table:
    """Readers of one passage tend to agree, so an interval counts passages, not judgements."""
    groups: defaultdict[tuple[str, ...], dict[int, list[bool]]] = defaultdict(dict)
    for judgement in judgements:
        if (result := outcome(judgement)) is not None:
            group = tuple(getattr(judgement.item, field) for field in fields)
            groups[group].setdefault(judgement.answer.passage, []).append(result)
    rows = []
    for group, passages in sorted(groups.items()):
        share = sum(sum(results) / len(results) for results in passages.values()) / len(passages)
        total = sum(map(len, passages.values()))
        rows.append((*group, len(passages), total, share, *wilson(share, len(passages))))
    columns = _columns((*fields, "passages", "judgements", "share", "low", "high"), rows)
    caption = "Low and high bound a 95% interval, which narrows with more passages."
    formats = dict.fromkeys(("share", "low", "high"), ".0%")
    return Table(name, columns, title, caption, formats, terminal_rows=None)


def _columns(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, list[Any]]:
    return {name: [row[place] for row in rows] for place, name in enumerate(names)}

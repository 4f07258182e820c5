"""Scores the answers that readers send back."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.generation.options import FilePath
from varro.generation.questionnaire.passages import GENUINE, Item, read_json
from varro.report import Report, Table, sign

UNRECOGNISABLE = "unrecognisable"
_Z = 1.959964


class Judgement(NamedTuple):
    reader: str
    passage: int  # from 1
    item: Item
    author: str | None
    origin: str | None  # "genuine" or "generated"
    comment: str


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    centre, scale = share + _Z**2 / 2 / count, 1 + _Z**2 / count
    spread = _Z * math.sqrt(share * (1 - share) / count + (_Z / 2 / count) ** 2)
    return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


def score(key: FilePath, answers: Sequence[FilePath]) -> Report:
    content = read_json(key)
    try:
        identity, items = content["survey"], [Item(**item) for item in content["passages"]]
    except (KeyError, TypeError) as error:
        raise VarroError(f"{key} is not the key of a survey.") from error
    sheets = [_sheet(file, identity, items) for file in answers]
    latest = {sheet.sitting: sheet for sheet in sorted(sheets, key=lambda sheet: sheet.saved)}
    judgements = [judgement for sheet in latest.values() for judgement in sheet.judgements]
    if not any(judgement.author for judgement in judgements):
        raise VarroError("Nobody has chosen an author for any passage.")

    def recognised(judgement: Judgement) -> bool | None:
        return judgement.author == judgement.item.author if judgement.author else None

    def believed(judgement: Judgement) -> bool | None:
        return judgement.origin == GENUINE if judgement.origin else None

    tables = [
        _shares("recognised", "The author was recognised", judgements, recognised, ["source"]),
        _shares("by_author", "By author", judgements, recognised, ["source", "author"]),
        _shares("taken_for_genuine", "Taken for genuine", judgements, believed, ["source"]),
    ]
    shares = dict(zip(tables[0].columns["source"], tables[0].columns["share"], strict=True))
    authors = len({item.author for item in items})
    comments = [
        *((j.reader, j.passage, j.comment) for j in judgements if j.comment),
        *((sheet.reader, None, sheet.comment) for sheet in latest.values() if sheet.comment),
    ]
    return Report(
        "Survey results",
        f"{len(latest)} reader{'s' * (len(latest) > 1)} recognised the author in "
        f"{', '.join(f'{share:.0%} of {source}' for source, share in shares.items())} passages. "
        f"Guessing would get {1 / authors:.0%}.",
        {"readers": len(latest), "recognised": shares, "chance": 1 / authors},
        [
            *tables,
            Table("comments", _columns(("reader", "passage", "comment"), comments), "Comments"),
        ],
        sign("survey", [], {"survey": identity, "answers": list(map(str, answers))}),
        ["A reader saved more than once. Only the last answers count."]
        * (len(latest) < len(sheets)),
    )


class _Sheet(NamedTuple):
    sitting: str  # the page draws this at random, to tell a second copy from a second reader
    saved: str
    reader: str
    comment: str
    judgements: list[Judgement]


def _sheet(file: FilePath, identity: str, items: Sequence[Item]) -> _Sheet:
    sheet = read_json(file)
    authors = (None, UNRECOGNISABLE, *(item.author for item in items))
    try:
        if sheet["survey"] != identity:
            raise VarroError(f"{file} answers another survey than this key's.")
        reader = str(sheet["reader"] or Path(file).name)
        judgements = [
            Judgement(reader, number, item, given["author"], given["origin"], str(given["comment"]))
            for number, (item, given) in enumerate(zip(items, sheet["answers"], strict=True), 1)
        ]
        if any(
            j.author not in authors or j.origin not in (None, GENUINE, "generated")
            for j in judgements
        ):
            raise VarroError(f"{file} holds an answer that the survey did not offer.")
        return _Sheet(
            str(sheet["sitting"]), str(sheet["saved"]), reader, str(sheet["comment"]), judgements
        )
    except (KeyError, TypeError, ValueError) as error:
        if isinstance(error, VarroError):
            raise
        raise VarroError(
            f"{file} does not hold answers as the survey's page saves them."
        ) from error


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
            groups[group].setdefault(judgement.passage, []).append(result)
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

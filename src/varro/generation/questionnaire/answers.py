"""Readers' answers: as the page saves them, or as somebody typed them into a spreadsheet."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.generation.questionnaire.passages import Item, read_json
from varro.readers.sheets import read_sheet

UNRECOGNISABLE = "unrecognisable"
_HEADINGS = ("reader", "passage", "author", "ancient", "comment")
_BLANK = ("", "-", "na", "n/a", "#n/a", "null")
_ANCIENT = dict.fromkeys(_BLANK) | {
    **dict.fromkeys(("yes", "y", "true", "1", "genuine"), True),
    **dict.fromkeys(("no", "n", "false", "0", "generated"), False),
}
_NUMBER = re.compile(r"(?:passage )?(\d{1,9})(?:[.,]0*)?")


class Answer(NamedTuple):
    passage: int  # from 1
    author: str | None
    ancient: bool | None
    comment: str


class Sheet(NamedTuple):
    """One reader's answers."""

    sitting: str  # tells a second copy from a second reader; the page draws it at random
    saved: str
    reader: str
    comment: str
    answers: list[Answer]


def read_answers(file: str | os.PathLike[str], survey: str, items: Sequence[Item]) -> list[Sheet]:
    choices = [*sorted({item.author for item in items}), UNRECOGNISABLE]
    if Path(file).suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"):
        return list(_typed(file, choices, len(items)))
    sheet = read_json(file)
    try:
        if sheet["survey"] != survey:
            raise VarroError(f"{file} answers another survey than this key's.")
        answers = [
            _answer(number, given["author"], given["origin"], given["comment"], choices, str(file))
            for number, given in enumerate(sheet["answers"], 1)
        ]
        if len(answers) != len(items):
            raise VarroError(f"{file} has {len(answers)} answers for {len(items)} passages.")
        reader = str(sheet["reader"] or Path(file).name)
        sitting, saved, comment = (str(sheet[part]) for part in ("sitting", "saved", "comment"))
    except (KeyError, TypeError) as error:
        raise VarroError(
            f"{file} does not hold answers as the survey's page saves them."
        ) from error
    return [Sheet(sitting, saved, reader, comment, answers)]


def _typed(file: str | os.PathLike[str], choices: Sequence[str], passages: int) -> Iterator[Sheet]:
    """A row for each answer. A reader's name holds for the rows below it, until the next."""
    readers: dict[str, tuple[str, dict[int, Answer]]] = {}
    reader = Path(file).name
    for line, (name, passage, author, ancient, comment) in _rows(file):
        where, reader = f"{file}, line {line}", name or reader
        found = _NUMBER.fullmatch(passage.casefold())
        if not (found and 1 <= (number := int(found[1])) <= passages):
            raise VarroError(f"{where}: the passage must be from 1 to {passages}, not '{passage}'.")
        answer = _answer(number, author, ancient, comment, choices, where)
        key = unicodedata.normalize("NFKC", reader).casefold().rstrip(".")
        answers = readers.setdefault(key, (reader, {}))[1]
        if answers.setdefault(number, answer) != answer:
            raise VarroError(
                f"{where}: {reader} answers passage {number} twice. Keep one answer, or tell the "
                "readers apart in a column headed 'reader'."
            )
    for key, (reader, answers) in readers.items():
        yield Sheet(f"{Path(file).resolve()} {key}", "", reader, "", list(answers.values()))


def _rows(file: str | os.PathLike[str]) -> Iterator[tuple[int, list[str]]]:
    """Each row's line, and its cells in the order of the headings. Titles are passed over."""
    columns = None
    for row in read_sheet(file):
        cells = [cell.casefold().strip("?:") for cell in row.cells]
        if "passage" in cells and "author" in cells:
            if twice := [heading for heading in _HEADINGS if cells.count(heading) > 1]:
                raise VarroError(f"{file} has two columns headed '{twice[0]}'. Keep one.")
            columns = [cells.index(name) if name in cells else None for name in _HEADINGS]
        elif columns:
            yield row.line, list(map(row.cell, columns))
    if not columns:
        raise VarroError(
            f"{file} needs a row for each answer, under the headings {', '.join(_HEADINGS)}. "
            "Only passage and author are required."
        )


def _answer(
    passage: int, author: object, ancient: object, comment: object, choices: Sequence[str], at: str
) -> Answer:
    named, believed = str(author or ""), str(ancient or "").casefold()
    spelt = named.casefold().replace("unrecogniz", "unrecognis")
    chosen = next((choice for choice in choices if same_author(choice, spelt)), None)
    if not chosen and spelt not in _BLANK:
        raise VarroError(f"{at}: the survey did not offer '{named}', only {', '.join(choices)}.")
    if believed not in _ANCIENT:
        raise VarroError(f"{at}: whether a passage is ancient must be yes or no, not '{ancient}'.")
    return Answer(passage, chosen, _ANCIENT[believed], str(comment or ""))

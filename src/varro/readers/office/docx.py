"""The paragraphs of a Word document."""

import re
from collections.abc import Iterator

from varro.readers.markup import Element, name_of
from varro.readers.office.layout import heading, table_row

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"del", "moveFrom", "pPr", "drawing", "pict", "AlternateContent", "object", "rt"}
_HEADING_STYLE = re.compile("heading|title|subtitle|.?berschrift|titre|titolo|t.?tulo", re.I)


def rows(parent: Element) -> Iterator[str]:
    held: list[str] = []
    for element in parent:
        name = name_of(element)
        if name == "p":
            held += _pieces(element)
            if element.find("{*}pPr/{*}rPr/{*}del") is None:  # or else its end was deleted
                is_heading = _HEADING_STYLE.match(_value(element, "{*}pPr/{*}pStyle") or "")
                yield heading("".join(held)) if is_heading else "".join(held)
                held = []
        elif name == "tr":
            yield from table_row([list(rows(cell)) for cell in element.iterchildren("{*}tc")])
        elif name not in _NOT_SHOWN:
            yield from rows(element)
    if held:
        yield "".join(held)


def _pieces(parent: Element) -> Iterator[str]:
    for element in parent:
        name = name_of(element)
        if name == "t":
            yield element.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "rPr":
            if _value(element, "{*}vanish") in ("", "1", "true", "on"):  # hidden text
                return
        elif name not in _NOT_SHOWN:
            yield from _pieces(element)


def _value(element: Element, path: str) -> str | None:
    setting = element.find(path)
    return None if setting is None else "".join(map(str, setting.values()))

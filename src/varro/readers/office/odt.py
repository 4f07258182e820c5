"""The paragraphs of an OpenDocument text."""

from collections.abc import Iterator

from varro.readers.markup import Element, name_of
from varro.readers.office.layout import heading, table_row

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NOT_SHOWN = {"note", "annotation", "tracked-changes", "frame", "ruby-text", "table-of-content"}


def rows(parent: Element) -> Iterator[str]:
    for element in parent:
        name = name_of(element)
        if name in ("p", "h"):
            text = "".join(_pieces(element))
            yield heading(text) if name == "h" else text
        elif name == "table-row":
            yield from table_row([list(rows(cell)) for cell in element])
        elif name not in _NOT_SHOWN:
            yield from rows(element)


def _pieces(parent: Element) -> Iterator[str]:
    yield (parent.text or "").replace("\n", " ")
    for element in parent:
        if (name := name_of(element)) in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _NOT_SHOWN:
            yield from _pieces(element)
        yield (element.tail or "").replace("\n", " ")

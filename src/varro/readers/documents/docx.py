"""The paragraphs of a Word document, with its formatting and numbering."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from varro.readers.documents.page import Page
from varro.readers.markup import Element, name_of

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_IN_THE_TEXT = {
    **dict.fromkeys(["del", "moveFrom"], "deleted"),
    **dict.fromkeys(["drawing", "pict", "AlternateContent", "object", "rt"], "note"),
}
_HEADING_STYLE = re.compile("heading|title|subtitle|.?berschrift|titre|titolo|t.?tulo", re.I)
_ON = ("", "1", "true", "on")


class _Look(NamedTuple):
    size: int  # in half points; 0 if it is the style's
    is_bold: bool
    is_centred: bool


def read(root: Element, parts: Mapping[str, Element]) -> Page:
    """``parts`` are the archive's other files, by name."""
    reader = _Reader(root, parts.get("numbering"))
    reader.visit(root)
    reader.end_paragraph(False)
    if (numbering := root.find(".//{*}lnNumType")) is not None:
        reader.page.first_line = _integer(_attribute(numbering, "start")) + 1  # stored less one
    for name, part in parts.items():
        for note in part if name != "numbering" else ():
            reader.page.put_aside("note", _all_text(note))
    return reader.page


class _Reader:
    def __init__(self, root: Element, numbering: Element | None) -> None:
        self.page, self.held = Page(), list[str]()
        looks = Counter(_look(p) for p in root.iter("{*}p") if p.find(".//{*}t") is not None)
        self.usual = max(looks, key=looks.__getitem__, default=_Look(0, False, False))
        self.next_numbers = {} if numbering is None else _list_starts(numbering)
        self.text_has_begun = False

    def visit(self, parent: Element) -> None:
        for element in parent:
            name = name_of(element)
            if name == "p":
                self.visit_paragraph(element)
            elif name == "tr":
                starts = []
                for cell in _cells(element):
                    starts.append(len(self.page.rows))
                    self.visit(cell)
                self.page.join_cells(starts)
            elif name in _NOT_IN_THE_TEXT:
                self.page.put_aside(_NOT_IN_THE_TEXT[name], _all_text(element))
            else:
                self.visit(element)

    def visit_paragraph(self, paragraph: Element) -> None:
        in_list = _value(paragraph, "{*}pPr/{*}numPr/{*}numId") or ""
        if in_list in self.next_numbers and not self.held:
            self.held.append(f"{self.next_numbers[in_list]}. ")
            self.next_numbers[in_list] += 1
        self.held += self.pieces(paragraph)
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is None:  # or else its end was deleted
            self.end_paragraph(self.is_heading(paragraph))

    def end_paragraph(self, is_heading: bool) -> None:
        text, self.held = "".join(self.held), []
        self.page.add(text, is_heading)
        self.text_has_begun |= bool(text.strip()) and not is_heading

    def is_heading(self, paragraph: Element) -> bool:
        """By its style or larger type; above the text, bold type or centring is enough."""
        if _HEADING_STYLE.match(_value(paragraph, "{*}pPr/{*}pStyle") or ""):
            return True
        look, usual = _look(paragraph), self.usual
        stands_out = look.is_bold > usual.is_bold or look.is_centred > usual.is_centred
        return look.size > 1.15 * (usual.size or 24) or (stands_out and not self.text_has_begun)

    def pieces(self, parent: Element) -> Iterator[str]:
        for element in parent:
            name = name_of(element)
            if name == "t":
                yield element.text or ""
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name in _NOT_IN_THE_TEXT:
                self.page.put_aside(_NOT_IN_THE_TEXT[name], _all_text(element))
            elif name == "r" and _value(element, "{*}rPr/{*}vanish") in _ON:
                self.page.put_aside("hidden", _all_text(element))
            elif name == "r" and _value(element, "{*}rPr/{*}vertAlign") == "superscript":
                yield self.page.raised(_all_text(element))
            elif name != "pPr":
                yield from self.pieces(element)


def _cells(row: Element) -> Iterator[Element]:
    """A content control may wrap a cell."""
    for child in row:
        yield from [child] if name_of(child) == "tc" else _cells(child)


def _look(paragraph: Element) -> _Look:
    runs = [run for run in paragraph.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
    return _Look(
        min((_integer(_value(run, "{*}rPr/{*}sz")) for run in runs), default=0),
        all(_value(run, "{*}rPr/{*}b") in _ON for run in runs),
        _value(paragraph, "{*}pPr/{*}jc") == "center",
    )


def _list_starts(numbering: Element) -> dict[str, int]:
    """The first number of each list that Word numbers in figures."""
    levels = {
        _attribute(style, "abstractNumId"): style.find("{*}lvl")
        for style in numbering.iterchildren("{*}abstractNum")
    }
    starts = {}
    for own in numbering.iterchildren("{*}num"):
        level = levels.get(_value(own, "{*}abstractNumId") or "")
        if level is not None and _value(level, "{*}numFmt") == "decimal":
            start = _value(own, "{*}lvlOverride/{*}startOverride") or _value(level, "{*}start")
            starts[_attribute(own, "numId")] = _integer(start)
    return starts


def _all_text(element: Element) -> str:
    shown = element.find("{*}Choice") if name_of(element) == "AlternateContent" else element
    parts = () if shown is None else shown.iter("{*}t", "{*}delText", "{*}p")
    return "".join(" " if name_of(part) == "p" else part.text or "" for part in parts)


def _value(element: Element, path: str) -> str | None:
    setting = element.find(path)
    return None if setting is None else "".join(map(str, setting.values()))


def _attribute(element: Element, name: str) -> str:
    return next((str(v) for key, v in element.items() if str(key).endswith(f"}}{name}")), "")


def _integer(value: str | None) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 6 else 0

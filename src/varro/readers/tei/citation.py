"""Keeps track of the citation during a walk through a TEI text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from varro.readers.markup import Element
from varro.readers.parsed import MAX_CITATION

DIVISIONS = {"div", *(f"div{level}" for level in range(8))}

_UNITS = ("book", "chapter", "section")  # of milestones that can cite, largest first
_NUMBER = re.compile(r"\d{1,9}")


class Citation:
    """The numbers of the open divisions, then of the last milestones, then of the line."""

    def __init__(self, root: Element, body: Element, by_line: bool) -> None:
        self.divisions: list[tuple[str, str]] = []  # kind and number
        self.milestones = dict.fromkeys([] if by_line else _citing_units(body), "")
        self.uncited = _uncited_levels(root)
        self.in_line = False
        self.line = ""  # its printed number
        self.last_line = 0

    def ref(self) -> str:
        numbers = [number for _, number in self.divisions[self.uncited :]]
        return ".".join(filter(None, [*numbers, *self.milestones.values(), self.line]))

    @contextmanager
    def within(self, division: Element) -> Iterator[None]:
        outer, number = self.divisions, _number(division)
        number = "" if number.startswith(("urn:", "http")) else number
        self.divisions = [*outer, (_kind(division), number)]
        if number:
            self.last_line = 0
            self.milestones = dict.fromkeys(self.milestones, "")
        yield
        self.divisions = outer

    def is_moved_by(self, milestone: Element) -> bool:
        unit = _kind(milestone)
        stands_for_division = unit in _UNITS and unit in dict(self.divisions[-1:])
        return bool(_number(milestone)) and (unit in self.milestones or stands_for_division)

    def pass_milestone(self, milestone: Element) -> None:
        unit, units = _kind(milestone), list(self.milestones)
        if unit in units:
            self.milestones.update(dict.fromkeys(units[units.index(unit) :], ""))
            self.milestones[unit] = _number(milestone)
        else:
            self.divisions = [*self.divisions[:-1], (unit, _number(milestone))]
            self.milestones = dict.fromkeys(units, "")

    def begin_line(self, line: Element) -> None:
        self.in_line, self.line = True, _number(line)

    def end_row(self, has_words: bool) -> str:
        """The row's citation. An unnumbered line follows the last; an unnumbered gap is extra."""
        if number := _NUMBER.match(self.line):
            self.last_line = int(number[0])
        elif self.in_line and not self.line:
            self.last_line += has_words
            self.line = f"{self.last_line}{'' if has_words else 'a'}"
        ref, self.in_line, self.line = self.ref(), False, ""
        return ref


def _number(element: Element) -> str:
    return element.get("n", "").strip()[: MAX_CITATION + 1]


def _kind(element: Element) -> str:
    return (element.get("unit") or element.get("subtype") or element.get("type") or "").lower()


def _citing_units(body: Element) -> list[str]:
    """The milestones that refine the citations which the divisions give."""
    divided = {_kind(division) for division in body.iter(*(f"{{*}}{tag}" for tag in DIVISIONS))}
    finest = max((i for i, unit in enumerate(_UNITS) if unit in divided), default=-1)
    numbers: dict[str, list[str]] = {unit: [] for unit in _UNITS[finest + 1 :]}
    for milestone in body.iter("{*}milestone", "{*}seg"):
        numbers.get(_kind(milestone), []).append(_number(milestone))
    units = [unit for unit, found in numbers.items() if any(found)]
    # Cicero's sections run on through his chapters, and cite him by themselves.
    if units[-2:] == ["chapter", "section"]:
        chapters, sections = (numbers[unit].count("1") for unit in units[-2:])
        if 0 < sections <= chapters < len(numbers["chapter"]):
            units.remove("chapter")
    return units


def _uncited_levels(root: Element) -> int:
    """How many outer divisions the header's own scheme passes over, as it does Juvenal's books."""
    scheme = root.find("{*}teiHeader//{*}cRefPattern")
    path = "" if scheme is None else scheme.get("replacementPattern", "")
    steps, cited, _ = path.partition("[@n='$1']")
    return max(steps.count(":div") - 1, 0) if cited else 0

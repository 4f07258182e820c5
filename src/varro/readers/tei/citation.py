"""Citations from TEI's divisions, milestones and lines."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from varro.readers.line_numbers import number_lines
from varro.readers.markup import Element
from varro.readers.parsed import check_citation

DIVISIONS = {"div", *(f"div{level}" for level in range(8))}

_TAGS = [f"{{*}}{name}" for name in DIVISIONS]
_UNITS = ("book", "chapter", "section")  # of milestones that can cite, largest first
_FEW = 0.02  # of the rows, whose citations may clash by an edition's mistake


class Level(NamedTuple):
    kind: str
    number: str  # as the file gives it, or empty
    label: str  # which no division beside it has; empty if it stands alone


Path = tuple[Level, ...]


class Place(NamedTuple):
    path: Path
    line: str | None  # its printed number, or empty; None for a row that is cited by path alone
    has_words: bool


class Position:
    """The open divisions and the last milestones, during a walk through a text."""

    def __init__(self, body: Element, by_line: bool) -> None:
        self.divisions: Path = ()
        self.milestones = dict.fromkeys([] if by_line else _citing_units(body), "")
        self.path: Path = ()
        self._labels: dict[Element, str] = {}

    @property
    def is_numbered(self) -> bool:
        """Whether the innermost division or a milestone cites what stands here."""
        return next((bool(level.number) for level in self.path[::-1] if level.label), False)

    @contextmanager
    def within(self, division: Element) -> Iterator[None]:
        outer, number = self.divisions, number_of(division)
        if division not in self._labels:
            self._labels |= _labels(division)
        if number:
            self.milestones = dict.fromkeys(self.milestones, "")
        self._move((*outer, Level(_kind(division), number, self._labels[division])))
        yield
        self._move(outer)

    def is_moved_by(self, milestone: Element) -> bool:
        unit = _kind(milestone)
        stands_for_division = unit in _UNITS and any(d.kind == unit for d in self.divisions[-1:])
        return (unit in self.milestones or stands_for_division) and bool(number_of(milestone))

    def pass_milestone(self, milestone: Element) -> None:
        unit, units, number = _kind(milestone), list(self.milestones), number_of(milestone)
        if unit in units:
            self.milestones |= dict.fromkeys(units[units.index(unit) :], "") | {unit: number}
            self._move(self.divisions)
        else:
            self.milestones = dict.fromkeys(units, "")
            self._move((*self.divisions[:-1], Level(unit, number, number)))

    def _move(self, divisions: Path) -> None:
        self.divisions = divisions
        self.path = (*divisions, *(Level(unit, n, n) for unit, n in self.milestones.items() if n))


def cite(places: Sequence[Place], root: Element) -> list[str]:
    """By the shortest scheme that tells the rows apart."""
    runs = [(path, list(run)) for path, run in groupby(places, lambda place: place.path)]
    uncited = _uncited_levels(root)
    schemes: list[Callable[[Path], list[str]]] = [
        lambda path: [level.number for level in path[uncited:]],
        lambda path: [level.number for level in path],
        lambda path: [level.label for level in path],
    ]
    # A play's lines run on through its strophes, of which only some have numbers.
    outside = sum(len(run) for path, run in runs if not any(level.number for level in path))
    if 3 * outside > len(places) and all(place.line for place in places[:1]):
        schemes.insert(0, lambda path: [])
    for scheme in schemes:
        prefixes = [check_citation(".".join(filter(None, scheme(path)))) for path, _ in runs]
        if _clashes(prefixes, runs) <= _FEW * len(places):
            break
    refs = []
    for prefix, same in groupby(zip(prefixes, runs, strict=True), lambda pair: pair[0]):
        rows = [place for _, (_, run) in same for place in run]
        lines = [place for place in rows if place.line is not None]
        printed = [place.line or "" for place in lines]
        numbers = iter(number_lines(printed, [place.has_words for place in lines]))
        before = f"{prefix}." if prefix else ""
        refs += [(prefix or "pr") if row.line is None else before + next(numbers) for row in rows]
    return refs


def _clashes(prefixes: list[str], runs: list[tuple[Path, list[Place]]]) -> int:
    """The rows that would be cited as one in another division is, or counted on from it."""
    first: dict[tuple[str, str | None], Path] = {}
    clashes = 0
    for prefix, (path, run) in zip(prefixes, runs, strict=True):
        lines = {place.line for place in run}
        keys = lines - {None, ""} or lines
        repeated = sum(first.setdefault((prefix, key), path) != path for key in keys)
        clashes += len(run) * repeated // len(keys)
    return clashes


def divisions_of(element: Element) -> Iterator[Element]:
    return element.iterdescendants(*_TAGS)


def number_of(element: Element) -> str:
    number = element.get("n", "").strip()
    return "" if number.startswith(("urn:", "http", "?")) else check_citation(number)


def _labels(first: Element) -> dict[Element, str]:
    """For a division and those after it: its number, or else its place among them."""
    row = [first, *first.itersiblings(*_TAGS)]
    numbers = list(map(number_of, row))
    taken, seen, labels = set(numbers), Counter[str](), {}
    for ordinal, (division, number) in enumerate(zip(row, numbers, strict=True), 1):
        if not number and len(row) > 1 and division.get("type") != "edition":
            number = f"{ordinal - 1}a" if str(ordinal) in taken else str(ordinal)
        seen[number] += 1
        labels[division] = f"{number}({seen[number]})" if number and seen[number] > 1 else number
    return labels


def _kind(element: Element) -> str:
    return (element.get("unit") or element.get("subtype") or element.get("type") or "").lower()


def _citing_units(body: Element) -> list[str]:
    """The milestones that refine the citations which the divisions give."""
    divided = set(map(_kind, divisions_of(body)))
    finest = max((i for i, unit in enumerate(_UNITS) if unit in divided), default=-1)
    numbers: dict[str, list[str]] = {unit: [] for unit in _UNITS[finest + 1 :]}
    for milestone in body.iter("{*}milestone", "{*}seg"):
        numbers.get(_kind(milestone), []).append(number_of(milestone))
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

"""Metres and the poems made of them, read from a few lines of text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from varro.errors import VarroError
from varro.metre.metres.statements import statements
from varro.metre.prosody.junctions import LICENCES

MOST_ELEMENTS, MOST_SYLLABLES, LONGEST_STANZA, MOST_POEMS = 24, 30, 24, 120
EARLY, ATTIC = "early", "attic"
_STATEMENT = re.compile(
    r"(metre|poem|medley|system|odds|prosody)\s+([^:?]+?)\s*(\?*)\s*:\s*(\S.*)", re.IGNORECASE
)
_OPTION = r"(?:uu|[-ux])(?:\*0\.0{0,3}[1-9]\d?|\?*)(?:\([^()]+\))?"
_TOKEN = re.compile(rf"\s*(\|\||[|^~]|{_OPTION}(?:\s*/\s*{_OPTION})*|\S)")
SIGNS = str.maketrans("–—−¯⏑∪˘×⏓⏒UX", "----uuuxxxux")  # as a handbook or Word prints them


class Option(NamedTuple):
    """One way to fill an element: a long, a short or two shorts."""

    quantities: str
    odds: float
    name: str = ""


class Element(NamedTuple):
    options: tuple[Option, ...]  # the basic one first
    foot: int
    then: str = ""  # ^ where a caesura may follow, || where a word must end, ~ at a bridge


@dataclass(frozen=True)
class Metre:
    name: str
    elements: tuple[Element, ...]
    odds: tuple[tuple[str, float], ...] = ()  # on licences, against the language's verse at large
    prosody: str = ""  # EARLY or ATTIC, in the metres of drama

    @property
    def early(self) -> bool:
        return self.prosody == EARLY

    @property
    def longest(self) -> int:
        return sum(max(len(o.quantities) for o in element.options) for element in self.elements)

    @cached_property
    def dactyls(self) -> list[int]:
        """The elements that make their foot a dactyl or a spondee."""
        feet = [element.foot for element in self.elements]
        return [
            index
            for index, (options, foot, _) in enumerate(self.elements)
            if [option.quantities for option in options] == ["uu", "-"]
            and feet.count(foot) == 2
            and feet.index(foot) < index
        ]

    @property
    def beginnings(self) -> tuple["Metre", ...]:
        """The metre broken off after each element, up to three short of its end.

        In early prosody, where almost anything fits, it is at least a third short.
        """
        elements = tuple(element._replace(then="") for element in self.elements)
        most = 2 * len(elements) // 3 if self.early else len(elements) - 3
        return tuple(replace(self, elements=elements[:n]) for n in range(2, max(most, 2) + 1))


class Poem(NamedTuple):
    """A kind of poem: the metres of a stanza's lines, or the one metre of all its lines."""

    name: str
    metres: tuple[str, ...]
    odds: float = 1.0
    medley: bool = False  # whether most of its lines are in metres that Varro does not know
    shares: tuple[float, ...] = ()  # in a system, whose lines come in any order: of each metre


@dataclass(frozen=True)
class Repertoire:
    metres: tuple[Metre, ...] = ()
    poems: tuple[Poem, ...] = ()

    @property
    def names(self) -> list[str]:
        return [metre.name for metre in self.metres]

    def only(self, name: str) -> "Repertoire":
        """Just one kind of poem, or one metre."""
        name = " ".join(name.lower().split())
        wanted = {name, f"{name}s", f"{name} couplets", f"{name} stanzas"}
        poems = [Poem(name, (name,))] if name in self.names else []
        poems = poems or [poem for poem in self.poems if poem.name in wanted]
        if not poems:
            stanzas = [poem.name for poem in self.poems if len(poem.metres) > 1]
            known = ", ".join(self.names + stanzas)
            raise VarroError(f"Varro knows no metre called '{name}' here. Choose from: {known}.")
        metres = tuple(metre for metre in self.metres if metre.name in poems[0].metres)
        return Repertoire(metres, (poems[0],))


@dataclass
class _Definitions:
    metres: dict[str, Metre] = field(default_factory=dict)
    poems: dict[str, Poem] = field(default_factory=dict)

    def add(self, statement: str) -> None:
        if not (parts := _STATEMENT.fullmatch(statement)):
            raise ValueError("write 'metre NAME: SCHEME', 'poem NAME: METRES' or 'odds NAME: ...'")
        kind, name, body = parts[1].lower(), " ".join(parts[2].lower().split()), parts[4]
        items = [" ".join(item.lower().split()) for item in body.split(",")]
        if kind == "metre":
            self.metres[name] = Metre(name, _elements(body))
        elif kind == "odds":
            self.metres[name] = replace(self._metre(name), odds=tuple(map(_licence_odds, items)))
        elif kind == "prosody":
            if body.lower() not in (EARLY, ATTIC):
                raise ValueError(f"a metre's prosody may be '{EARLY}' or '{ATTIC}'")
            self.metres[name] = replace(self._metre(name), prosody=body.lower())
        elif len(items) > LONGEST_STANZA:
            raise ValueError(f"a stanza may have at most {LONGEST_STANZA} lines")
        else:
            metres = tuple(self._metre(item.rstrip("? ")).name for item in items)
            shares = tuple(0.1 ** item.count("?") for item in items) if kind == "system" else ()
            self.poems[name] = Poem(name, metres, 0.1 ** len(parts[3]), kind == "medley", shares)
        if max(len(self.poems), len(self.metres)) > MOST_POEMS:
            raise ValueError(f"there may be at most {MOST_POEMS} metres, and as many poems")

    def _metre(self, name: str) -> Metre:
        if name not in self.metres:
            raise ValueError(f"no metre called '{name}' has been defined above")
        return self.metres[name]


def define(lines: Iterable[str], source: str, known: Repertoire | None = None) -> Repertoire:
    """Add definitions to a repertoire. A metre that is in no poem makes poems of its own."""
    known = known or Repertoire()
    defined = _Definitions({m.name: m for m in known.metres}, {p.name: p for p in known.poems})
    for number, statement in statements(lines):
        try:
            defined.add(statement)
        except ValueError as error:
            raise VarroError(f"{source}, line {number}: {error}.") from None
    used = {name for poem in defined.poems.values() for name in poem.metres}
    alone = [Poem(name, (name,)) for name in defined.metres if name not in used]
    return Repertoire(tuple(defined.metres.values()), (*defined.poems.values(), *alone))


@cache
def shipped_repertoire(language: str) -> Repertoire:
    path = Path(__file__).parent / f"{language}.txt"
    return define(path.read_text("utf-8").splitlines(), path.name)


def _elements(scheme: str) -> tuple[Element, ...]:
    if "—" in scheme and "-" in scheme:
        raise ValueError("a word processor may have made — of two longs; put spaces between signs")
    elements: list[Element] = []
    foot = 0
    for token in _TOKEN.findall(scheme.translate(SIGNS)):
        if re.match(_OPTION, token):
            elements.append(Element(_options(token), foot))
        elif token not in ("|", "||", "^", "~"):
            raise ValueError(f"'{token}' is not a metrical sign; use - u uu x / ? | || ^ ~")
        elif not elements:
            raise ValueError(f"a scheme cannot begin with '{token}'")
        else:
            elements[-1] = elements[-1]._replace(
                then=elements[-1].then or token.strip("|") or token
            )
            foot = elements[-1].foot + 1 if "|" in token else foot
    if len(elements) > MOST_ELEMENTS or Metre("", tuple(elements)).longest < 2:
        raise ValueError(f"a line must have from 2 to {MOST_ELEMENTS} elements")
    return tuple(elements)


def _options(token: str) -> tuple[Option, ...]:
    options = []
    for signs, rarity, name in re.findall(r"(uu|[-ux])(\*[\d.]+|\?*)(?:\(([^()]+)\))?", token):
        odds = float(rarity[1:]) if "*" in rarity else 0.1 ** len(rarity)
        for quantities in ("u", "-") if signs == "x" else (signs,):
            options.append(Option(quantities, odds, name))
    return tuple(options)


def _licence_odds(item: str) -> tuple[str, float]:
    name, _, number = item.rpartition(" ")
    if name not in LICENCES or not re.fullmatch(r"(?=.*[1-9])\d{1,3}(\.\d{1,9})?", number):
        raise ValueError(
            f"'{item}' should be a licence and a number above 0, as 'hiatus 0.1'. "
            f"The licences are: {', '.join(LICENCES)}"
        )
    return name, float(number)

"""TEI as Perseus publishes it, both P4 and P5 (EpiDoc)."""

import re

from varro.errors import VarroError
from varro.readers.draft import Draft
from varro.readers.markup import Element, name_of, parse_xml, text_of
from varro.text import LACUNA_MARK, WORD, Form

_NOT_THE_AUTHORS = {
    **dict.fromkeys(["note", "bibl", "figure", "desc", "gloss", "witDetail", "fw"], "note"),
    **dict.fromkeys(["head", "label", "trailer", "argument", "docAuthor", "byline"], "heading"),
    **dict.fromkeys(["front", "back", "castList", "list", "teiHeader"], "editor's matter"),
    **dict.fromkeys(["rdg", "rdgGrp", "wit"], "rejected reading"),
    "speaker": "speaker",
    "stage": "stage direction",
}
_DELETIONS = {"del", "surplus"}
_PREFERRED = ("corr", "reg", "lem", "abbr")
_DIVISIONS = {"div", *(f"div{level}" for level in range(8))}
_BLOCKS = {"p", "ab", "lg", "sp", "quote", "cit", "said", "opener", "closer", "salute", "l"}
_UNITS = ("book", "chapter", "section")  # of milestones that can cite, largest first
_NUMBER = re.compile(r"\d{1,9}")


def read(text: str, form: Form | None = None) -> Draft:
    root = parse_xml(text)
    body = next(root.iter("{*}text"), root)
    if name_of(root) == "teiCorpus":
        body = root
    draft = Draft(form=form or _form(body))
    draft.title = text_of(root.find("{*}teiHeader//{*}titleStmt/{*}title"))
    draft.author = text_of(root.find("{*}teiHeader//{*}titleStmt/{*}author")) or None
    edition = _Edition(draft, _citing_units(body), by_line=draft.form == "verse")
    edition.visit(body)
    edition.end_row()
    if not draft.lines:
        raise VarroError("This XML holds no text in TEI's <l> or <p> elements.")
    return draft


def _form(body: Element) -> Form:
    in_notes = sum(len(text_of(note)) for note in body.iter("{*}note"))
    in_lines = sum(len(text_of(line)) for line in body.iter("{*}l"))
    return "verse" if 2 * in_lines > len(text_of(body)) - in_notes else "prose"


def _citing_units(body: Element) -> list[str]:
    """The milestones that refine the citations which the divisions give."""
    divided = {_kind(division) for division in body.iter(*(f"{{*}}{tag}" for tag in _DIVISIONS))}
    finest = max((i for i, unit in enumerate(_UNITS) if unit in divided), default=-1)
    numbers: dict[str, list[str]] = {unit: [] for unit in _UNITS[finest + 1 :]}
    for milestone in body.iter("{*}milestone", "{*}seg"):
        numbers.get(_kind(milestone), []).append(milestone.get("n", ""))
    units = [unit for unit, found in numbers.items() if any(found)]
    # Cicero's sections run on through his chapters, and cite him by themselves.
    if units[-2:] == ["chapter", "section"]:
        chapters, sections = (numbers[unit].count("1") for unit in units[-2:])
        if 0 < sections <= chapters < len(numbers["chapter"]):
            units.remove("chapter")
    return units


def _kind(element: Element) -> str:
    return (element.get("unit") or element.get("subtype") or element.get("type") or "").lower()


class _Edition:
    """Walks a text in reading order, and makes a row of each line or each citable section."""

    def __init__(self, draft: Draft, units: list[str], by_line: bool) -> None:
        self.draft, self.by_line = draft, by_line
        self.divisions: list[str] = []
        self.milestones = dict.fromkeys([] if by_line else units, "")
        self.line = ""  # the number of the verse being read
        self.last_number = 0
        self.pieces: list[str] = []
        self.deletions: list[tuple[int, int]] = []  # spans of pieces

    def visit(self, element: Element) -> None:
        name = name_of(element)
        if name in _NOT_THE_AUTHORS:
            self.draft.put_aside(_NOT_THE_AUTHORS[name], text_of(element))
        elif name in _DIVISIONS:
            self.visit_division(element)
        elif name == "l" and self.by_line:
            self.visit_line(element)
        elif name in _DELETIONS:
            self.visit_deletion(element)
        elif name in ("choice", "subst") or (name == "app" and element.find("{*}lem") is None):
            self.visit_choice(element)
        elif name == "expan" and name_of(element.getparent()) == "abbr":
            pass
        elif name == "gap":
            self.pieces.append(f" {LACUNA_MARK} ")
        elif name in ("milestone", "seg"):
            self.pass_milestone(element)
            self.visit_content(element)
        elif name == "lb":
            self.pieces.append("" if element.get("break") == "no" else " ")
        elif name in _BLOCKS:
            self.visit_block(element)
        else:
            self.visit_content(element)

    def visit_content(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        for child in element:
            self.visit(child)
            self.pieces.append(child.tail or "")

    def visit_block(self, element: Element) -> None:
        self.pieces.append(" " if name_of(element) != "quote" else "")
        self.visit_content(element)
        self.pieces.append(" " if name_of(element) != "quote" else "")
        if name_of(element) in ("p", "ab") and not (self.line or self.citation()):
            self.end_row()

    def visit_division(self, division: Element) -> None:
        if division.get("type") in ("commentary", "apparatus", "bibliography"):
            self.draft.put_aside("editor's matter", text_of(division))
            return
        number = division.get("n", "").strip()
        cites = number and not number.startswith(("urn:", "http"))
        outer = self.divisions
        self.end_row()
        if cites:
            self.divisions, self.last_number = [*outer, number], 0
            self.milestones = dict.fromkeys(self.milestones, "")
        self.visit_content(division)
        self.end_row()
        self.divisions = outer

    def visit_line(self, line: Element) -> None:
        self.end_row()
        self.line = line.get("n", "").strip() or str(self.last_number + 1)
        if number := _NUMBER.match(self.line):
            self.last_number = int(number[0])
        self.visit_content(line)
        self.end_row()
        self.line = ""

    def visit_deletion(self, deletion: Element) -> None:
        start, pieces = len(self.pieces), self.pieces
        self.visit_content(deletion)
        if self.pieces is pieces:  # no row ended inside it
            self.deletions = [span for span in self.deletions if span[0] < start]
            self.deletions.append((start, len(pieces)))

    def visit_choice(self, choice: Element) -> None:
        readings = {name_of(child): child for child in reversed(choice)}
        preferred = (readings[name] for name in (*_PREFERRED, "add") if name in readings)
        chosen = next(preferred, choice[0] if len(choice) else choice)
        self.visit_content(chosen)
        for child in choice:
            if child is not chosen and name_of(child) not in ("expan", "orig"):
                self.draft.put_aside("rejected reading", text_of(child))

    def pass_milestone(self, milestone: Element) -> None:
        unit, number = _kind(milestone), milestone.get("n", "").strip()
        if number and unit in self.milestones:
            self.end_row()
            units = list(self.milestones)
            self.milestones.update(dict.fromkeys(units[units.index(unit) :], ""), **{unit: number})

    def citation(self) -> str:
        return ".".join(filter(None, [*self.divisions, *self.milestones.values(), self.line]))

    def end_row(self) -> None:
        text = self.row_text()
        self.pieces, self.deletions = [], []
        draft, ref = self.draft, self.citation()
        if not text:
            return
        if not self.line and draft.lines and (draft.refs[-1] == ref or not WORD.search(text)):
            draft.lines[-1] += f" {text}"
        elif self.line or WORD.search(text):
            draft.add(ref or str(len(draft.refs) + 1), text)

    def row_text(self) -> str:
        """Deleted words are set aside, but a row deleted whole is kept, as editors print it."""
        kept = self.pieces.copy()
        for start, stop in self.deletions:
            kept[start:stop] = [""] * (stop - start)
        text = " ".join("".join(kept).split())
        if self.deletions and not WORD.search(text):
            whole = " ".join("".join(self.pieces).split())
            return f"[{whole}]" if whole and not whole.startswith("[") else whole
        for start, stop in self.deletions:
            self.draft.put_aside("rejected reading", "".join(self.pieces[start:stop]))
        return text

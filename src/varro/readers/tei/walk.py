"""Walks a TEI text in reading order, and makes a row of each line or each citable section."""

import re
from collections.abc import Callable
from functools import cache

from varro.languages import normalise
from varro.languages.word_list import are_known
from varro.readers.beta_code import is_beta_code, to_greek
from varro.readers.markup import Element, name_of, text_of
from varro.readers.parsed import ParsedText
from varro.readers.plain.wrapping import LONGEST_VERSE
from varro.readers.tei.citation import DIVISIONS, Place, Position, cite, number_of
from varro.readers.tei.matter import language_of
from varro.text import LACUNA_MARK, WORD, SetAside

_REJECTED = "rejected reading"
_NOT_THE_AUTHORS = {
    **dict.fromkeys(["note", "bibl", "listBibl", "figure", "desc", "witDetail", "fw"], "note"),
    **dict.fromkeys(["head", "label", "trailer", "docAuthor", "byline"], "heading"),
    **dict.fromkeys(["castList", "listWit", "titlePage"], "editor's matter"),
    **dict.fromkeys(["rdg", "wit", "am"], _REJECTED),
    "argument": "argument",
    "speaker": "speaker",
    "stage": "stage direction",
}
# The author's dedication stands beside his friends' poems and his editor's preface, marked alike.
_PERHAPS_THE_AUTHORS = ("front matter", "back matter", "argument")
_PREFERRED = ("corr", "reg", "expan", "lem", "add", "rdgGrp", "rdg")
_IN_ATTRIBUTE = {"sic": "corr", "orig": "reg", "abbr": "expan"}  # as P4 gives them
_PARAGRAPHS = ("p", "ab", "item", "row")
_BLOCKS = ("lg", "sp", "cit", "said", "opener", "closer", "salute", "l", "cell", "dateline")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d]-)[ \t\0]*\n[\s\0]*(?=[a-zα-ω])")  # at a line's end
_SEAM = "\0"  # where a page ends or a note stood, with or without a space
_TIGHT_SEAM = re.compile(r"\0(?<=\w\0)\0*+\w")
_ACROSS_SEAM = re.compile(r"(?<!\w)(\w++)\0+(?=(\w+))")


class Walk:
    def __init__(self, parsed: ParsedText, root: Element, matter: dict[Element, str]) -> None:
        self.parsed, self.root, self.matter = parsed, root, matter
        self.by_line = parsed.form == "verse"
        self.position = Position(root, self.by_line)
        self.rows: list[tuple[Place, list[str]]] = []
        self.pieces: list[str] = []
        self.deletions: list[tuple[int, int]] = []  # spans of pieces
        self.line: str | None = None  # as in Place
        self.continues = False  # a verse that the last speaker began
        self.visitor = cache(self.visitor_for)

    def run(self) -> None:
        self.visitor(self.root.tag)(self.root)
        self.end_row()
        parsed, places = self.parsed, [place for place, _ in self.rows]
        parsed.refs = cite(places, self.root)
        parsed.lines = [" ".join(texts) for _, texts in self.rows]
        parsed.counted = [place.line == "" for place in places]

    def put_aside(self, kind: str, element: Element) -> None:
        if text := text_of(element):
            self.parsed.set_aside.append(SetAside(kind, text, len(self.rows)))

    def put_rows_aside(self, kind: str, element: Element) -> None:
        """Each verse or paragraph by itself, without its notes, so that it can be restored."""
        walk = Walk(ParsedText(form=self.parsed.form), element, self.matter)
        walk.visit_content(element)
        walk.end_row()
        rows = [SetAside(kind, " ".join(texts), i) for i, (_, texts) in enumerate(walk.rows)]
        for row in sorted(walk.parsed.set_aside + rows, key=lambda row: row.line):
            self.parsed.put_aside(row.kind, row.text, len(self.rows))

    def visitor_for(self, tag: str) -> Callable[[Element], None]:
        name = tag.rpartition("}")[2]
        for names, method in (
            (_NOT_THE_AUTHORS, self.visit_other),
            (DIVISIONS, self.visit_division),
            (["l"] if self.by_line else [], self.visit_line),
            (_PARAGRAPHS, self.visit_paragraph),
            (_BLOCKS, self.visit_block),
            (["del", "surplus"], self.visit_deletion),
            (["choice", "subst", "app", "rdgGrp"], self.visit_choice),
            ([*_IN_ATTRIBUTE, "expan"], self.visit_original),
            (["lb", "pb", "cb", "milestone", "seg"], self.visit_break),
            (["foreign", "quote"], self.visit_foreign),
            (["w"], self.visit_word),
            (["gap"], self.visit_gap),
        ):
            if name in names:
                return method
        return self.visit_content

    def visit_content(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        for child in element if len(element) else ():  # lxml's iterator is slow to make
            (self.visit_other if child in self.matter else self.visitor(child.tag))(child)
            self.pieces.append(child.tail or "")

    def visit_other(self, element: Element) -> None:
        name = name_of(element)
        if name in DIVISIONS:
            self.end_row()
        kind = self.matter.get(element) or _NOT_THE_AUTHORS[name]
        (self.put_rows_aside if kind in _PERHAPS_THE_AUTHORS else self.put_aside)(kind, element)
        self.pieces.append(_SEAM)

    def visit_block(self, block: Element) -> None:
        self.pieces.append(" ")
        self.visit_content(block)
        self.pieces.append(" ")

    def visit_paragraph(self, paragraph: Element) -> None:
        self.visit_block(paragraph)
        if not self.position.is_numbered:
            self.end_row()

    def visit_division(self, division: Element) -> None:
        self.end_row()
        with self.position.within(division):
            self.visit_content(division)
            self.end_row()

    def visit_line(self, line: Element) -> None:
        self.end_row()
        self.line, self.continues = number_of(line), line.get("part") in ("M", "F")
        self.visit_content(line)
        self.end_row()

    def visit_break(self, element: Element) -> None:
        name, within_word = name_of(element), element.get("break") == "no"
        if within_word:
            while len(self.pieces) > 1 and not self.pieces[-1].strip(f" \n\t{_SEAM}"):
                self.pieces.pop()
            self.pieces[-1:] = [piece.rstrip().removesuffix("-") for piece in self.pieces[-1:]]
            element.tail = (element.tail or "").lstrip()
        if name in ("milestone", "seg") and self.position.is_moved_by(element):
            self.end_row()
            self.position.pass_milestone(element)
        elif name == "lb" and not within_word:
            if self.by_line and _parent(element) in ("p", "ab", "lg"):
                self.end_row()
                self.line = number_of(element)
            self.pieces.append(" ")
        elif name != "seg" and not within_word:
            self.pieces.append(_SEAM)
        self.visit_content(element)

    def visit_deletion(self, deletion: Element) -> None:
        if self.line is not None and _athetises(deletion):
            self.pieces.append("[")
            self.visit_content(deletion)
            self.pieces.append("]")
            return
        start, pieces = len(self.pieces), self.pieces
        self.visit_content(deletion)
        if self.pieces is pieces:  # no row ended inside it
            while self.deletions and self.deletions[-1][0] >= start:
                self.deletions.pop()
            self.deletions.append((start, len(pieces)))

    def visit_choice(self, choice: Element) -> None:
        readings = {name_of(child): child for child in reversed(choice)}
        preferred = (readings[name] for name in _PREFERRED if name in readings)
        others = (child for child in choice if name_of(child) not in _NOT_THE_AUTHORS)
        chosen = next(preferred, next(others, None))
        self.pieces.append((choice.text or "").strip())
        for child in choice:
            if child is not chosen:
                self.put_aside(_NOT_THE_AUTHORS.get(name_of(child), _REJECTED), child)
            else:
                (self.visit_choice if name_of(child) == "rdgGrp" else self.visit_content)(child)
            self.pieces.append((child.tail or "").strip())

    def visit_original(self, element: Element) -> None:
        name = name_of(element)
        if name == "expan" and _parent(element) == "abbr":  # Perseus's way to spell out M.
            self.put_aside("note", element)
        elif better := name in _IN_ATTRIBUTE and element.get(_IN_ATTRIBUTE[name]):
            self.put_aside(_REJECTED, element)
            self.pieces.append(better)
        else:
            self.visit_content(element)

    def visit_foreign(self, element: Element) -> None:
        start, pieces = len(self.pieces), self.pieces
        self.visit_content(element)
        if self.pieces is pieces and language_of(element).lower().startswith("gr"):
            text = "".join(pieces[start:])
            if text.isascii() and is_beta_code([text]):
                pieces[start:] = to_greek(pieces[start:], every_row=True)

    def visit_word(self, word: Element) -> None:
        joins = word.get("part") in ("M", "F") or word.get("join") in ("left", "both")
        previous = word.getprevious()
        if not (previous is None or joins or previous.get("join") in ("right", "both")):
            self.pieces.append(" ")
        self.visit_content(word)

    def visit_gap(self, gap: Element) -> None:
        self.pieces.append(f" {LACUNA_MARK} ")
        self.put_aside("note", gap)

    def end_row(self) -> None:
        if any(map(str.strip, self.pieces)) and (text := self.row_text()):
            has_words, line = bool(WORD.search(text)), self.line
            if line is None and not (self.by_line or self.position.is_numbered):
                line = ""  # paragraphs are counted
            place = Place(self.position.path, line, has_words)
            if self.rows and self.joins_last_row(place, text):
                self.rows[-1][1].append(text)
            elif has_words or self.line is not None:
                self.rows.append((place, [text]))
        self.pieces, self.deletions, self.line, self.continues = [], [], None, False

    def joins_last_row(self, place: Place, text: str) -> bool:
        last, texts = self.rows[-1]
        if self.line is None:
            return not place.has_words or (place.line is None and place[:2] == last[:2])
        if place.line and place == last and place.has_words:
            return self.continues or sum(map(len, texts)) + len(text) <= LONGEST_VERSE
        return self.continues and last.line is not None

    def row_text(self) -> str:
        """Deleted words are set aside, but a row deleted whole is kept, as editors print it."""
        if not self.deletions:
            return _joined(self.pieces)
        kept = self.pieces.copy()
        for start, stop in self.deletions:
            kept[start:stop] = [""] * (stop - start)
        if not WORD.search(text := _joined(kept)):
            whole = _joined(self.pieces)
            return f"[{whole}]" if whole and not whole.startswith("[") else whole
        for start, stop in self.deletions:
            self.parsed.put_aside(_REJECTED, _joined(self.pieces[start:stop]), len(self.rows))
        return text


def _parent(element: Element) -> str:
    return next(map(name_of, element.iterancestors()), "")


def _joined(pieces: list[str]) -> str:
    text = "".join(pieces)
    if "-" in text:
        text = _BROKEN_WORD.sub("", text)
    if _SEAM in text:
        if _TIGHT_SEAM.search(text):
            text = _ACROSS_SEAM.sub(_close_seam, text)
        text = text.replace(_SEAM, "")
    return " ".join(text.split())


def _close_seam(found: re.Match[str]) -> str:
    """Two runs of letters are one word unless both are words, and together are none."""
    parts = [normalise(part[:100]) for part in (found[1], found[2], found[1] + found[2])]
    first, second, whole = are_known(parts)
    return f"{found[1]} " if first and second and not whole else found[1]


def _athetises(deletion: Element) -> bool:
    """Whether verse is deleted as spurious. A word or two within a line are a scribe's slip."""
    line = next(deletion.iterancestors("{*}l"), None)
    text, verse = text_of(deletion), text_of(line)
    if line is None or text.startswith("[") or not WORD.search(text):
        return False
    following, previous = line.getnext(), line.getprevious()
    return (
        text.count(" ") >= 2
        or (verse.endswith(text) and _has_deletion(following, str.startswith))
        or (verse.startswith(text) and _has_deletion(previous, str.endswith))
    )


def _has_deletion(line: Element | None, at_edge: Callable[[str, str], bool]) -> bool:
    deleted = [] if line is None else map(text_of, line.iter("{*}del"))
    return any(text.count(" ") >= 2 and at_edge(text_of(line), text) for text in deleted)

"""TEI as Perseus publishes it, both P4 and P5 (EpiDoc)."""

import re
from collections import defaultdict

from varro.errors import VarroError
from varro.readers.markup import Element, name_of, parse_xml, text_of
from varro.readers.parsed import ParsedText
from varro.readers.tei.citation import DIVISIONS, Citation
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
_EDITORS_DIVISIONS = {"commentary", "apparatus", "bibliography", "sigla"}
_BLOCKS = {"p", "ab", "lg", "sp", "cit", "said", "opener", "closer", "salute", "l"}
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d]-)[ \t]*\n\s*(?=[a-zα-ω])")  # at a printed line's end
_FRAGMENT = re.compile(r"\s*<(?:l|lg|p|sp)[ >]")  # some lines copied out of a file
_BETA_CODE = re.compile(r"(?=.*[aehiouw][)(]?[/\\=]|.*\b[aehiouw]{1,2}[)(])[ -~]+")
_LONGEST_MEAN_VERSE = 52  # characters


def read(text: str, form: Form | None = None) -> ParsedText:
    root = parse_xml(f"<body>{text}</body>" if _FRAGMENT.match(text) else text)
    body = root if name_of(root) == "teiCorpus" else next(root.iter("{*}text"), root)
    parsed = ParsedText(
        form=form or ("verse" if _is_verse(body) else "prose"),
        title=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}title")),
        author=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}author")) or None,
    )
    edition = _Edition(parsed, Citation(root, body, parsed.form == "verse"))
    edition.read(body)
    if not parsed.lines:
        raise VarroError("This XML holds no text in TEI's <l> or <p> elements.")
    return parsed


def _is_verse(body: Element) -> bool:
    """Whether most of the text is in ``<l>``, or in short lines that ``<lb>`` numbers."""
    length = len(text_of(body)) - sum(len(text_of(note)) for note in body.iter("{*}note"))
    in_lines = sum(len(text_of(line)) for line in body.iter("{*}l"))
    numbered_breaks = sum("n" in line.attrib for line in body.iter("{*}lb"))
    return 2 * in_lines > length or _LONGEST_MEAN_VERSE * numbered_breaks > length


def _parent(element: Element) -> str:
    return next(map(name_of, element.iterancestors()), "")


class _Edition:
    """Walks a text in reading order, and makes a row of each line or each citable section."""

    def __init__(self, parsed: ParsedText, citation: Citation) -> None:
        self.parsed, self.citation, self.by_line = parsed, citation, parsed.form == "verse"
        self.pieces: list[str] = []
        self.deletions: list[tuple[int, int]] = []  # spans of pieces
        self.additions: defaultdict[int, list[str]] = defaultdict(list)  # to rows that had ended
        self.continues = False  # a verse that the last speaker began

    def read(self, body: Element) -> None:
        self.visit(body)
        self.end_row()
        for row, texts in self.additions.items():
            self.parsed.lines[row] = " ".join([self.parsed.lines[row], *texts])

    def visit(self, element: Element) -> None:
        name = name_of(element)
        if name in _NOT_THE_AUTHORS:
            self.parsed.put_aside(_NOT_THE_AUTHORS[name], text_of(element))
        elif name in DIVISIONS:
            self.visit_division(element)
        elif name == "l" and self.by_line:
            self.visit_line(element)
        elif name in _DELETIONS:
            self.visit_deletion(element)
        elif name in ("choice", "subst") or (name == "app" and element.find("{*}lem") is None):
            self.visit_choice(element)
        elif name == "expan" and _parent(element) == "abbr":
            return
        elif name == "gap":
            self.pieces.append(f" {LACUNA_MARK} ")
        elif name in ("milestone", "seg"):
            if self.citation.is_moved_by(element):
                self.end_row()
                self.citation.pass_milestone(element)
            self.visit_content(element)
        elif name == "lb":
            self.visit_break(element)
        elif name == "foreign" and _BETA_CODE.fullmatch(text_of(element)):
            self.parsed.put_aside("Greek in Beta Code", text_of(element))
        elif name in _BLOCKS:
            self.visit_block(element)
        else:
            self.visit_content(element)

    def visit_content(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        for child in element:
            self.visit(child)
            self.pieces.append(child.tail or "")

    def visit_block(self, block: Element) -> None:
        self.pieces.append(" ")
        self.visit_content(block)
        self.pieces.append(" ")
        if name_of(block) in ("p", "ab") and not self.citation.ref():
            self.end_row()

    def visit_division(self, division: Element) -> None:
        if _EDITORS_DIVISIONS & {division.get("type"), division.get("n")}:
            self.parsed.put_aside("editor's matter", text_of(division))
            return
        self.end_row()
        with self.citation.within(division):
            self.visit_content(division)
            self.end_row()

    def visit_line(self, line: Element) -> None:
        self.end_row()
        self.citation.begin_line(line)
        self.continues = line.get("part") in ("M", "F")
        self.visit_content(line)
        self.end_row()

    def visit_break(self, element: Element) -> None:
        if element.get("break") == "no":
            self.pieces[-1:] = [piece.rstrip().removesuffix("-") for piece in self.pieces[-1:]]
            element.tail = (element.tail or "").lstrip()
        elif self.by_line and _parent(element) in ("p", "ab", "lg"):
            self.end_row()
            self.citation.begin_line(element)
        else:
            self.pieces.append(" ")

    def visit_deletion(self, deletion: Element) -> None:
        start, pieces = len(self.pieces), self.pieces
        self.visit_content(deletion)
        if self.pieces is pieces:  # no row ended inside it
            while self.deletions and self.deletions[-1][0] >= start:
                self.deletions.pop()
            self.deletions.append((start, len(pieces)))

    def visit_choice(self, choice: Element) -> None:
        readings = {name_of(child): child for child in reversed(choice)}
        preferred = (readings[name] for name in (*_PREFERRED, "add") if name in readings)
        chosen = next(preferred, choice[0] if len(choice) else choice)
        self.visit_content(chosen)
        for child in choice:
            if child is not chosen and name_of(child) not in ("expan", "orig"):
                self.parsed.put_aside("rejected reading", text_of(child))

    def end_row(self) -> None:
        text, parsed = self.row_text(), self.parsed
        is_line, has_words = self.citation.in_line, bool(WORD.search(text))
        ref = self.citation.end_row(has_words)
        is_same = parsed.refs[-1:] == [ref] and (self.continues or not is_line)
        if text and parsed.lines and (is_same or not (is_line or has_words)):
            self.additions[len(parsed.lines) - 1].append(text)
        elif has_words or (text and is_line):
            parsed.add(ref or str(len(parsed.refs) + 1), text)
        self.pieces, self.deletions, self.continues = [], [], False

    def row_text(self) -> str:
        """Deleted words are set aside, but a row deleted whole is kept, as editors print it."""
        kept = self.pieces.copy()
        for start, stop in self.deletions:
            kept[start:stop] = [""] * (stop - start)
        text = " ".join(_BROKEN_WORD.sub("", "".join(kept)).split())
        if self.deletions and not WORD.search(text):
            whole = " ".join("".join(self.pieces).split())
            return f"[{whole}]" if whole and not whole.startswith("[") else whole
        for start, stop in self.deletions:
            self.parsed.put_aside("rejected reading", "".join(self.pieces[start:stop]))
        return text

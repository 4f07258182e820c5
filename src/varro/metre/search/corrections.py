"""A user's corrections to the scanner: words with their quantities marked, and lines' scansions."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from varro.errors import VarroError
from varro.languages.latin.words import split_enclitic
from varro.metre.metres.definitions import SIGNS, Repertoire
from varro.metre.metres.statements import statements
from varro.metre.prosody.marks import BREVE, MACRON, mark
from varro.readers import normalise
from varro.text import WORD, Passage

NO_METRE = "none"
_GAP, _CELL_END = re.compile(r"[\s,;:][\s,;:']*+"), re.compile(r"[\t,;]")
_CITATION = re.compile(r"[^\t,;:]*+:|[^\t,;]*\d[a-z]?(?=[\s,;])")
_HEADINGS = {"citation", "correction", "feet", "line", "quantities", "ref", "scansion", "word"}


class Ruling(NamedTuple):
    """What a line must be: its feet, its quantities, the name of its metre, or ``NO_METRE``."""

    scansion: str
    origin: str  # the file and line that say so


@dataclass
class Corrections:
    forms: dict[str, str] = field(default_factory=dict)  # a form, to the same with marks
    words: dict[int, str] = field(default_factory=dict)  # likewise, for one word of the passage
    lines: dict[int, Ruling] = field(default_factory=dict)
    marked_lines: dict[int, Ruling] = field(default_factory=dict)  # the rows behind ``words``
    warnings: list[str] = field(default_factory=list)  # of corrections that change nothing


def read_corrections(passage: Passage, repertoire: Repertoire) -> Corrections:
    """Corrections to lines of the work that are outside the passage are passed over."""
    corrections, places = Corrections(), dict[str, list[int]]()
    if (file := passage.work.corrections) is None:
        return corrections
    for line, citation in enumerate(passage.work.refs, -passage.start):
        places.setdefault(citation, []).append(line)
    if not (rows := list(_rows_for(title := passage.work.title, file.lines))):
        corrections.warnings.append(f"{file.name} has no corrections for [{title}].")
    for number, row in rows:
        origin, (ref, body) = f"{file.name}, line {number}", _cited(row, places)
        try:
            if ref is None:
                _correct_words(corrections, passage, _without_remarks(body, passage), origin)
            elif len(lines := places.get(ref, [])) != 1:
                found = f"{len(lines)} lines numbered" if lines else "no line"
                raise ValueError(f"{title} has {found} '{ref}'")
            elif 0 <= lines[0] < len(passage):
                _correct_line(corrections, passage, lines[0], Ruling(body, origin), repertoire)
        except ValueError as error:
            raise VarroError(f"{origin}: {error}.") from None
    return corrections


def _cited(row: str, refs: Container[str]) -> tuple[str | None, str]:
    """A row's citation, if it has one, and the rest."""
    for gap in reversed(list(_GAP.finditer(row))):
        if row[: gap.start()] in refs:
            return row[: gap.start()], row[gap.end() :]
    unknown = _CITATION.match(row)
    return (unknown[0].strip(": "), "") if unknown else (None, row)


def _without_remarks(cells: str, passage: Passage) -> str:
    """The first cell, and those after it so long as they hold only words of the text."""

    def of_the_text(cell: str) -> bool:
        words = WORD.findall(re.sub("[_^]", "", cell))
        known = all(normalise(word) in passage.work.vocabulary.form_ids for word in words)
        return known and not re.search(r"\d", cell)

    first, *rest = _CELL_END.split(cells)
    return " ".join([first, *takewhile(of_the_text, rest)])


def _correct_words(corrections: Corrections, passage: Passage, row: str, origin: str) -> None:
    """Wherever they occur, with an enclitic or without."""
    for form, marked in _marked_words(row, passage).items():
        joined = [end for end in ("que", "ue", "ne") if split_enclitic(form + end) == (form, end)]
        forms = {form + end: marked + end for end in joined if form + end not in corrections.forms}
        corrections.forms |= forms | {form: marked}
        if passage.work.vocabulary.form_ids.keys().isdisjoint([form, *forms]):
            corrections.warnings.append(f"{origin}: {passage.work.title} has no word '{form}'.")


def _rows_for(title: str, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Those under the heading ``[title]``, or above every heading; not the names of columns."""
    applies = True
    for number, row in statements(lines):
        if row.startswith("[") and row.endswith("]"):
            applies = _plain(row[1:-1]) == _plain(title)
        elif applies and not _HEADINGS.issuperset(_GAP.split(row.lower())[:2]):
            yield number, row


def _plain(title: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFC", title).casefold())


def _correct_line(
    corrections: Corrections, passage: Passage, line: int, ruling: Ruling, repertoire: Repertoire
) -> None:
    cell = _CELL_END.split(ruling.scansion)[0]  # any others are remarks
    name, signs = " ".join(cell.lower().split()), re.sub(r"[\s|]", "", cell)
    if name in (NO_METRE, *repertoire.names):
        corrections.lines[line] = ruling._replace(scansion=name)
    elif re.fullmatch("[DSds]+", signs):
        corrections.lines[line] = ruling._replace(scansion=signs.upper())
    elif re.fullmatch("[-ux]+", signs := signs.translate(SIGNS)):
        corrections.lines[line] = ruling._replace(scansion=signs[:-1] + "x")
    else:
        forms, first = passage[line : line + 1].words, int(passage.line_starts[line])
        words = _without_remarks(ruling.scansion, passage)
        corrections.marked_lines[line] = ruling._replace(scansion=words)
        for form, marked in _marked_words(words, passage).items():
            if form not in forms:
                raise ValueError(f"line {passage.refs[line]} has no word '{form}'")
            corrections.words |= {first + i: marked for i, x in enumerate(forms) if x == form}


def _marked_words(text: str, passage: Passage) -> dict[str, str]:
    """Each form that has marks, with them. On a plain keyboard, a_ is ā and a^ is ă."""
    if re.search(r"\d", text):
        raise ValueError(f"'{text}' is not a correction. Write one to a line, as in 1.2: DSDSD")
    spellings = WORD.findall(text.replace("_", MACRON).replace("^", BREVE))
    words = {normalise(s): mark(normalise(s), s, passage.language) for s in spellings}
    marked = {form: marked for form, marked in words.items() if marked != form}
    if not marked:
        raise ValueError(
            f"'{text}' is not a correction. Give words with macrons or breves (Lāvīnia, La_vi_nia)"
            " or, after a citation and a colon, feet (DSSSD), quantities (-uu--), a metre or 'none'"
            ". Put # before a title or a remark"
        )
    for word in marked.values():
        if re.search(f"[^aeiouyαεηιουω\u0300-\u036f][{MACRON}{BREVE}]", word):
            raise ValueError(f"'{unicodedata.normalize('NFC', word)}' has a mark on a consonant")
    return marked

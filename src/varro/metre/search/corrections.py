"""A user's corrections to the scanner: words with their quantities marked, and lines' scansions."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from varro.errors import VarroError
from varro.metre.metres.definitions import SIGNS, Repertoire
from varro.metre.prosody.marks import BREVE, MACRON, mark
from varro.readers import normalise
from varro.text import WORD, Passage

NO_METRE = "none"


class Ruling(NamedTuple):
    """What a line must be: its feet, its quantities, the name of its metre, or ``NO_METRE``."""

    scansion: str
    origin: str  # the file and line that say so


@dataclass
class Corrections:
    forms: dict[str, str] = field(default_factory=dict)  # a form, to the same with marks
    words: dict[int, str] = field(default_factory=dict)  # likewise, for one word of the passage
    lines: dict[int, Ruling] = field(default_factory=dict)


def read_corrections(passage: Passage, repertoire: Repertoire) -> Corrections:
    """Corrections to lines of the work that are outside the passage are passed over."""
    corrections, places = Corrections(), dict[str, list[int]]()
    if (file := passage.work.corrections) is None:
        return corrections
    for line, ref in enumerate(passage.work.refs, -passage.start):
        places.setdefault(ref, []).append(line)
    for number, row in enumerate(file.lines, 1):
        origin = f"{file.name}, line {number}"
        ref, colon, body = (part.strip() for part in row.partition("#")[0].rpartition(":"))
        try:
            if not colon:
                corrections.forms.update(_marked_words(body, passage) if body else {})
            elif len(lines := places.get(ref, [])) != 1:
                found = f"{len(lines)} lines numbered" if lines else "no line"
                raise ValueError(f"{passage.work.title} has {found} '{ref}'")
            elif 0 <= lines[0] < len(passage):
                _correct_line(corrections, passage, lines[0], Ruling(body, origin), repertoire)
        except ValueError as error:
            raise VarroError(f"{origin}: {error}.") from None
    return corrections


def _correct_line(
    corrections: Corrections, passage: Passage, line: int, ruling: Ruling, repertoire: Repertoire
) -> None:
    name = " ".join(ruling.scansion.lower().split())
    signs = re.sub(r"[\s|]", "", ruling.scansion)
    if name in (NO_METRE, *repertoire.names):
        corrections.lines[line] = ruling._replace(scansion=name)
    elif re.fullmatch("[DSds]+", signs):
        corrections.lines[line] = ruling._replace(scansion=signs.upper())
    elif re.fullmatch("[-ux]+", signs := signs.translate(SIGNS)):
        corrections.lines[line] = ruling._replace(scansion=signs[:-1] + "x")
    else:
        forms, first = passage[line : line + 1].words, int(passage.line_starts[line])
        for form, marked in _marked_words(ruling.scansion, passage).items():
            if form not in forms:
                raise ValueError(f"line {passage.refs[line]} has no word '{form}'")
            corrections.words |= {first + i: marked for i, x in enumerate(forms) if x == form}


def _marked_words(text: str, passage: Passage) -> dict[str, str]:
    """Each form that has marks, with them. On a plain keyboard, a_ is ā and a^ is ă."""
    spellings = WORD.findall(text.replace("_", MACRON).replace("^", BREVE))
    words = {normalise(s): mark(normalise(s), s, passage.language) for s in spellings}
    marked = {form: marked for form, marked in words.items() if marked != form}
    if not marked:
        raise ValueError(
            f"'{text}' is not a correction. Give words with macrons or breves (Lāvīnia, La_vi_nia)"
            " or, after a citation and a colon, feet (DSSSD), quantities (-uu--), a metre or 'none'"
        )
    for word in marked.values():
        if re.search(f"[^aeiouyαεηιουω\u0300-\u036f][{MACRON}{BREVE}]", word):
            raise ValueError(f"'{unicodedata.normalize('NFC', word)}' has a mark on a consonant")
    return marked

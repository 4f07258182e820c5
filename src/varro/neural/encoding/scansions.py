"""A passage's scansion, from its file if that is Pedecerto's, and otherwise from the scanner."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from varro.document import Document
from varro.errors import VarroError
from varro.languages import LATIN
from varro.neural.encoding.syllables import ScannedWord
from varro.readers import PedecertoLine, PedecertoWord, normalise

ScannedLine = tuple[int, str, list[ScannedWord]]  # its number in the passage, its metre, its words

_METRES = {"H": "hexameter", "P": "pentameter"}
_BREAKS = {"CM": "SC", "CF": "WC", "DI": "DI"}
_AFTER = {"A": "SC", "b": "WC", "c": "DI", "T": "DI", "X": ""}  # the break, by the last place
_UNSCANNED = ("", "corrupt", "not scanned")
# What a line's places can be, allowing for hypermetric lines and for those that break off.
_FEET = "".join(f"(?:{n}A)?(?:{n}[Tb*])?(?:{n}c)?" for n in range(1, 7))
_PLACES = re.compile(f"(?=.{{2,36}}$){_FEET}(?:[67]X){{0,2}}")


def scanned_lines(text: Document) -> Iterator[ScannedLine]:
    passage = text.passage
    if text.language is not LATIN:
        raise VarroError(f"{passage.name} is Greek, and the networks read only Latin verse.")
    if passage.work.scansion:
        return _from_pedecerto(passage.work.scansion()[passage.start : passage.stop])
    return _from_scanner(text)


def _from_scanner(text: Document) -> Iterator[ScannedLine]:
    passage, scansion = text.passage, text.scansion
    words, forms, starts = scansion.words, passage.words, passage.line_starts.tolist()
    first, counts, elided = words.start.tolist(), words.syllables.tolist(), words.elided.tolist()
    shared = scansion.shared.tolist()  # a speaker's part of a verse is not a row of the picture
    prodelided = ((words.syllables == 0) & ~words.elided).tolist()
    for number, (metre, quantities) in enumerate(
        zip(scansion.metre, scansion.quantities, strict=True)
    ):
        if metre in _METRES.values() and not shared[number]:
            places, line = _places(quantities, metre), []
            for i in range(starts[number], starts[number + 1]):
                own = places[2 * first[i] : 2 * (first[i] + counts[i])]
                ending = "SY" if elided[i] else "PE" if prodelided[i] else _AFTER[own[-1]]
                line.append(ScannedWord(forms[i], own, ending))
            yield number, metre, line


@cache
def _places(quantities: str, metre: str) -> str:
    """-uu--... as 1A1b1c2A2T..."""
    feet = (
        re.findall("-uu|--|-", quantities[:-1])
        if metre == "hexameter"
        else [*re.findall("-uu|--", quantities[:-8]), "-", "-uu", "-uu"]
    )
    parts = {"-uu": "Abc", "--": "AT", "-": "A"}
    return "".join(f"{n}{part}" for n, foot in enumerate(feet, 1) for part in parts[foot]) + "6X"


def _from_pedecerto(lines: list[PedecertoLine]) -> Iterator[ScannedLine]:
    for number, line in enumerate(lines):
        if line.metre in _METRES and line.pattern not in _UNSCANNED:
            words = [_pedecerto_word(word) for word in line.words if word.sy or word.mf]
            if _PLACES.fullmatch("".join(w.places for w in words if w.form and w.ending != "PE")):
                yield number, _METRES[line.metre], [word for word in words if word.form]


@lru_cache(1 << 16)
def _pedecerto_word(word: PedecertoWord) -> ScannedWord:
    ending = word.mf if word.mf in ("SY", "PE") else _BREAKS.get(word.wb, "")
    return ScannedWord(normalise(word.text), word.sy, ending)

"""A scansion written out: as columns of text, with macrons, and as TEI."""

import re
from collections.abc import Iterator
from functools import cache, partial
from html import escape
from itertools import pairwise

import numpy as np

from varro.grammar import tag_passage
from varro.metre.final_syllables import final_quantities
from varro.metre.macrons import find_quantities, marked_lines, with_metre
from varro.metre.scansion import BREAKS, Scansion
from varro.metre.spans import with_inserted
from varro.text.ragged import row_sums

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def divided_lines(scansion: Scansion) -> list[str]:
    """Each line with a raised dot between the syllables of its words."""
    string, spans = scansion.passage.string, scansion.spans
    lines = with_inserted(string, spans.start[spans.number > 0], ord("·")).split("\n")
    return [line if metre else "" for line, metre in zip(lines, scansion.metre, strict=True)]


def stress_lines(scansion: Scansion) -> list[str]:
    """For each pronounced syllable, / if it has the word's accent and . if not."""
    signs = np.where(scansion.syllables.stressed, ord("/"), ord(".")).astype(np.uint8)
    text = signs.tobytes().decode()
    return [text[start:stop] for start, stop in pairwise(scansion.syllable_starts.tolist())]


def caesura_lines(scansion: Scansion) -> list[str]:
    """In dactyls, each break and its foot; in other metres, where the main caesura is."""
    s, breaks = scansion.syllables, scansion.breaks
    dactylic = (breaks > 0) & (breaks < BREAKS.index("word-end"))
    bit = np.where(dactylic, 1 << np.minimum(3 * s.foot + breaks, 57) + 5, 0)
    code = bit + (s.number + 1) * (scansion.main_caesura & ~dactylic)
    return list(map(_caesurae, row_sums(code, scansion.syllable_starts).tolist()))


@cache
def _caesurae(code: int) -> str:
    if code & 31:
        return f"after syllable {code & 31}"
    breaks = (divmod(bit, 3) for bit in range(57) if code >> bit + 6 & 1)
    return ", ".join(f"{BREAKS[kind + 1].split()[0]} {foot + 1}" for foot, kind in breaks)


def macronised_lines(scansion: Scansion) -> list[str]:
    """Each line, whether it scans or not, with macrons and with a dot under each guess."""
    passage = scansion.passage
    tags = partial(tag_passage, passage, quantities=lambda: final_quantities(scansion))
    return marked_lines(passage, *with_metre(find_quantities(passage, tags), scansion))


def tei(scansion: Scansion, lines: list[int]) -> str:
    """``met`` is a line's metre, and ``real`` its quantities or those of a syllable."""
    passage = scansion.passage
    author = f"<author>{escape(passage.work.author)}</author>" if passage.work.author else ""
    sources = escape(", ".join(source.name for source in passage.work.sources))
    rows = "\n".join(_tei_line(scansion, line) for line in lines)
    document = f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{escape(passage.name)}</title>{author}</titleStmt>
      <publicationStmt><p>Scanned automatically by Varro.</p></publicationStmt>
      <sourceDesc><p>{sources}</p></sourceDesc>
    </fileDesc>
    <encodingDesc>
      <metDecl type="real"><p>- is a long syllable, u a short, and x the last.</p></metDecl>
    </encodingDesc>
  </teiHeader>
  <text xml:lang="{passage.work.language.code}">
    <body>
{rows or "      <p/>"}
    </body>
  </text>
</TEI>
"""
    return _NOT_XML.sub(" ", document)


def _tei_line(scansion: Scansion, line: int) -> str:
    attributes = {"n": scansion.passage.refs[line]}
    if scansion.metre[line]:
        attributes |= {"met": scansion.metre[line], "real": scansion.quantities[line]}
        attributes["cert"] = f"{scansion.confidence[line]:.3f}"
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    return f"      <l {written}>{''.join(_tei_syllables(scansion, line))}</l>"


def _tei_syllables(scansion: Scansion, line: int) -> Iterator[str]:
    text, done = scansion.passage.lines[line], 0
    for mark in scansion.annotate(line).marks:
        kind = f'real="{mark.above}"' if mark.above else 'subtype="elided"'
        yield escape(text[done : mark.start])
        yield f'<seg type="syllable" {kind}>{escape(text[mark.start : mark.end])}</seg>'
        yield "<caesura/>" if mark.after == "‖" else ""
        done = mark.end
    yield escape(text[done:])

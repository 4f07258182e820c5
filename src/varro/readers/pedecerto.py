"""Pedecerto's XML: verse with the scansion of every word."""

from collections.abc import Iterator
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from varro.readers.markup import Element, parse_xml, text_of
from varro.readers.parsed import ParsedText
from varro.text import LACUNA_MARK


class PedecertoWord(NamedTuple):
    text: str  # with its punctuation; an editor's "***" is a word too
    sy: str  # the position of each syllable, as "1A1b"; empty where there is none
    wb: str  # the break after the word: CM, CF (strong, weak caesura), DI (diaeresis) or empty
    mf: str  # SY (elision), PE (prodelision), HI (hiatus) or empty


class PedecertoLine(NamedTuple):
    ref: str
    metre: str  # H, P or another of Pedecerto's codes
    pattern: str  # as "DDSS", or "corrupt" or "not scanned"
    words: list[PedecertoWord]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def read(text: str) -> ParsedText:
    root = parse_xml(text)
    parsed = ParsedText(form="verse", title=text_of(root.find("head/title")))
    parsed.author = text_of(root.find("head/author")) or None
    parsed.scansion = partial(scanned_lines, text)
    refs = {line: ref for ref, line in _cited_lines(root)}
    parsed.put_aside("header", text_of(root.find("head")))
    for line in root.iter("line"):
        if line in refs:
            parsed.add(refs[line], _text(line) or LACUNA_MARK)
        else:
            parsed.put_aside("heading", _text(line))
    return parsed


def scanned_lines(text: str) -> list[PedecertoLine]:
    return [
        PedecertoLine(
            ref,
            line.get("metre") or line.get("meter", ""),
            line.get("pattern", ""),
            [
                PedecertoWord(text_of(w), w.get("sy", ""), w.get("wb", ""), w.get("mf", ""))
                for w in line
            ],
        )
        for ref, line in _cited_lines(parse_xml(text))
    ]


def _text(line: Element) -> str:
    return " ".join(filter(None, map(text_of, line))) if len(line) else text_of(line)


def _is_heading(line: Element) -> bool:
    """A title or a speaker, filed as a line that has no metre and no number of its own."""
    name = line.get("name", "-")
    unmetrical = (line.get("metre") or line.get("meter", "")) in ("", "X")
    return unmetrical and (name in ("", "tit.") or "|" in name)


def _cited_lines(root: Element) -> Iterator[tuple[str, Element]]:
    for number, line in enumerate(filterfalse(_is_heading, root.iter("line")), 1):
        divisions = [division.get("title", "") for division in line.iterancestors("division")]
        levels = [*reversed(divisions), line.get("name") or str(number)]
        yield ".".join(filter(None, map(str.strip, levels))), line

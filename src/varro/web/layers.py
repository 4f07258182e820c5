"""Layers of the text: one analysis's marks for every line, stored a line of JSON each."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.metre import scan_passage
from varro.metre.macrons import find_quantities
from varro.metre.macrons.marking import DOT_BELOW, marked_lines
from varro.metre.prosody.marks import MACRON
from varro.metre.writing import macronised_lines
from varro.readers import file_rows, load
from varro.report import AnnotatedLine, AnnotatedPassage, Mark, Report, Table
from varro.report.cells import plain, records
from varro.report.stored import store_line
from varro.support.atomic import write_atomically
from varro.support.progress import track
from varro.text import WORD, Passage
from varro.web.files import encode_json, write_json
from varro.web.forms import function_of
from varro.web.messages import reworded
from varro.web.places import places_elsewhere
from varro.web.sentences import Annotate, by_sentence, recut

LAYERS = {  # and the commands whose options they take
    "text": "read",
    "rows": "read",
    "metre": "scan",
    "macrons": "read",
    "rhythm": "rhythm",
    "grammar": "tag",
    "surprise": "surprise",
    "evidence": "attribute",
    "echoes": "echoes",
}
MACRONS_FILE = "macrons.txt"
_OWN_OPTIONS = ("candidates", "reference", "sources")
_SHADING, _FAINTEST = ("surprise", "evidence"), 0.05
_LETTER = re.compile(r"(?s).[\u0300-\u036f]*")


class _Layer(NamedTuple):
    annotate: Annotate
    facts: Sequence[Mapping[str, Any]] = ()  # for each line's note
    summary: Mapping[str, Any] = {}
    warnings: Sequence[str] = ()


def make_layer(name: str, text: str, options: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Writes ``layer.json``, which describes the layer, and any marks as ``lines.jsonl``."""
    own = {key: options.pop(key) for key in _OWN_OPTIONS if key in options}
    passage = load(text, **options)
    if name == "text":
        about = _text(passage)
    elif name == "rows":
        about = {"rows": [row[:4] for row in file_rows(passage.work)]}
    else:
        lines = by_sentence(passage)[0]
        makers: dict[str, Callable[..., _Layer]] = {
            "macrons": partial(_macrons, passage, folder),
            "surprise": partial(_surprise, passage),
            "echoes": _echoes,
        }
        layer = makers.get(name, partial(_of_command, LAYERS[name]))(lines, **own)
        write_atomically(folder / "lines.jsonl", _stored(name, layer, lines))
        about = {"summary": plain(layer.summary), "warnings": list(map(reworded, layer.warnings))}
    write_json(folder / "layer.json", about)
    return {"title": passage.name}


def _text(passage: Passage) -> dict[str, Any]:
    report, (lines, sources) = function_of("read")(passage), by_sentence(passage)
    return {
        "name": passage.name,
        "author": passage.work.author,
        "language": passage.language,
        "form": passage.form,
        "headline": report.headline,
        "warnings": list(map(reworded, report.warnings)),
        "refs": lines.refs,
        "lines": lines.lines,
        "sources": sources.tolist(),
    }


def _of_command(command: str, lines: Passage, **options: Any) -> _Layer:
    return _of_report(function_of(command)(lines, **options), lines)


def _surprise(passage: Passage, lines: Passage, **options: Any) -> _Layer:
    """Unlike the command, this scores a short text too."""
    from varro.surprisal import strangest

    return _of_report(strangest(passage, every_line=True, **options), lines)


def _of_report(report: Report, lines: Passage) -> _Layer:
    """Its first annotated passage, and its table of lines."""
    if not (blocks := report.select(AnnotatedPassage)):
        raise VarroError(report.headline)
    marked, annotate = blocks[0].passage, blocks[0].annotate
    tables = [table for table in report.select(Table) if table.name in ("lines", "surprise")]
    columns = tables[0].columns if tables else {}
    facts = records({name: c for name, c in columns.items() if name not in ("ref", "text")})
    if marked.lines != lines.lines:
        annotate, sources = recut(marked, annotate, lines)
        facts = [facts[source] for source in sources] if facts else []
    return _Layer(annotate, facts, report.summary, report.warnings)


def _macrons(passage: Passage, folder: Path, lines: Passage) -> _Layer:
    """A long vowel has the weight 1, and a short one is marked only if it is a guess."""
    if passage.form == "verse":
        marked = macronised_lines(scan_passage(passage))
    else:
        quantities = find_quantities(passage)
        marked = marked_lines(passage, quantities.long, quantities.guessed)
    write_atomically(folder / MACRONS_FILE, "".join(f"{line}\n" for line in marked).encode())
    letters = (letter for line in marked for letter in _LETTER.findall(line) if letter.strip())

    def marks(line: str) -> Iterator[Mark]:
        for old in (found for found in _LETTER.finditer(line) if found[0].strip()):
            if (new := next(letters)) != old[0]:
                long = MACRON in unicodedata.normalize("NFD", new)
                yield Mark(
                    *old.span(), weight=1 if long else -1, tip="a guess" if DOT_BELOW in new else ""
                )

    return _Layer([AnnotatedLine(list(marks(line))) for line in lines.lines].__getitem__)


def _echoes(lines: Passage, **options: Any) -> _Layer:
    """The words of strong echoes are marked. A line's note has its weaker ones too."""
    report = function_of("echoes")(lines, **options)
    columns = report.select(Table)[0].columns
    shown = {name: columns[name] for name in ("score", "strong", "why")}
    facts: list[dict[str, list[Any]]] = [{"echoes": []} for _ in lines.lines]
    spans: list[set[tuple[int, int]]] = [set() for _ in lines.lines]
    rows = columns["line"], columns["spans"], records(shown), plain(places_elsewhere(columns))
    for line, words, echo, place in zip(*rows, strict=True):
        facts[line - lines.start]["echoes"].append(echo | place)
        for other, start, end in words if echo["strong"] else ():
            spans[other - lines.start].add((int(start), int(end)))

    def annotate(line: int) -> AnnotatedLine:
        # Where a word is shared both with its enclitic and without, the longer span is kept.
        longest = (max(same) for _, same in groupby(sorted(spans[line]), itemgetter(0)))
        return AnnotatedLine([Mark(*span) for span in longest])

    return _Layer(annotate, facts, report.summary, report.warnings)


def _stored(name: str, layer: _Layer, passage: Passage) -> Iterator[bytes]:
    for line in track(range(len(passage)), "Marking the text"):
        marks, aside, weight = layer.annotate(line)
        if name == "evidence":
            marks, aside = _by_word(passage.lines[line], marks), ""
        marks = sorted(m for m in marks if abs(m.weight) >= _FAINTEST or name not in _SHADING)
        facts = layer.facts[line] if layer.facts else {}
        yield encode_json([store_line(AnnotatedLine(marks, aside, weight)), facts]) + b"\n"


def _by_word(text: str, marks: Sequence[Mark]) -> list[Mark]:
    """The evidence alone, without the scansion that a report sets with it."""
    words = [word.span() for word in WORD.finditer(text)]
    weights = {bisect_right(words, mark.start, key=itemgetter(1)): mark.weight for mark in marks}
    return [Mark(*words[word], weight=weight) for word, weight in weights.items()]

"""Parallels that commentators have noticed, on which `varro echoes` is tuned and tested.

Valerius's are divided by tens of lines: 1-9, 20-29... for tuning, and the rest for reporting.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from training.data import collection
from training.works import works
from varro.intertext.echoing.comparison import Comparison
from varro.intertext.index.cache import index_of
from varro.intertext.index.segment import Segment
from varro.intertext.index.texts import passage_text
from varro.languages import normalise
from varro.text import WORD, Passage

VALERIUS, LUCAN, AENEID = "valerius-flaccus/argonautica", "lucan/civil-war", "vergil/aeneid"
POEMS = {
    "Aeneid": AENEID,
    "Metamorphoses": "ovid/metamorphoses",
    "Bellum Civile": LUCAN,
    "Thebaid": "statius/thebaid",
}


class Parallel(NamedTuple):
    text: str  # of which it is in book 1
    refs: list[str]
    source: str
    source_refs: list[str]
    grade: int = 5
    noted: bool = True  # by a commentator


@cache
def poem(id: str) -> Passage:
    """In Tesserae's edition, which both lists cite."""
    (work,) = (work for work in works("latin") if work.id == id)
    edition = next(each for each in work.entry.editions if each.collection == "tesserae-latin")
    return replace(work, edition=edition).load()


def valerius(tuning: bool) -> Iterator[Parallel]:
    for row in _rows("valerius-flaccus.csv", ","):
        ours, theirs = (
            range(int(row[f"{side}: Line Start"]), int(row[f"{side}: Line End"]) + 1)
            for side in ("VF", "Intertext")
        )
        if (ours.start // 10 % 2 == 0) == tuning:
            cited = [f"{row['Intertext: Book']}.{line}" for line in theirs]
            source = POEMS[row["Intertext: Work"]]
            yield Parallel(VALERIUS, [f"1.{line}" for line in ours], source, cited)


def lucan() -> Iterator[Parallel]:
    for row in _rows("lucan-1.tsv", "\t"):
        ours = _lines(poem(LUCAN), "1", row["BC_LINE"], row["BC_TEXT"])
        theirs = _lines(poem(AENEID), row["AEN_BOOK"], row["AEN_LINE"], row["AEN_TEXT"])
        yield Parallel(LUCAN, ours, AENEID, theirs, int(row["TYPE"]), bool(row["AUTH"]))


def _rows(name: str, delimiter: str) -> list[dict[str, str]]:
    with (collection("known-answers-more") / "echoes" / name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def _lines(passage: Passage, book: str, line: str, quoted: str) -> list[str]:
    """The lines that a quotation covers. The list gives the first, and has lost its final zeros."""
    words, numbers = [normalise(word) for word in WORD.findall(quoted)], _numbers(passage)
    best, cited = 0, [f"{book}.{line}"]
    for ref in filter(numbers.__contains__, (f"{book}.{line}{'0' * n}" for n in range(3))):
        starts, first = passage.line_starts, numbers[ref]
        stop = max(starts.searchsorted(starts[first] + len(words) + 2), first + 1)
        if (shared := len({*passage[first:stop].words} & {*words})) > best:
            best, cited = shared, list(passage.refs[first:stop])
    return cited


@cache
def _numbers(passage: Passage) -> dict[str, int]:
    return {ref: number for number, ref in enumerate(passage.refs)}


@cache
def comparison(text: str, source: str) -> Comparison:
    """Of the first book of one poem with the whole of another."""
    return Comparison(poem(text).select("1"), index_of([passage_text(poem(source))], True))


def units(segment: Segment) -> defaultdict[str, list[int]]:
    """Those that each citation names."""
    cited = defaultdict(list)
    for unit, ref in enumerate(segment.refs.take(segment.line_of(segment.unit_starts[:-1]))):
        cited[ref].append(unit)
    return cited

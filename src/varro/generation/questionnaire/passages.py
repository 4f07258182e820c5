"""The passages of a survey, made to look alike: one length, one spelling, one set of marks."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import STOPS, plain_line
from varro.generation.corpus import require_latin
from varro.languages.latin.sentences import sentence_ends
from varro.metre import scan_passage
from varro.readers.files import decode, read_bytes
from varro.text import GREEK_LETTER, LACUNA, Passage

GENUINE = "genuine"


class Item(NamedTuple):
    author: str
    source: str  # GENUINE, or the back end
    reference: str  # a citation, or what repeats the generation
    text: str


class Length(NamedTuple):
    lines: int  # of verse
    words: int  # of prose

    def cut(self, lines: Sequence[str], verse: bool) -> str | None:
        """The start of a text, in the plain alphabet, if the text is long enough."""
        plain = [line for line in map(plain_line, lines) if line]
        parts, wanted = (plain, self.lines) if verse else (" ".join(plain).split(), self.words)
        if len(parts) < wanted:
            return None
        return ("\n" if verse else " ").join(parts[:wanted]).rstrip(f"{STOPS},;:")


def read_json(file: str | os.PathLike[str]) -> Any:
    try:
        return json.loads(decode(read_bytes(Path(file).expanduser())))
    except VarroError as error:
        raise VarroError(f"{file}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise VarroError(f"{file} is damaged, or is not a JSON file.") from error


def generated_item(result: Any, name: str, length: Length) -> Item:
    """From what `varro generate` gives as JSON."""
    try:
        summary = result["summary"]
        author, backend = str(summary["author"]), str(summary["backend"])
        lines = [row["text"] for row in result["tables"]["lines"]]
        text = length.cut(lines, summary["form"] != "prose")
        reference = f"{name}, seed {summary['seed']}"
    except (KeyError, TypeError) as error:
        raise VarroError(f"{name} is not a result of `varro generate -o FILE.json`.") from error
    if text is None:
        raise VarroError(
            f"{name} is too short: the survey shows {length.lines} lines of verse or "
            f"{length.words} words of prose. Generate more, or lower --lines or --words."
        )
    return Item(author, backend, reference, text)


def controls(
    author: str,
    passages: Sequence[Passage],
    count: int,
    length: Length,
    random: np.random.Generator,
) -> list[tuple[Item, Passage]]:
    """Genuine passages that begin a sentence and do not overlap, each with its whole text."""
    openings = [(p, *start) for p in map(require_latin, passages) for start in _openings(p)]
    taken: defaultdict[Passage, set[int]] = defaultdict(set)
    found = []
    for index in random.permutation(len(openings)):
        passage, line, offset = openings[index]
        text, span = _excerpt(passage, line, offset, length)
        if text and taken[passage].isdisjoint(span):
            taken[passage].update(span)
            reference = f"{passage.work.title} {passage.refs[line]}"
            found.append((Item(author, GENUINE, reference, text), passage))
        if len(found) == count:
            return found
    raise VarroError(
        f"The texts by {author} are too short for {count} separate passages. "
        "Give more, or lower --samples."
    )


def _excerpt(passage: Passage, line: int, offset: int, length: Length) -> tuple[str | None, range]:
    """The text from a place on, unless Greek or a lacuna would give it away; and its lines."""
    verse = passage.form == "verse"
    following = [passage.lines[line][offset:], *passage.lines[line + 1 : line + sum(length)]]
    sizes = accumulate(1 if verse else len(plain_line(each).split()) for each in following)
    used = 1 + sum(size < (length.lines if verse else length.words) for size in sizes)
    text = length.cut(following[:used], verse)
    original = " ".join(following)[: len(text or "") * 5 // 4]
    flawed = GREEK_LETTER.search(original) or LACUNA.search(original)
    return None if flawed else text, range(line, line + used)


def _openings(passage: Passage) -> Iterator[tuple[int, int]]:
    """The line and character at which each sentence begins; in verse, only with a line."""
    metres = scan_passage(passage).metre if passage.form == "verse" else ()
    for number, line in enumerate(passage.lines):
        if metres and metres[number] == "pentameter":
            continue
        if number == 0 or passage.lines[number - 1].rstrip("\"'”’ ").endswith(tuple(STOPS)):
            yield number, 0
        if passage.form == "prose":
            yield from ((number, end) for end in sentence_ends(line) if line[end:].strip())

"""Tesserae's format: a citation in angle brackets, then a line or a section."""

import re
from collections import Counter
from itertools import takewhile
from operator import itemgetter

from varro.errors import VarroError
from varro.readers.characters import single_spaced
from varro.readers.parsed import ParsedText
from varro.readers.plain.wrapping import LONGEST_VERSE, mend_broken_words

# A number or a full stop tells a tag from an editor's <supplement>.
TAGGED_LINE = re.compile(r"[ \t]*<+([^<>\d.]{0,80}+(?:\d|\.[ .]*+\w)[^<>]{0,80}+)>(.*)")
_TAG_WITHOUT_BRACKET = re.compile(r"([^<>\d]{1,40}\d[\w.]{0,80})>(.*)")
_NAME_BEFORE_NUMBER = re.compile(r"[A-Z][^\W\d]+\.+(?=\d)")  # "Vulgate Job.1.1"


def read(text: str) -> ParsedText:
    parsed = ParsedText()
    tags: list[str] = []
    lines: list[str] = []
    continuations: dict[int, list[str]] = {}
    for row in text.split("\n"):
        if tagged := TAGGED_LINE.match(row) or _TAG_WITHOUT_BRACKET.match(row):
            tags.append(tagged[1])
            lines.append(tagged[2].strip())
        elif row := row.strip():
            if lines and not _stands_alone(row, continuations.get(len(lines) - 1, lines)[-1]):
                continuations.setdefault(len(lines) - 1, []).append(row)
            else:
                parsed.put_aside("heading", row, len(lines))
    if not lines:
        raise VarroError("No line begins with a citation such as <verg. aen. 1.1>, as in .tess.")
    for i, rows in continuations.items():
        lines[i] = " ".join([lines[i], *rows]).lstrip()
    refs, parsed.places = _citations(tags), [i for i, line in enumerate(lines) if line]
    parsed.refs = [refs[i] for i in parsed.places]
    spaced = map(single_spaced, filter(None, lines))
    parsed.lines = [mend_broken_words(s) if len(s) > LONGEST_VERSE else s for s in spaced]
    return parsed


def _stands_alone(row: str, previous: str) -> bool:
    return previous.endswith((".", "?", "!")) and len(row) < 60 and row[-1] not in ".,;:?!\"'”’"


def _citations(tags: list[str]) -> list[str]:
    """The tags without the name of the work, which is what they have in common."""
    parts = [tag.rstrip(". ").rpartition(" ") for tag in tags]
    heads = Counter(map(itemgetter(0), parts))
    usual = [head.split() for head, count in heads.items() if 20 * count >= len(tags)]
    shared = takewhile(
        lambda words: len(set(words)) == 1, zip(*usual or map(str.split, heads), strict=False)
    )
    name = [words[0] for words in shared]
    prefixes = {head: _beyond(head, name) for head in heads}
    refs = [prefixes[head] + last for head, _, last in parts]
    if (glued := _NAME_BEFORE_NUMBER.match(refs[0])) and all(r.startswith(glued[0]) for r in refs):
        return [ref[glued.end() :] for ref in refs]
    return refs


def _beyond(head: str, name: list[str]) -> str:
    """What is left of ``juv. 6.O`` without ``juv.``, ready for a line's number to follow."""
    words = head.split()
    rest = words[len(name) :] if words[: len(name)] == name else words
    return "".join(word if word.endswith(".") else f"{word} " for word in rest)

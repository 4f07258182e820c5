"""CoNLL-U and CoNLL-U Plus: one word a row, with its annotation."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.parsed import ParsedText
from varro.text import WORD

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_LASLA_CITATION = re.compile(r"CitationHierarchy=([^|]+)")
_LEVEL_NAME = re.compile(r"[^_,]+_")


class Token(NamedTuple):
    """A row, as the file spells it. A column that the file lacks is ``_``."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str


class Sentence(NamedTuple):
    id: str  # its sent_id, or its number in the file
    comments: list[str]  # whole lines, with their "#"
    words: list[Token]  # the rows numbered 1, 2, 3...
    multiwords: list[Token]  # the rows such as "2-3 siluarumque"

    def written(self) -> Iterator[tuple[str, Token]]:
        """The words as the text prints them, each with a following space and its first row."""
        joined = {part: token for token in self.multiwords for part in token.id.split("-")}
        last = -1
        for word in self.words:
            if int(word.id) > last:
                token = joined.get(word.id, word)
                last = int(token.id.rpartition("-")[2]) if token is not word else -1
                yield token.form + ("" if "SpaceAfter=No" in token.misc else " "), word


def sentences(text: str) -> Iterator[Sentence]:
    order = _column_order(text)
    count, comments, words, multiwords = 0, [], [], []
    for number, row in enumerate(f"{text}\n".split("\n"), 1):
        if row.startswith("#"):
            comments.append(row)
        elif row.strip():
            cells = row.split("\t")
            token = Token(*cells) if len(cells) == 10 and not order else _token(row, order, number)
            if token.id.isdecimal() and len(token.id) < 9:
                words.append(token)
            elif re.fullmatch(r"\d{1,8}-\d{1,8}", token.id):
                multiwords.append(token)
            elif not re.fullmatch(r"\d+\.\d+", token.id):  # an empty node
                raise _malformed(row, number)
        elif words:
            count += 1
            yield Sentence(_name(comments) or str(count), comments, words, multiwords)
            comments, words, multiwords = [], [], []


def _column_order(text: str) -> list[int] | None:
    """Where CoNLL-U Plus keeps each of the ten columns; -1 for one that it lacks."""
    declared = re.match(r"\s*#\s*global\.columns\s*=(.*)", text)
    names = declared[1].split() if declared else []
    return [names.index(name) if name in names else -1 for name in _COLUMNS] if names else None


def _token(row: str, order: list[int] | None, number: int) -> Token:
    cells = row.strip().split("\t") if "\t" in row else row.split()
    if len(cells) < 2:
        raise _malformed(row, number)
    return Token(*(cells[i].strip() if 0 <= i < len(cells) else "_" for i in order or range(10)))


def _malformed(row: str, number: int) -> VarroError:
    return VarroError(
        f"Line {number} is not CoNLL-U, whose rows hold a word's number, a tab and the word: "
        f"{row[:40]!r}."
    )


def _name(comments: list[str]) -> str:
    named = (re.match(r"#\s*sent_id\s*=(.*)", comment) for comment in comments)
    return next((name[1].strip() for name in named if name), "")


def read(text: str) -> ParsedText:
    """A row a sentence, or a row a verse or section where LASLA's citations are given."""
    cited, lengths = [], []
    for sentence in sentences(text):
        words = [(_citation(row) or sentence.id, spelling) for spelling, row in sentence.written()]
        cited += [*words, (words[-1][0], "" if words[-1][1].endswith(" ") else " ")]
        lengths.append(len(WORD.findall("".join(spelling for _, spelling in words))))
    parsed = ParsedText(
        form="verse" if 2 * text.count("Versus_") > len(cited) else "prose",
        sentence_lengths=lengths,
    )
    parsed.treebank = partial(sentences, text)
    for ref, line in groupby(cited, itemgetter(0)):
        parsed.add(ref, "".join(spelling for _, spelling in line).strip())
    return parsed


def _citation(word: Token) -> str:
    found = _LASLA_CITATION.search(word.misc)
    return _LEVEL_NAME.sub("", found[1]).replace(",", ".").strip() if found else ""

"""The 26 Latin features of Chaudhuri, Dasgupta, Dexter and Iyer (2019), as published.

They are defined on their authors' tokens and sentences, not on Varro's, and depend on spelling.
"""

import re
import unicodedata
from functools import cached_property

import numpy as np

from varro.document import Document
from varro.features.measures import (
    Hits,
    Measure,
    Measures,
    Tokens,
    followed_by,
    holding,
    mean_weight,
    next_stop,
    places_of,
    split,
)
from varro.features.published import latin_lists as lists
from varro.support.arrays import Flags, Ints

_WORD = re.compile(r"([A-Za-z0-9]+)")
_PIECE = re.compile(r"(\S+)")
_STRIPPED = re.compile(r'[“”";:&,./?\\-]')
_NUMERAL = re.compile(r"(XC|XL|L?X{0,4})(IX|IV|V?I{0,4})|D?C{0,4}|CD|CM|M{1,4}")
_NOT_A_LETTER = re.compile(r"[^A-Za-z]")
# The published corpus has no macrons or ligatures, and its rules would cut a word at each.
_MARKED = re.compile("[æœÆŒāēīōūȳĀĒĪŌŪȲăĕĭŏŭĂĔĬŎŬ\u0304\u0306]")
_LIGATURES = {"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe"}


def original(text: Document) -> Measures:
    return Published(text).measures()


class Published:
    """A text as the published rules see it: runs of ASCII letters, and pieces between spaces."""

    def __init__(self, text: Document) -> None:
        self.string = text.passage.string
        plain, origin = _without_marks(self.string)
        spellings, spans = split(_WORD, plain)
        self.words = Tokens.of(spellings, origin[spans], str.lower)
        self.lengths = spans[:, 1] - spans[:, 0]
        self.characters = Hits(self.words.starts, self.words.ends, self.lengths)
        spellings, spans = split(_PIECE, plain)
        self.pieces = Tokens.of(spellings, origin[spans])
        self.lowered = Tokens([*map(str.lower, self.pieces.forms)], self.pieces.ids, origin[spans])

    def measures(self) -> Measures:
        words, pieces = self.words, self.lowered
        consonant = followed_by(pieces.matching("^[bcdfgj-np-tv-z]"))
        gerunds = words.ending(lists.GERUND_ENDINGS) & ~words.among(["nondum"])
        no_ablative = followed_by(~words.ending(lists.ABLATIVE_ENDINGS))
        vocative = followed_by(words.ending(lists.VOCATIVE_ENDINGS))
        share, length = self.relative_clauses(words.among(lists.RELATIVES))
        return {
            **{name: self.listed(forms) for name, forms in lists.PRONOUNS.items()},
            **{name: self.rate(compound(words, name)) for name in lists.COMPOUNDS},
            **{name: self.listed(forms) for name, forms in lists.PARTICLES.items()},
            "interrogative_sentences": self.rate(pieces.hits(pieces.matching(r"\?"))),
            "superlatives": self.rate(pieces.hits(pieces.matching("issim"))),
            "atque_consonant": self.rate(pieces.hits(pieces.among(["atque"]) & consonant, 2)),
            "relative_clauses": share,
            "mean_length_relative_clauses": length,
            "gerunds_and_gerundives": self.rate(words.hits(gerunds)),
            "cum": self.rate(words.hits(words.among(["cum"]) & no_ablative)),
            "conjunctions": self.rate(pieces.hits(pieces.such_that(_is_conjunction))),
            "vocatives": self.rate(words.hits(words.among(["o"]) & vocative, 2)),
            "mean_sentence_length": mean_weight(self.sentences)._replace(undefined=0),
        }

    def rate(self, hits: Hits) -> Measure:
        return Measure(hits, self.characters, undefined=0)

    def listed(self, forms: list[str]) -> Measure:
        return self.rate(self.words.hits(self.words.among(forms)))

    @cached_property
    def sentences(self) -> Hits:
        pieces = self.pieces
        last = np.union1d(np.flatnonzero(pieces.such_that(_ends_sentence)), [len(pieces) - 1])
        return self._measured(pieces.starts[np.append(0, last[:-1] + 1)], pieces.ends[last])

    def relative_clauses(self, relatives: Flags) -> tuple[Measure, Measure]:
        """Given the words that are relatives: the share of sentences with one, and their length."""
        eligible = self.sentences.where(holding(self.sentences, places_of(".!", self.string)))
        starts = self.words.starts[relatives]
        opened = np.searchsorted(eligible.starts, starts, "right")
        starts = starts[opened > np.searchsorted(eligible.ends, starts, "right")]
        ends = next_stop(starts, starts, places_of(",:.!", self.string), eligible.ends)
        return (
            Measure(eligible.where(holding(eligible, starts)).each(), eligible.each(), undefined=0),
            mean_weight(self._measured(starts, ends))._replace(undefined=0),
        )

    def _measured(self, starts: Ints, ends: Ints) -> Hits:
        before = np.append(0, self.lengths.cumsum())
        first, stop = np.searchsorted(self.words.starts, [starts, ends])
        return Hits(starts, ends, before[stop] - before[first])


def compound(words: Tokens, name: str) -> Hits:
    """A conjunction such as priusquam, as one word or as two with nothing between them."""
    first, second = lists.COMPOUNDS[name]
    adjacent = np.append(words.starts[1:] - words.ends[:-1] <= 1, False)[: len(words)]
    apart = words.among([first]) & followed_by(words.among([second])) & adjacent
    return words.hits(words.among([name])).join(words.hits(apart, 2))


def _without_marks(string: str) -> tuple[str, Ints]:
    """The text without macrons, and where in ``string`` each of its characters stood."""
    lengths = np.ones(len(string) + 1, int)

    def plain(marked: re.Match[str]) -> str:
        letters = _LIGATURES.get(marked[0]) or unicodedata.normalize("NFD", marked[0])[:-1]
        lengths[marked.start()] = len(letters)
        return letters

    return _MARKED.sub(plain, string), np.repeat(np.arange(len(lengths)), lengths)


def _is_conjunction(piece: str) -> bool:
    word = piece if piece.isalpha() else _STRIPPED.sub("", piece)
    return word.endswith("que") or word in lists.CONJUNCTIONS


def _ends_sentence(piece: str) -> bool:
    if not piece.endswith((".", '."')):
        return piece[-1] in "?!"
    stem = piece.removesuffix('"')[:-1]
    letters = _NOT_A_LETTER.sub("", stem)
    initial = len(stem) == 1 and not stem.isdigit()
    abbreviated = letters and (letters in lists.ABBREVIATIONS or _NUMERAL.fullmatch(letters))
    return not (initial or abbreviated)

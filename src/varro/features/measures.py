"""A feature is what was found in a text, over what it was looked for in.

Both are stretches of the text, so one definition gives the figure for the whole, the figure for
any sample, and the list of what was counted.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import methodcaller
from typing import NamedTuple

import numpy as np

from varro.document import Document
from varro.grammar import Tagging
from varro.support.arrays import Array, Flags, Floats, Ints
from varro.text import Passage

Selection = slice | Ints  # some of a text's words
WHOLE = slice(None)


def tagging_of(text: Document) -> Tagging:
    """A CoNLL-U file's own annotation, or else the tagger's."""
    return text.own_tags or text.tags


def morphology_of(text: Document) -> Tagging:
    """As ``tagging_of``, unless the file gives only parts of speech."""
    tagging = tagging_of(text)
    inflected = tagging.has("Case=Nom", "Case=Acc", "Case=Abl", "Number=Sing").any()
    return tagging if inflected else text.tags


class Hits(NamedTuple):
    """Stretches of a passage's ``string``, each with what it counts for."""

    starts: Ints
    ends: Ints
    weights: Array

    def where(self, mask: Flags) -> "Hits":
        return Hits(self.starts[mask], self.ends[mask], self.weights[mask])

    def each(self, weight: float = 1) -> "Hits":
        return self._replace(weights=np.full(len(self.starts), weight))

    def join(self, other: "Hits") -> "Hits":
        return Hits(*map(np.append, self, other))

    def sums(self, passage: Passage, samples: Sequence[Selection]) -> Floats:
        """The weight in each sample of one text. A stretch belongs to its first word."""
        if isinstance(samples[0], slice) and samples[0] == WHOLE:
            return np.array([self.weights.sum()], float)
        word_ends = passage.spans[:, 1]
        words = np.searchsorted(word_ends, self.starts, "right").clip(max=len(word_ends) - 1)
        by_word = np.bincount(words, self.weights, len(word_ends))
        return np.array([by_word[sample].sum() for sample in samples])


class Measure(NamedTuple):
    found: Hits
    among: Hits
    variance: bool = False  # of the weights found, rather than their mean
    undefined: float = np.nan  # the value where there was nothing to look among

    def values(self, passage: Passage, samples: Sequence[Selection]) -> Floats:
        base = self.among.sums(passage, samples)
        with np.errstate(invalid="ignore", divide="ignore"):
            values = self.found.sums(passage, samples) / base
            if self.variance:
                squares = self.found._replace(weights=self.found.weights**2)
                values = (squares.sums(passage, samples) / base - values**2).clip(0)
        return np.where(base > 0, values, self.undefined)


Measures = dict[str, Measure]

_UNBROKEN = 200  # words, which no editor leaves without a mark


def as_punctuated(measures: Measures, passage: Passage) -> Measures:
    """Without a value for features that rest on punctuation which the text does not have."""
    words, lacking = len(passage.word_ids), set()
    if words > _UNBROKEN and not re.search("[,;:?!·\u037e\u0387]", passage.string):
        lacking = {"interrogative_sentences", "mean_length_relative_clauses"}
    if words > _UNBROKEN * len(measures["mean_sentence_length"].found.starts):
        lacking = {name for name in measures if "sentence" in name or "clause" in name}
    return measures | {
        name: measures[name]._replace(among=measures[name].among.each(0)) for name in lacking
    }


def mean_weight(hits: Hits) -> Measure:
    return Measure(hits, hits.each())


class Tokens:
    """A text's tokens and where they stand. A question is put once to each distinct form."""

    def __init__(self, forms: Sequence[str], ids: Array, spans: Ints) -> None:
        self.forms, self.ids = forms, ids
        self.starts, self.ends = spans.reshape(-1, 2).T

    @classmethod
    def of(
        cls, spellings: Sequence[str], spans: Ints, spell: Callable[[str], str] = str
    ) -> "Tokens":
        distinct = {spelling: i for i, spelling in enumerate(dict.fromkeys(spellings))}
        ids = np.fromiter(map(distinct.__getitem__, spellings), np.int32, len(spellings))
        return cls(list(map(spell, distinct)), ids, spans)

    def __len__(self) -> int:
        return len(self.ids)

    def among(self, words: Iterable[str]) -> Flags:
        return self.such_that(frozenset(words).__contains__)

    def such_that(self, test: Callable[[str], object]) -> Flags:
        return np.fromiter(map(test, self.forms), bool, len(self.forms))[self.ids]

    def ending(self, endings: Iterable[str]) -> Flags:
        return self.such_that(methodcaller("endswith", tuple(endings)))

    def matching(self, pattern: str) -> Flags:
        return self.such_that(re.compile(pattern).search)

    def hits(self, mask: Flags, length: int = 1) -> Hits:
        """The phrases of ``length`` tokens that begin where ``mask`` holds."""
        first = np.flatnonzero(mask)
        return Hits(self.starts[first], self.ends[first + length - 1], np.ones(len(first), int))

    def stretches(self, first: Ints, stop: Ints, sizes: Array) -> Hits:
        """The tokens ``first:stop``, weighing the sum of their ``sizes``."""
        before = np.append(0, np.cumsum(sizes))
        return Hits(self.starts[first], self.ends[stop - 1], before[stop] - before[first])


def followed_by(mask: Flags) -> Flags:
    return np.append(mask[1:], False)[: len(mask)]


def preceded_by(mask: Flags) -> Flags:
    return np.append(False, mask)[:-1]


def holding(stretches: Hits, places: Ints) -> Flags:
    """Which stretches hold at least one of the sorted ``places``."""
    return np.searchsorted(places, stretches.starts) < np.searchsorted(places, stretches.ends)


def next_stop(first: Ints, *stops: Ints) -> Ints:
    """For each place, the nearest of ``stops`` after it. There must be one."""
    merged = np.sort(np.concatenate(stops))
    return merged[np.searchsorted(merged, first, "right")]


def places_of(marks: str, text: str) -> Ints:
    found = re.finditer(f"[{re.escape(marks)}]", text)
    return np.fromiter(map(re.Match.start, found), np.int64)


def split(token: re.Pattern[str], text: str) -> tuple[list[str], Ints]:
    """The matches of a pattern that is one group, and their spans."""
    pieces = token.split(text)
    edges = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    return pieces[1::2], edges[:-1].reshape(-1, 2)

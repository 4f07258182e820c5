"""Counts a document's features in any groups of its words: lines, windows or the whole."""

from collections.abc import Mapping, Sequence
from itertools import chain, count, pairwise, repeat
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from varro.document import Document
from varro.features.labels import NONE, Labels
from varro.features.observation import metre, sound
from varro.features.traits import FEET, LINE, SOUNDS, TRAITS, sound_runs
from varro.metre import line_features
from varro.support.arrays import Array, Flags, Ints

_PIECE = 300_000  # words


class Occurrences(NamedTuple):
    """One trait in a text. Each word has a label or none, and a label stands for some features."""

    features: Sequence[str]
    labels: Ints  # for each word
    matrix: csr_array  # labels x features
    of_lines: bool = False  # the label is the line's, and its words share it equally

    def over(self, features: Sequence[str]) -> "Occurrences":
        """The same in another's columns, less the features that it lacks."""
        matrix = self.matrix @ columns_in(self.features, features)
        return self._replace(features=features, matrix=matrix)


def find(text: Document, trait: str) -> Occurrences:
    if trait == SOUNDS:
        return _sounds(sound(text))
    if trait == LINE:
        return _lines(text)
    if trait == FEET:
        feet = Labels.of(text.scansion.feet)[text.passage.line_of_word]
        return _plain(metre(text).then(feet, 0))._replace(of_lines=True)
    return _plain(TRAITS[text.passage.language, text.passage.form][trait].labels(text))


class Tally:
    """Words that are not ``kept`` have no features and no size."""

    def __init__(self, text: Document, kept: Flags) -> None:
        self.text, self.kept = text, kept
        self.models = text.models  # behind what has been found
        self.size = kept.astype(np.float32)  # of each word, in lines of verse or words of prose
        if text.passage.form == "verse":
            self.size /= np.diff(text.passage.line_starts)[text.passage.line_of_word]

    def find_all(self, features: Mapping[str, Sequence[str]]) -> dict[str, Occurrences]:
        """Some traits, in given columns. A long text is annotated in pieces, to save memory."""
        passage, parts = self.text.passage, []
        cuts = np.searchsorted(passage.line_starts, range(_PIECE, len(self.kept), _PIECE))
        edges = np.unique([0, *cuts, len(passage)]).tolist()
        for start, stop in pairwise(edges):
            piece = Document(passage[start:stop]) if len(edges) > 2 else self.text
            parts.append({trait: find(piece, trait).over(its) for trait, its in features.items()})
            self.models = list({m.name: m for m in (*self.text.models, *piece.models)}.values())
        return {trait: _end_to_end([part.pop(trait) for part in parts]) for trait in features}

    def count(self, found: Occurrences, edges: Ints) -> csr_array:
        """Stretches x features. Stretch i holds the words ``edges[i]:edges[i + 1]``."""
        return _sum(found.labels, self._shares(found), edges, found.matrix.shape[0]) @ found.matrix

    def weigh(self, found: Occurrences, weights: Array) -> Array:
        """For each word, the sum of its features' weights."""
        of_label = np.append(found.matrix @ weights, 0).astype(np.float32)
        return of_label[found.labels] * self._shares(found)

    def _shares(self, found: Occurrences) -> Array:
        """How much of its label each word counts for."""
        return self.size if found.of_lines else self.kept

    def sizes(self, metres: Sequence[str], edges: Ints) -> Array:
        """Stretches x metres, in lines of verse or words of prose."""
        found = _plain(metre(self.text))._replace(of_lines=True).over(metres)
        return self.count(found, edges).toarray()


def indicator(columns: Array, width: int) -> csr_array:
    """A row for each item, with a 1 in its column unless that is negative."""
    return _sum(columns, np.ones(len(columns), bool), np.arange(len(columns) + 1), width)


def columns_in(names: Sequence[str], others: Sequence[str]) -> csr_array:
    """The matrix that moves named columns to their places among others."""
    places = dict(zip(others, count()))
    return indicator(np.fromiter(map(places.get, names, repeat(NONE)), int), len(others))


def members(groups: Array, size: int) -> csr_array:
    """The matrix that sums rows into their groups."""
    return indicator(groups, size).T.tocsr()


def _sum(columns: Array, weights: Array, edges: Ints, width: int) -> csr_array:
    """A row for each stretch of items, in which each adds its weight to its column."""
    items = slice(edges[0], edges[-1])
    found = np.flatnonzero((columns[items] >= 0) & (weights[items] > 0)) + edges[0]
    starts = np.searchsorted(found, edges).astype(np.int32)
    entries = weights[found].astype(np.float32), columns[found].astype(np.int32), starts
    matrix = csr_array(entries, (len(edges) - 1, width))
    matrix.sum_duplicates()
    return matrix


def _end_to_end(parts: Sequence[Occurrences]) -> Occurrences:
    before = np.cumsum([0, *(part.matrix.shape[0] for part in parts[:-1])]).tolist()
    labels = [
        np.where(p.labels >= 0, p.labels + n, NONE) for p, n in zip(parts, before, strict=True)
    ]
    matrix = vstack([part.matrix for part in parts], format="csr")
    return parts[0]._replace(labels=np.concatenate(labels), matrix=matrix)


def _plain(words: Labels) -> Occurrences:
    each = indicator(np.arange(len(words.names)), len(words.names))
    return Occurrences(words.names, words.codes.astype(np.int32), each)


def _sounds(words: Labels) -> Occurrences:
    """Each distinct word is cut up once."""
    runs = list(map(sound_runs, words.names))
    found = Labels.of(chain.from_iterable(runs))
    edges = np.cumsum([0, *map(len, runs)])
    matrix = _sum(found.codes, np.ones(len(found.codes)), edges, len(found.names))
    return Occurrences(found.names, words.codes.astype(np.int32), matrix)


def _lines(text: Document) -> Occurrences:
    features, counts, _ = line_features(text.scansion)
    names = [f"{feature.metre} {feature.name}" for feature in features]
    matrix = csr_array(counts).astype(np.float32)
    return Occurrences(names, text.passage.line_of_word.astype(np.int32), matrix, of_lines=True)

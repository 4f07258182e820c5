"""Verse as a network's input: a row for each line, and a cell for each syllable."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from varro.neural.encoding import metrons
from varro.neural.encoding.syllables import Syllable
from varro.neural.encoding.verse import Verse
from varro.support.arrays import Array, Ints
from varro.text.ragged import numbered

Encoding = Literal["syllables", "metre", "sound", "metrons"]

PAD, UNKNOWN, END = range(3)
RESERVED = ("[pad]", "[unknown]", "EOL")
WHOLE = "="  # marks a whole token among the additive network's features
METRICAL_IDS = 2  # of an additive network's cell, which come before those of its sound
MARGIN = 2  # the empty columns on the left of the paper's pictures


class Grid(NamedTuple):
    inputs: Array  # (lines, W, C)
    rows: Ints  # of each syllable
    columns: Ints


class TokenEncoder:
    """The paper's picture: two pads, a token for each syllable, EOL, then pads."""

    width, fewest, marks_ends = 20, 1, True

    def __init__(self, encoding: Encoding, vocabulary: Sequence[str] = RESERVED) -> None:
        self.encoding = encoding
        self.vocabulary = vocabulary

    def features(self, syllable: Syllable) -> tuple[str, ...]:
        if self.encoding == "metre":
            return ("*" + syllable.flags,)
        return (syllable.sound if self.encoding == "sound" else syllable.token,)

    def learn(self, verse: Verse, lines: Ints) -> Grid:
        """Takes the vocabulary from these lines, commonest first, and encodes all the verse."""
        names, features = self._features(verse)
        uses = np.bincount(verse.ids[np.isin(verse.rows, lines)], minlength=len(verse.types))
        counts = np.bincount(features.ravel(), uses.repeat(features.shape[1]))
        kept = np.argsort(-counts, kind="stable")[: (counts >= self.fewest).sum()]
        self.vocabulary = [*RESERVED, *(names[feature] for feature in kept.tolist())]
        return self._grid(verse, names, features)

    def encode(self, verse: Verse) -> Grid:
        return self._grid(verse, *self._features(verse))

    def count(self, inputs: Array) -> Ints:
        """The uses of each token that stands for a syllable."""
        return np.bincount(inputs[inputs > END], minlength=len(self.vocabulary))

    def _features(self, verse: Verse) -> tuple[list[str], Ints]:
        """The distinct features, and (types, C) which of them each type of syllable has."""
        names, found = numbered(chain.from_iterable(map(self.features, verse.types)))
        return names, found.reshape(len(verse.types), -1)

    def _grid(self, verse: Verse, names: list[str], features: Ints) -> Grid:
        known = {token: i for i, token in enumerate(self.vocabulary)}
        ids = np.array([known.get(name, UNKNOWN) for name in names])[features]
        inputs = np.full((len(verse), self.width, ids.shape[1]), PAD)
        columns = self._columns(verse)
        inputs[verse.rows, columns] = ids[verse.ids]
        if self.marks_ends:
            ends = MARGIN + np.diff(verse.starts)
            inputs[ends < self.width, ends[ends < self.width]] = END
        return Grid(inputs, verse.rows, columns)

    def _columns(self, verse: Verse) -> Ints:
        return MARGIN + np.arange(len(verse.ids)) - verse.starts[verse.rows]


class PlaceEncoder(TokenEncoder):
    """The additive network's picture: three columns a foot, so that a column is one place in
    the line. A cell has several ids: for its place and its word's shape, then for its sound,
    word, stem and ending."""

    width, fewest, marks_ends = 18, 3, False

    def features(self, syllable: Syllable) -> tuple[str, ...]:
        word, index = syllable.word, syllable.index
        metre = syllable.place + syllable.flags, f"{syllable.word_places}#{index}"
        if self.encoding == "metre":
            return metre
        sound = syllable.sound, f"{word}#{index}", f"{word[: 7 if index else 5]}-#{index}"
        if self.encoding == "sound":
            return ("*",) * METRICAL_IDS + sound
        if syllable.ends_word:
            letters, placed = f"-{word[-4:]}", f"-{word[-2:]}#{index}"
        else:
            letters, placed = f"-{word[2 * index :][:4]}-", syllable.sound
        return (*metre, *sound, WHOLE + syllable.token, letters, f"{placed}@{syllable.place}")

    def _columns(self, verse: Verse) -> Ints:
        if self.encoding == "sound":  # places would give the metre away
            return self.width + np.arange(len(verse.ids)) - verse.starts[verse.rows + 1]
        return verse.each(lambda syllable: syllable.slot)


class MetronEncoder(TokenEncoder):
    """The paper's first attempt: nine fixed channels for each half-foot, and nothing learned."""

    width = 16

    def learn(self, verse: Verse, lines: Ints) -> Grid:
        return self.encode(verse)

    def count(self, inputs: Array) -> Ints:
        return np.zeros(len(self.vocabulary), np.int64)

    def encode(self, verse: Verse) -> Grid:
        metron, channels = metrons.encode(verse)
        columns = MARGIN + metron - metron[verse.starts[verse.rows]]
        inputs = np.zeros((len(verse), self.width, channels.shape[1]), np.float32)
        inputs[verse.rows, columns] = channels[metron]
        return Grid(inputs, verse.rows, columns)


def encoder_for(
    kind: str, encoding: Encoding, vocabulary: Sequence[str] = RESERVED
) -> TokenEncoder:
    if encoding == "metrons":
        return MetronEncoder(encoding, vocabulary)
    return (PlaceEncoder if kind == "additive" else TokenEncoder)(encoding, vocabulary)

"""Verse as a network's input: a row for each line, and a cell for each syllable."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.neural.encoding import metrons
from varro.neural.encoding.syllables import Syllable
from varro.neural.encoding.verse import Verse
from varro.support.arrays import Array

Encoding = Literal["syllables", "metre", "sound", "metrons"]

PAD, UNKNOWN, END = range(3)
RESERVED = ("[pad]", "[unknown]", "EOL")
WHOLE = "="  # marks a whole token among the additive network's features
METRICAL_IDS = 2  # of an additive network's cell, which come before those of its sound
MARGIN = 2  # the empty columns on the left of the paper's pictures


class Grid(NamedTuple):
    inputs: Array  # (lines, W, C)
    rows: NDArray[np.int64]  # of each syllable
    columns: NDArray[np.int64]


class TokenEncoder:
    """The paper's picture: two pads, a token for each syllable, EOL, then pads."""

    width, fewest = 20, 1

    def __init__(self, encoding: Encoding, vocabulary: Sequence[str] = RESERVED) -> None:
        self.encoding = encoding
        self.vocabulary = vocabulary

    def features(self, syllable: Syllable) -> tuple[str, ...]:
        if self.encoding == "metre":
            return ("*" + syllable.flags,)
        return (syllable.sound if self.encoding == "sound" else syllable.token,)

    def learn(self, verse: Verse, lines: NDArray[np.int64]) -> Grid:
        """Takes the vocabulary from these lines, commonest first, and encodes all the verse."""
        names, features = self._features(verse)
        uses = np.bincount(verse.ids[np.isin(verse.rows, lines)], minlength=len(verse.types))
        counts = np.bincount(features.ravel(), uses.repeat(features.shape[1]))
        kept = np.argsort(-counts, kind="stable")[: (counts >= self.fewest).sum()]
        self.vocabulary = [*RESERVED, *(names[feature] for feature in kept.tolist())]
        return self._grid(verse, names, features)

    def encode(self, verse: Verse) -> Grid:
        return self._grid(verse, *self._features(verse))

    def count(self, inputs: Array) -> NDArray[np.int64]:
        """The uses of each token that stands for a syllable."""
        return np.bincount(inputs[inputs > END], minlength=len(self.vocabulary))

    def _features(self, verse: Verse) -> tuple[list[str], NDArray[np.int64]]:
        """The distinct features, and (types, C) which of them each type of syllable has."""
        names: dict[str, int] = {}
        found = [names.setdefault(f, len(names)) for s in verse.types for f in self.features(s)]
        return list(names), np.reshape(found, (len(verse.types), -1))

    def _grid(self, verse: Verse, names: list[str], features: NDArray[np.int64]) -> Grid:
        known = {token: i for i, token in enumerate(self.vocabulary)}
        ids = np.array([known.get(name, UNKNOWN) for name in names])[features]
        inputs = np.full((len(verse), self.width, ids.shape[1]), PAD)
        columns = self._columns(verse)
        inputs[verse.rows, columns] = ids[verse.ids]
        self._end_lines(inputs, np.diff(verse.starts))
        return Grid(inputs, verse.rows, columns)

    def _columns(self, verse: Verse) -> NDArray[np.int64]:
        return MARGIN + np.arange(len(verse.ids)) - verse.starts[verse.rows]

    def _end_lines(self, inputs: NDArray[np.int64], lengths: NDArray[np.int64]) -> None:
        rows = np.flatnonzero(MARGIN + lengths < self.width)
        inputs[rows, MARGIN + lengths[rows]] = END


class PlaceEncoder(TokenEncoder):
    """The additive network's picture: three columns a foot, so that a column is one place in
    the line. A cell has several ids: for its place and its word's shape, then for its sound,
    word, stem and ending."""

    width, fewest = 18, 3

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

    def _columns(self, verse: Verse) -> NDArray[np.int64]:
        if self.encoding == "sound":  # places would give the metre away
            return self.width + np.arange(len(verse.ids)) - verse.starts[verse.rows + 1]
        return verse.each(lambda syllable: syllable.slot)

    def _end_lines(self, inputs: NDArray[np.int64], lengths: NDArray[np.int64]) -> None:
        pass


class MetronEncoder(TokenEncoder):
    """The paper's first attempt: nine fixed channels for each half-foot, and nothing learned."""

    width = 16

    def learn(self, verse: Verse, lines: NDArray[np.int64]) -> Grid:
        return self.encode(verse)

    def count(self, inputs: Array) -> NDArray[np.int64]:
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

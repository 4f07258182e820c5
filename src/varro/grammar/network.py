"""The trained network, in numpy: a vector for each form, read in context by a two-way LSTM.

``learning.py`` has the same network in PyTorch.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from varro.grammar.clues import CANDIDATES, Clues
from varro.grammar.keys import Indices, Keys, find, spread

Floats = NDArray[np.float32]
LONGEST_SENTENCE = 120  # words; a longer one is read in pieces
_BATCH = 3000  # words


@dataclass(frozen=True)
class Network:
    """W is the width of a word's vector, H of the LSTM's state, and T the number of tags."""

    trait_keys: Keys
    traits: Floats  # (traits + 1, W); the last row, for an unknown trait, is zero
    candidates: Floats  # (2, T, W): as seen, and as inferred
    grades: Floats  # what a candidate adds to its tag's score
    usage_in: Floats
    usage_bias: Floats
    usage_out: Floats
    cases: Floats
    pauses: Floats
    first_inputs: Floats  # (2 directions, 4 gates, W, H)
    second_inputs: Floats  # (2, 4, 2H, H)
    recurrences: Floats  # (2 layers, 2, 4, H, H)
    gate_biases: Floats  # (2, 2, 4, 1, H)
    mixing: Floats  # (2H + W, M)
    mixing_bias: Floats
    scoring: Floats  # (M, T + 1); the last column takes the empty places among the candidates
    scoring_bias: Floats

    def embed(self, clues: Clues, usage: Floats) -> Floats:
        vectors = _relu(usage @ self.usage_in + self.usage_bias) @ self.usage_out
        for rows in find(self.trait_keys, clues.traits).T:
            vectors += self.traits[rows]
        for place, (tags, shares) in enumerate(zip(clues.tags.T, clues.shares.T, strict=True)):
            filled = np.flatnonzero(tags >= 0)
            table = self.candidates[place // CANDIDATES]
            vectors[filled] += table[tags[filled]] * shares[filled, None]
        return _relu(vectors)

    def choose(
        self, clues: Clues, vectors: Floats, ids: Indices, marks: Indices, starts: Indices
    ) -> Indices:
        """Each word's tag. ``marks`` numbers its case and pause together."""
        tags = np.empty(len(ids), np.int64)
        mark_vectors = (self.cases[:, None] + self.pauses).reshape(-1, vectors.shape[1])
        for words, mirror, steps in _batches(starts):
            forms = ids[words]
            inputs = vectors[forms] + mark_vectors[marks[words]]
            states = self._read(inputs, self.first_inputs, 0, mirror, steps)
            states = self._read(states, self.second_inputs, 1, mirror, steps)
            mixed = _relu(np.hstack([states, inputs]) @ self.mixing + self.mixing_bias)
            tags[words] = self._best(mixed, clues.tags[forms], self.grades[clues.grades[forms]])
        return tags

    def _read(
        self, inputs: Floats, weights: Floats, layer: int, mirror: Indices, steps: list[int]
    ) -> Floats:
        """One layer, both ways at once. The first three gates' weights are stored halved, since
        sigmoid(x) = (1 + tanh(x / 2)) / 2."""
        both = np.stack([inputs, inputs[mirror]])[:, None]
        states = np.empty((2, len(inputs), weights.shape[-1]), np.float32)
        cells = state = np.zeros_like(states[:, : steps[1]])
        for start, stop in pairwise(steps):
            gates = both[:, :, start:stop] @ weights
            gates += state[:, None, : stop - start] @ self.recurrences[layer]
            gates += self.gate_biases[layer]
            np.tanh(gates, out=gates)
            gates[:, :3] += 1
            gates[:, :3] *= 0.5
            admit, keep, show, news = gates.swapaxes(0, 1)
            cells = cells[:, : stop - start] * keep + admit * news
            state = np.multiply(np.tanh(cells), show, out=states[:, start:stop])
        return np.hstack([states[0], states[1, mirror]])

    def _best(self, mixed: Floats, candidates: NDArray[np.int16], bonuses: Floats) -> Indices:
        tags = np.empty(len(mixed), np.int64)
        for start in range(0, len(mixed), 256):  # few enough scores to stay in the cache
            part = slice(start, start + 256)
            scores = mixed[part] @ self.scoring
            scores += self.scoring_bias
            rows = np.arange(len(scores))[:, None]
            for half in (slice(CANDIDATES), slice(CANDIDATES, None)):
                scores[rows, candidates[part, half]] += bonuses[part, half]
            tags[part] = scores.argmax(1)
        return tags


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def pieces(sentence_starts: Indices) -> tuple[Indices, Indices]:
    """The start and length of each sentence, or of each equal part of a long one."""
    lengths = np.diff(sentence_starts)
    parts = -(-lengths // LONGEST_SENTENCE)
    sentences, part = spread(np.zeros_like(parts), parts)
    starts = sentence_starts[sentences] + part * lengths[sentences] // parts[sentences]
    return starts, np.diff(starts, append=sentence_starts[-1])


def _batches(sentence_starts: Indices) -> Iterator[tuple[Indices, Indices, list[int]]]:
    """Sentences side by side, longest first: all their first words, then all the second words...

    Gives the words in that order, the place of each one's mirror image in its sentence, and where
    each step starts.
    """
    starts, lengths = pieces(sentence_starts)
    order = np.argsort(-lengths, kind="stable")
    batch_of = np.cumsum(np.minimum(lengths[order], 24)) // _BATCH
    for batch in np.split(order, np.flatnonzero(np.diff(batch_of)) + 1):
        reached = lengths[batch] > np.arange(lengths[batch[0]])[:, None]
        step, sentence = np.nonzero(reached)
        steps = np.append(0, reached.sum(1).cumsum())
        mirror = steps[lengths[batch][sentence] - 1 - step] + sentence
        yield starts[batch][sentence] + step, mirror, steps.tolist()

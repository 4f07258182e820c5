"""The trained network, in numpy: a vector for each form, read in context by a two-way LSTM.

``training/trainable.py`` has the same network in PyTorch.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from varro.grammar.tagger.evidence import CANDIDATES, Evidence
from varro.grammar.tagger.keys import find
from varro.support.arrays import Floats, Hashes, Ints
from varro.text.ragged import rows_and_places

LONGEST_SENTENCE = 120  # words; a longer one is read in pieces
_BATCH = 3000  # words
_ROWS = 400  # of a product, so that it stays in the processor's cache


class Context(NamedTuple):
    """What is known of each word where it stands."""

    ids: Ints  # of its form
    marks: Ints  # its case and pause, numbered together
    rules: Ints  # the rule of quantity that holds of it, from 1, or 0
    sentence_starts: Ints


@dataclass(frozen=True)
class TaggerNetwork:
    """W is the width of a word's vector, H of the LSTM's state, and T the number of tags."""

    trait_keys: Hashes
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

    def embed(self, evidence: Evidence, usage: Floats) -> Floats:
        vectors = _relu(usage @ self.usage_in + self.usage_bias) @ self.usage_out
        for rows in find(self.trait_keys, evidence.traits).T:
            vectors += self.traits[rows]
        for place, (tags, shares) in enumerate(
            zip(evidence.tags.T, evidence.shares.T, strict=True)
        ):
            filled = np.flatnonzero(tags >= 0)
            table = self.candidates[place // CANDIDATES]
            vectors[filled] += table[tags[filled]] * shares[filled, None]
        return _relu(vectors)

    def choose(
        self, evidence: Evidence, vectors: Floats, given: Context, penalties: Floats
    ) -> Ints:
        """Each word's tag. ``penalties`` has a row for each of ``given.rules``."""
        ids, marks, rules, starts = given
        tags = np.empty(len(ids), np.int64)
        mark_vectors = (self.cases[:, None] + self.pauses).reshape(-1, vectors.shape[1])
        settled = evidence.settled
        for words, mirror, steps in _batches(starts):
            forms = ids[words]
            kinds, rows = np.unique(forms * len(mark_vectors) + marks[words], return_inverse=True)
            states = vectors[kinds // len(mark_vectors)] + mark_vectors[kinds % len(mark_vectors)]
            inputs = states[rows]
            for forwards, backwards in self._layers:
                ahead = _read(states, rows[mirror], backwards, steps)[mirror]
                states = np.hstack([_read(states, rows, forwards, steps), ahead])
                rows = np.arange(len(words))
            mixed = _relu(np.hstack([states, inputs]) @ self.mixing + self.mixing_bias)
            few = settled[forms]
            tags[words[few]] = self._best_seen(
                mixed[few], evidence, forms[few], penalties, rules[words[few]]
            )
            for some in np.array_split(np.flatnonzero(~few), len(words) // _ROWS + 1):
                tags[words[some]] = self._best(
                    mixed[some], evidence, forms[some], penalties, rules[words[some]]
                )
        return tags

    @cached_property
    def _layers(self) -> list[Floats]:
        """Each layer's weights for an input, a state and a 1 side by side: (2, rows, 4H).

        They are stored for tanh(x), and returned for exp(-2x).
        """
        parts = zip(
            (self.first_inputs, self.second_inputs), self.recurrences, self.gate_biases, strict=True
        )
        stacked = [np.concatenate(layer, 2).swapaxes(1, 2) for layer in parts]
        return [-2 * layer.reshape(*layer.shape[:2], -1) for layer in stacked]

    def _best(
        self, mixed: Floats, evidence: Evidence, forms: Ints, penalties: Floats, rules: Ints
    ) -> Ints:
        candidates, bonuses = evidence.tags[forms], self.grades[evidence.grades[forms]]
        scores = mixed @ self.scoring
        scores += self.scoring_bias
        ruled = np.flatnonzero(rules)
        scores[ruled] -= penalties[rules[ruled]]
        rows = np.arange(len(scores))[:, None]
        for half in (slice(CANDIDATES), slice(CANDIDATES, None)):
            scores[rows, candidates[:, half]] += bonuses[:, half]
        return scores.argmax(1)

    def _best_seen(
        self, mixed: Floats, evidence: Evidence, forms: Ints, penalties: Floats, rules: Ints
    ) -> Ints:
        """As ``_best``, among only the tags that each form had in training."""
        candidates, bonuses = evidence.tags[forms], self.grades[evidence.grades[forms]]
        words, places = np.nonzero(candidates[:, :CANDIDATES] >= 0)
        tags = candidates[words, places]
        also_inferred = candidates[words, CANDIDATES:] == tags[:, None]
        scores = np.full((len(forms), CANDIDATES), -np.inf, np.float32)
        scores[words, places] = (
            np.einsum("ij,ij->i", mixed[words], self._tag_vectors[tags])
            + self.scoring_bias[tags]
            - penalties[rules[words], tags]
            + bonuses[words, places]
            + np.einsum("ij,ij->i", bonuses[words, CANDIDATES:], also_inferred)
        )
        return candidates[np.arange(len(forms)), scores.argmax(1)]

    @cached_property
    def _tag_vectors(self) -> Floats:
        return np.ascontiguousarray(self.scoring.T)


@np.errstate(over="ignore")
def _read(inputs: Floats, rows: Ints, weights: Floats, steps: list[int]) -> Floats:
    """An LSTM's states as it reads some rows of its inputs, which may recur.

    All four gates come from one ``exp``, which takes half the time of ``tanh``.
    """
    width, size = inputs.shape[1], weights.shape[1] // 4
    given = inputs @ weights[:width]
    states = np.empty((len(rows), size), np.float32)
    cells = np.zeros((steps[1], size), np.float32)  # times -2
    feed = np.zeros((steps[1], size + 1), np.float32)  # the last state, and 1
    feed[:, -1] = 1
    for start, stop in pairwise(steps):
        feed, cells = feed[: stop - start], cells[: stop - start]
        gates = feed @ weights[width:]
        gates += given.take(rows[start:stop], axis=0)
        gates = np.exp(gates, out=gates).reshape(-1, 4, size).swapaxes(0, 1)
        admit, keep, show, new = np.add(gates, 1, order="C")  # reciprocals of sigmoids
        cells /= keep
        cells += (2 - 4 / new) / admit
        feed[:, :-1] = np.divide(2 / (1 + np.exp(cells)) - 1, show, out=states[start:stop])
    return states


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def pieces(sentence_starts: Ints) -> tuple[Ints, Ints]:
    """The start and length of each sentence, or of each equal part of a long one."""
    lengths = np.diff(sentence_starts)
    parts = -(-lengths // LONGEST_SENTENCE)
    sentences, part = rows_and_places(parts)
    starts = sentence_starts[sentences] + part * lengths[sentences] // parts[sentences]
    return starts, np.diff(starts, append=sentence_starts[-1])


def _batches(sentence_starts: Ints) -> Iterator[tuple[Ints, Ints, list[int]]]:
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

"""Trains the network. Only this file needs PyTorch."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from varro.grammar.tagger import evidence
from varro.grammar.tagger.network import TaggerNetwork, pieces
from varro.grammar.tags import PARTS_OF_SPEECH, Tag
from varro.grammar.training.examples import CLASSES, Examples
from varro.grammar.words import CAPITAL, QUESTION
from varro.nn.checkpoint import Checkpoint
from varro.nn.loop import Run, TrainingLoop
from varro.nn.muon import Muon
from varro.support.arrays import Array, Flags, Ints

_WIDTH, _STATE, _MIXED = 112, 88, 128
_BATCH = 1500  # words
_FEWEST_STEPS = 300
_RATE = 5e-3
_CONTINUING_RATE = 0.6  # times that, from weights that are already trained
_DROPOUT = (250_000, 1_500_000), (0.3, 0.1)  # so much for so many words
UPOS_WEIGHT = 0.6  # the weight of the part of speech, scored alone, in a tag's score
_GUESSING_WEIGHT = 0.3
_DECAY = 0.05
_AUTOMATIC_SHARES = 3, 0.3  # against the checked sentences, in the first epoch and the last


class TrainableNetwork(nn.Module):
    """As ``TaggerNetwork``, except that a tag's vectors are sums over its features, so that rare
    tags learn from common ones."""

    def __init__(self, examples: Examples, dropout: float) -> None:
        super().__init__()
        tags, traits = examples.treebank.tags, len(examples.trait_keys)
        self.dropout = dropout
        self.classes = torch.tensor([*(list(PARTS_OF_SPEECH).index(t.upos) for t in tags), -1])
        self.attributes = _attributes(tags)  # (T + 1, features); the last row is for no tag
        size = self.attributes.shape[1]
        self.traits = nn.Parameter(torch.randn(traits + 1, _WIDTH) * 0.02)
        self.candidates = nn.Parameter(torch.randn(2, size, _WIDTH) * 0.1)
        self.grades = nn.Parameter(torch.zeros(evidence.GRADES))
        self.usage_in = nn.Linear(examples.usage.shape[1], _WIDTH)
        self.usage_out = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.cases = nn.Parameter(torch.zeros(CAPITAL + 1, _WIDTH))
        self.pauses = nn.Parameter(torch.zeros(QUESTION + 1, _WIDTH))
        self.layers = nn.ModuleList(
            nn.LSTM(width, _STATE, bidirectional=True) for width in (_WIDTH, 2 * _STATE)
        )
        self.mixing = nn.Linear(2 * _STATE + _WIDTH, _MIXED)
        self.feature_scores = nn.Parameter(torch.randn(size, _MIXED) * 0.02)
        self.scoring = nn.Linear(_MIXED, len(tags) + 1)
        self.classing = nn.Linear(_MIXED, len(PARTS_OF_SPEECH), bias=False)
        self.guessing = nn.ModuleList(nn.Linear(_STATE, CLASSES) for _ in range(2))
        for name, biases in self.layers.named_parameters():
            if "bias_hh" in name:
                biases.data[_STATE : 2 * _STATE] = torch.linspace(0, 3, _STATE)  # long memories

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        """The loss, from columns shaped (step, sentence, ...)."""
        shape = batch["cases"].shape
        traits, tags, shares, grades, described = (
            batch[name].flatten(0, 1) for name in ("traits", "tags", "shares", "grades", "usage")
        )
        vectors = self.usage_out(self.usage_in(described).relu())
        vectors = vectors + _sum_rows(self.traits, traits, batch["kept"].flatten(0, 1))
        for half, table in enumerate(self.candidates):
            places = slice(half * evidence.CANDIDATES, (half + 1) * evidence.CANDIDATES)
            vectors = (
                vectors + _sum_rows(self.attributes, tags[:, places], shares[:, places]) @ table
            )
        marks = functional.one_hot(batch["cases"], CAPITAL + 1).float() @ self.cases
        marks = marks + functional.one_hot(batch["pauses"], QUESTION + 1).float() @ self.pauses
        states = inputs = (vectors.relu().view(*shape, -1) + marks) * batch["present"][..., None]
        states, answers = self.layers[0](self._drop(states))[0], batch["answers"].ravel()
        if (answers < 0).all():
            return _GUESSING_WEIGHT * self._guessing_loss(states, batch["classes"])
        states = self.layers[1](self._drop(states))[0]
        mixed = self.mixing(self._drop(torch.cat([states, inputs], -1))).relu().flatten(0, 1)
        scores = functional.linear(mixed, self._tag_vectors(), self.scoring.bias).float()
        scores.scatter_add_(1, tags, 10 * self.grades.gather(0, grades.ravel()).view_as(tags))
        return _loss(scores, answers) + _loss(self.classing(mixed), self.classes[answers])

    def _guessing_loss(self, states: Tensor, classes: Tensor) -> Tensor:
        """Of each direction as a language model (Rei 2017), on sentences that have no tags."""
        after = self.guessing[0](states[:-1, :, :_STATE]).flatten(0, 1)
        before = self.guessing[1](states[1:, :, _STATE:]).flatten(0, 1)
        return _loss(after, classes[1:].ravel()) + _loss(before, classes[:-1].ravel())

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout of the same units throughout a sentence."""
        return values * functional.dropout(torch.ones_like(values[:1]), self.dropout)

    def _tag_vectors(self) -> Tensor:
        return self.scoring.weight + self.attributes @ self.feature_scores

    @torch.no_grad()
    def export(self, trait_keys: NDArray[np.uint64]) -> TaggerNetwork:
        def gates(layer: nn.Module, *names: str) -> Tensor:
            """(2 directions, 4 gates, inputs, H), with the three sigmoid gates first, halved."""
            both: list[Any] = [
                sum(getattr(layer, f"{n}_l0{way}") for n in names) for way in ("", "_reverse")
            ]
            ordered = torch.stack(both).view(2, 4, _STATE, -1)[:, [0, 1, 3, 2]].mT
            return ordered * torch.tensor([0.5, 0.5, 0.5, 1])[:, None, None]

        self.traits[-1], self.scoring.bias[-1] = 0, -1000
        scoring = self._tag_vectors() + UPOS_WEIGHT * self.classing.weight[self.classes]
        weights = [
            self.traits,
            self.attributes[:-1] @ self.candidates,
            10 * self.grades,
            *(self.usage_in.weight.T, self.usage_in.bias, self.usage_out.weight.T),
            *(self.cases, self.pauses),
            *(gates(layer, "weight_ih") for layer in self.layers),
            torch.stack([gates(layer, "weight_hh") for layer in self.layers]),
            torch.stack([gates(layer, "bias_ih", "bias_hh") for layer in self.layers]),
            *(self.mixing.weight.T, self.mixing.bias, scoring.T, self.scoring.bias),
        ]
        return TaggerNetwork(
            trait_keys, *(w.detach().half().float().contiguous().numpy() for w in weights)
        )


Initialiser = Callable[[Examples, TrainableNetwork], None]  # sets the weights to start from


def _attributes(tags: Sequence[Tag]) -> Tensor:
    described = [tag.marks for tag in tags]
    names = sorted(set().union(*described))
    return torch.tensor([[float(name in tag) for name in names] for tag in [*described, set()]])


def _sum_rows(table: Tensor, rows: Tensor, weights: Tensor) -> Tensor:
    return functional.embedding_bag(rows, table, mode="sum", per_sample_weights=weights)


def _loss(scores: Tensor, answers: Tensor) -> Tensor:
    return functional.cross_entropy(scores, answers, ignore_index=-1, reduction="sum")


def learn(
    examples: Examples,
    epochs: int,
    seed: int,
    output: Path,
    initialise: Initialiser | None = None,
) -> TaggerNetwork:
    """An interrupted run resumes from its checkpoint, which is kept beside ``output``."""
    starts, lengths = pieces(examples.treebank.words.sentence_starts)
    automatic = examples.treebank.automatic[starts]
    tagged = np.logical_or.reduceat(examples.treebank.tag_ids >= 0, starts)
    batches = _schedule(lengths, automatic, tagged, epochs, np.random.default_rng(seed))
    dropout = float(np.interp((examples.treebank.tag_ids >= 0).sum(), *_DROPOUT))

    def loss(step: int) -> Tensor:
        sentences, random = batches[step], np.random.default_rng([seed, step])
        batch = _batch(examples, starts[sentences], lengths[sentences], dropout, random)
        return network.forward(batch) / _BATCH

    def rate(step: int, _: float) -> float:
        done = step / (len(batches) + 1)
        return min(30 * done, 1 - done) * (_CONTINUING_RATE if initialise else 1)

    checkpoint = Checkpoint(output, examples.checksum + f"{epochs} {seed}".encode())
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = TrainableNetwork(examples, dropout)
        if initialise:
            initialise(examples, network)
        steps = ([step] for step in range(len(batches)))
        loop = TrainingLoop(network, _optimisers(network), steps, loss, rate=rate)
        loop.train(Run(len(batches), seed, checkpoint))
    checkpoint.remove()
    return network.export(examples.trait_keys)


def _optimisers(network: TrainableNetwork) -> list[torch.optim.Optimizer]:
    """Muon, for the dense layers, learns from context in far fewer epochs than Adam does."""
    dense: list[Tensor] = []
    rest: list[Tensor] = []
    for name, weights in network.named_parameters():
        is_dense = name.startswith(("layers", "mixing", "usage")) and weights.ndim == 2
        (dense if is_dense else rest).append(weights)
    return [
        Muon(dense, _RATE, _DECAY, like_adamw=True),
        torch.optim.AdamW(rest, _RATE, betas=(0.9, 0.98), weight_decay=_DECAY, fused=True),
    ]


def _schedule(
    lengths: Ints, automatic: Flags, tagged: Flags, epochs: int, random: np.random.Generator
) -> list[Ints]:
    """The sentences of each step. An epoch has all the checked ones, and ever fewer of the rest.
    Sentences without tags have steps of their own."""
    checked, unchecked = np.flatnonzero(~automatic), random.permutation(np.flatnonzero(automatic))
    turns = cycle(unchecked.tolist())
    shares = np.linspace(*_AUTOMATIC_SHARES, epochs) * len(checked)
    batches: list[Ints] = []
    while len(batches) < _FEWEST_STEPS:
        for count in shares.astype(int).clip(max=len(unchecked)):
            some = np.append(checked, np.fromiter(islice(turns, count), int))
            kinds = filter(len, (some[tagged[some]], some[~tagged[some]]))
            epoch = [
                kind[batch] for kind in kinds for batch in _shuffled_batches(lengths[kind], random)
            ]
            batches += [epoch[n] for n in random.permutation(len(epoch))]
    return batches


def _shuffled_batches(lengths: Ints, random: np.random.Generator) -> Iterator[Ints]:
    """Sentences of nearly one length together."""
    order = np.argsort(lengths + random.random(len(lengths)))
    batches = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // _BATCH)) + 1)
    return (batches[n] for n in random.permutation(len(batches)))


def _batch(
    examples: Examples, starts: Ints, lengths: Ints, dropout: float, random: np.random.Generator
) -> dict[str, Tensor]:
    """Some sentences, with evidence hidden at random, as it is missing from some real texts."""
    treebank, steps = examples.treebank, np.arange(lengths.max())[:, None]
    present = steps < lengths
    words = starts + np.minimum(steps, lengths - 1)
    rows = examples.rows[words]

    def keep(share: float, *shape: int) -> Flags:
        return random.random(shape, np.float32) < share

    traits = examples.traits[rows]
    kept = keep(1 - dropout, *traits.shape) & (traits >= 0)
    halves = keep(1 - dropout, *rows.shape, 2).repeat(evidence.CANDIDATES, -1)
    columns: dict[str, Array] = {
        "present": present,
        "traits": traits.astype(int) % (len(examples.trait_keys) + 1),
        "kept": kept / np.float32(1 - dropout),
        "tags": examples.evidence.tags[rows].astype(int) % (len(treebank.tags) + 1),
        "shares": examples.evidence.shares[rows] * halves,
        "grades": examples.evidence.grades[rows].astype(int) * halves,
        "usage": examples.usage[rows] * keep(0.92, *rows.shape, 1).astype(np.float32),
        "cases": treebank.words.cases[words] * keep(0.8, len(starts)) * keep(0.9, *rows.shape),
        "pauses": treebank.words.pauses[words] * keep(0.6, len(starts)),
        "classes": np.where(present, examples.classes[words], -1).astype(int),
        "answers": np.where(present, treebank.tag_ids[words], -1).astype(int),
    }
    tensors = {name: torch.from_numpy(column) for name, column in columns.items()}
    return tensors | {name: tensors[name].long() for name in ("cases", "pauses")}

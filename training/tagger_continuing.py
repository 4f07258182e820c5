"""Starts a tagger's training from another's weights. Its lemmas must be the same, and its tags
among the other's."""

from dataclasses import asdict

import numpy as np
import torch

from varro.grammar import Tagger
from varro.grammar.tagger.usage import Usage
from varro.grammar.training.examples import Examples
from varro.grammar.training.trainable import UPOS_WEIGHT, TrainableNetwork


@torch.no_grad()
def adopt(old: Tagger, usage: Usage, examples: Examples, network: TrainableNetwork) -> None:
    """Undoes ``TrainableNetwork.export``, by least squares where that merged several weights."""
    treebank = examples.treebank
    assert list(treebank.lemmas) == list(old.lemmas)
    theirs = {name: torch.tensor(array) for name, array in asdict(old.network).items()}
    tags = [old.tags.index(tag) for tag in treebank.tags]

    _, rows, old_rows = np.intersect1d(examples.trait_keys, old.network.trait_keys, True, True)
    network.traits.zero_()[rows] = theirs["traits"][old_rows]
    for table, by_tag in zip(network.candidates, theirs["candidates"], strict=True):
        table[:] = _fitted(network.attributes[:-1], by_tag[tags])
    network.grades[:] = theirs["grades"] / 10
    network.cases[:], network.pauses[:] = theirs["cases"], theirs["pauses"]

    spellings = treebank.morphology.spellings(treebank.words.forms[::4])
    before, now = (
        torch.tensor(u.describe(spellings, treebank.morphology)) for u in (old.usage, usage)
    )
    fitted = _fitted(torch.cat([now, torch.ones(len(now), 1)], 1), before @ theirs["usage_in"])
    network.usage_in.weight[:] = fitted[:-1].T
    network.usage_in.bias[:] = theirs["usage_bias"] + fitted[-1]
    network.usage_out.weight[:] = theirs["usage_out"].T

    for number, inputs in enumerate(("first_inputs", "second_inputs")):
        given = theirs[inputs], theirs["recurrences"][number], theirs["gate_biases"][number] / 2
        for name, gates in zip(
            ("weight_ih", "weight_hh", "bias_ih", "bias_hh"), (*given, given[2]), strict=True
        ):
            ordered = (gates * torch.tensor([2, 2, 2, 1])[:, None, None])[:, [0, 1, 3, 2]].mT
            for way, values in zip(("", "_reverse"), ordered, strict=True):
                weights = getattr(network.layers[number], f"{name}_l0{way}")
                weights[:] = values.reshape(weights.shape)

    network.mixing.weight[:], network.mixing.bias[:] = theirs["mixing"].T, theirs["mixing_bias"]
    scoring, classes = theirs["scoring"].T[tags], network.classes[:-1]
    one_hot = torch.nn.functional.one_hot(classes, len(network.classing.weight)).float()
    network.classing.weight[:] = _fitted(one_hot, scoring) / (1 + UPOS_WEIGHT)
    scoring -= UPOS_WEIGHT * network.classing.weight[classes]
    network.feature_scores[:] = _fitted(network.attributes[:-1], scoring)
    network.scoring.weight[:-1] = scoring - network.attributes[:-1] @ network.feature_scores
    network.scoring.bias[:-1], network.scoring.bias[-1] = theirs["scoring_bias"][tags], -30


def _fitted(inputs: torch.Tensor, outputs: torch.Tensor) -> torch.Tensor:
    """Ridge regression, with a slight penalty."""
    gram = inputs.T @ inputs + 0.01 * torch.eye(inputs.shape[1])
    return torch.linalg.solve(gram.double(), (inputs.T @ outputs).double()).float()

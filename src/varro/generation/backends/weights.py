"""A PyTorch model's trained weights, as a model file holds them."""

from typing import NamedTuple

import torch
from torch import nn

from varro.errors import VarroError
from varro.models.file import Arrays
from varro.nn.loop import Check


class TrainingResult(NamedTuple):
    arrays: Arrays  # for a model file
    history: list[Check]


_PREFIX = "weight."


def halved(model: nn.Module) -> Arrays:
    return {
        _PREFIX + name: weights.detach().to("cpu", torch.float16).numpy()
        for name, weights in model.named_parameters()
        if weights.requires_grad
    }


def restore(model: nn.Module, arrays: Arrays) -> None:
    weights = {
        name.removeprefix(_PREFIX): torch.as_tensor(array)
        for name, array in arrays.items()
        if name.startswith(_PREFIX)
    }
    shapes = {name: parameter.shape for name, parameter in model.named_parameters()}
    if any(shapes.get(name) != weight.shape for name, weight in weights.items()):
        raise VarroError("The base model has changed since this one was tuned. Tune it again.")
    model.load_state_dict(weights, strict=False)

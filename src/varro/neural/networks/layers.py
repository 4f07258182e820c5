"""Layers that are quick on a CPU, and Keras's starting weights."""

from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class Embedding(nn.Module):
    """The sum of a vector for each of a cell's ids. It learns faster than ``nn.Embedding``."""

    def __init__(self, ids: int, size: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(ids, size).uniform_(-0.05, 0.05))

    def forward(self, ids: Tensor) -> Tensor:  # (..., C) -> (..., D)
        if ids.is_cpu:
            return _Lookup.apply(self.weight, ids)  # type: ignore[no-untyped-call]
        return functional.embedding(ids, self.weight).sum(-2)


class _Lookup(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, ids: Tensor) -> Tensor:
        cells = ids.reshape(-1, ids.shape[-1])
        ctx.cells, ctx.rows = cells.numpy(), len(table)
        if torch.is_autocast_enabled("cpu"):
            table = table.to(torch.get_autocast_dtype("cpu"))
        if cells.shape[1] == 1:
            return table.index_select(0, cells[:, 0]).unflatten(0, ids.shape[:-1])
        return functional.embedding_bag(cells, table, mode="sum").unflatten(0, ids.shape[:-1])

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        """Sorts the cells by id, then sums the gradients of each id's run."""
        ids = ctx.cells.ravel()
        order = ids.astype(np.min_scalar_type(ctx.rows)).argsort(stable=True) // ctx.cells.shape[1]
        counts = np.bincount(ids, minlength=ctx.rows)
        cells, starts = torch.from_numpy(order), torch.from_numpy(counts.cumsum() - counts)
        return functional.embedding_bag(cells, gradient.flatten(0, -2), starts, mode="sum"), None


class Dropout(nn.Dropout):
    """Cuts each mask from a random place in a long one: on a CPU, drawing it anew would cost
    as much as all the rest of a step."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return input
        size = input.numel()
        masks = _masks(self.p, 2 << size.bit_length(), input.dtype, input.device)
        start = int(torch.randint(len(masks) - size, ()))
        return input * masks[start : start + size].view(input.shape)


@cache
def _masks(rate: float, size: int, dtype: torch.dtype, device: torch.device) -> Tensor:
    kept = torch.rand(size, generator=torch.Generator().manual_seed(size)) >= rate
    return (kept / (1 - rate)).to(device, dtype)


def initialise_as_keras(network: nn.Module) -> None:
    """The paper's starting weights and batch normalisation are Keras's defaults."""
    for layer in network.modules():
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.eps, layer.momentum = 1e-3, 0.01
        elif isinstance(layer, nn.Linear | nn.Conv2d | nn.LSTM):
            for name, weights in layer.named_parameters():
                if name.startswith("bias"):
                    nn.init.zeros_(weights)
                elif name.startswith("weight_hh"):
                    nn.init.orthogonal_(weights)
                else:
                    nn.init.xavier_uniform_(weights)
        if isinstance(layer, nn.LSTM):
            nn.init.ones_(layer.get_parameter("bias_ih_l0").chunk(4)[1])  # the forget gate's
            layer.get_parameter("bias_hh_l0").requires_grad_(False)  # Keras has one bias, not two

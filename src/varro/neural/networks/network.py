"""What the three networks have in common."""

from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.support.arrays import Ints

_LINES_AT_ONCE = 2048


class VerseClassifier(nn.Module):
    """Scores windows of verse, in two steps so that an explanation can come between them.

    Shapes: B windows, L lines, W cells a line, C inputs a cell, D embedded values, A authors.
    """

    embedding: nn.Module

    def forward(self, inputs: Tensor) -> Tensor:  # (B, L, W, C) -> (B, A)
        return self.classify(self.embed(inputs), self.filled(inputs))

    def filled(self, inputs: Tensor) -> Tensor:  # (B, L, W, C) -> (B, L, W)
        return inputs.any(-1)  # padding is zero, as an id and as a metron

    def embed(self, inputs: Tensor) -> Tensor:  # (B, L, W, C) -> (B, L, W, D)
        return self.embedding(inputs)

    def classify(self, embedded: Tensor, filled: Tensor) -> Tensor:
        """(B, L, W, D), and which cells (B, L, W) are not padding -> (B, A)."""
        raise NotImplementedError

    def loss(self, inputs: Tensor, authors: Tensor, weights: Tensor | None) -> Tensor:
        return functional.cross_entropy(self(inputs), authors, weights)

    @torch.no_grad()
    def predict(self, grid: Tensor, starts: Ints, length: int) -> Tensor:
        """(windows, A) logits."""
        self.eval()
        batches = torch.from_numpy(starts).split(_LINES_AT_ONCE // length)
        return torch.cat([self(cut(grid, batch, length)) for batch in batches]).float().cpu()


def cut(grid: Tensor, starts: Tensor, length: int) -> Tensor:  # (lines, W, C) -> (B, L, W, C)
    return grid[(starts[:, None] + torch.arange(length)).to(grid.device)]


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

"""What the three networks have in common."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

_LINES_AT_ONCE = 2048


class Network(nn.Module):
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
    def predict(self, grid: Tensor, starts: NDArray[np.int64], length: int) -> Tensor:
        """(windows, A) logits."""
        self.eval()
        batches = torch.from_numpy(starts).split(_LINES_AT_ONCE // length)
        return torch.cat([self(cut(grid, batch, length)) for batch in batches]).float().cpu()


def cut(grid: Tensor, starts: Tensor, length: int) -> Tensor:  # (lines, W, C) -> (B, L, W, C)
    return grid[(starts[:, None] + torch.arange(length)).to(grid.device)]

"""Varro's own network. Its score is a sum over the syllables, so its explanation is exact."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.neural.encoding.grids import METRICAL_IDS, PAD
from varro.neural.networks.network import VerseClassifier

ACROSS, DOWN = 7, 3  # what a syllable sees: places in its line, and lines at its place
HIDDEN = 48
DAMPING = 0.03  # of the lines around: at full strength the network learns its passages by heart
# The chances, in training, that one of a cell's sounds is hidden, and that all a window's are.
FORGETTING, MUTING = 0.2, 0.1
BY_LINE = 0.7  # the part of the loss that is for single lines


class Additive(VerseClassifier):
    def __init__(self, embedding: nn.Module, size: int, authors: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.across = nn.Conv2d(size, HIDDEN, (1, ACROSS), padding="same")
        self.down = nn.Conv2d(size, HIDDEN, (DOWN, 1), padding="same", bias=False)
        self.own = nn.Linear(size, HIDDEN, bias=False)
        self.vote = nn.Linear(HIDDEN, authors, bias=False)
        nn.init.zeros_(self.down.weight)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def contributions(self, embedded: Tensor, filled: Tensor) -> Tensor:  # -> (B, L, W, A)
        """A cell votes with its own embedding, which its neighbours can only amplify. So an empty
        cell has no vote."""
        embedded = embedded * filled[..., None]
        picture = embedded.permute(0, 3, 1, 2)
        context = (self.across(picture) + DAMPING * self.down(picture)).permute(0, 2, 3, 1).relu()
        return self.vote((1 + context) * self.own(embedded))

    def classify(self, embedded: Tensor, filled: Tensor) -> Tensor:
        return self.contributions(embedded, filled).sum((1, 2), dtype=torch.float32)

    def loss(self, inputs: Tensor, authors: Tensor, weights: Tensor | None) -> Tensor:
        """Each line must tell its author, and so must their sum.

        Hiding sounds keeps it from leaning on rare words, and teaches it to judge by metre alone.
        """
        hidden = torch.rand(inputs.shape, device=inputs.device) < FORGETTING
        hidden |= torch.rand(len(inputs), 1, 1, 1, device=inputs.device) < MUTING
        hidden[..., :METRICAL_IDS] = False
        embedded = self.embed(inputs.masked_fill(hidden, PAD))
        lines = self.contributions(embedded, self.filled(inputs)).sum(2, dtype=torch.float32)
        each = authors[:, None].expand(lines.shape[:2])
        by_line = functional.cross_entropy(lines.transpose(1, 2), each, weights)
        by_window = functional.cross_entropy(lines.sum(1), authors, weights)
        return BY_LINE * by_line + (1 - BY_LINE) * by_window

"""Nagy (2022), appendix A.1: the passage as one stream of syllables."""

import torch
from torch import Tensor, nn

from varro.neural.networks.network import Dropout, VerseClassifier, initialise_as_keras

CELLS = 32
_ROUNDING = 32  # of a stream's length: the CPU's kernels are compiled anew for every length


class Recurrent(VerseClassifier):
    """Padding is masked by moving it to the end, in each direction, and stopping before it.

    That gives what packed sequences give, and leaves the fused LSTM kernels in use.
    """

    def __init__(self, embedding: nn.Module, size: int, authors: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.dropout = Dropout(0.2)
        self.forwards = nn.LSTM(size, CELLS)
        self.backwards = nn.LSTM(size, CELLS)
        self.second = nn.LSTM(2 * CELLS, CELLS)
        self.head = nn.Sequential(
            nn.BatchNorm1d(CELLS),
            Dropout(0.2),
            nn.Linear(CELLS, 64),
            nn.ReLU(),
            Dropout(0.2),
            nn.Linear(64, authors),
        )
        initialise_as_keras(self)

    def classify(self, embedded: Tensor, filled: Tensor) -> Tensor:
        filled = filled.flatten(1)  # (B, L W)
        lengths = filled.sum(1)
        steps = -(-int(lengths.max()) // _ROUNDING) * _ROUNDING
        window = torch.arange(len(filled), device=filled.device)
        step = torch.arange(steps, device=filled.device)[:, None]
        last = lengths - 1
        in_order = (lengths.cumsum(0) - lengths) + torch.minimum(step, last)  # (T, B)
        reverse = (last - step).clamp(min=0) * len(window) + window

        stream = self.dropout(_take(embedded, filled.flatten().nonzero()[in_order, 0]))  # (T, B, D)
        ahead = self.forwards(stream)[0]
        behind = _take(self.backwards(_take(stream, reverse))[0], reverse)
        states = self.second(self.dropout(torch.cat([ahead, behind], -1)))[0]
        return self.head(_take(states, last * len(window) + window))


def _take(vectors: Tensor, index: Tensor) -> Tensor:
    return vectors.flatten(0, -2).index_select(0, index.flatten()).view(*index.shape, -1)

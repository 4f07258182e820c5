"""Nagy (2022), appendix A.2: the passage as a picture, with a syllable for a pixel."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from varro.neural.networks.network import Dropout, VerseClassifier, initialise_as_keras

FILTERS = (24, 48)
KERNEL = (2, 4)  # syllables, lines
SAME = (0, 0, 1, 2, 0, 1)  # Keras's padding for that kernel: of channels, lines and syllables


class Convolutional(VerseClassifier):
    def __init__(
        self, embedding: nn.Module, shape: tuple[int, int, int], authors: int, pooling: str
    ) -> None:
        super().__init__()
        self.lines, width, size = shape
        self.embedding = embedding
        self.first = _Block(size, FILTERS[0], pooling)
        self.last = _Block(*FILTERS, pooling)
        self.head = nn.Sequential(
            nn.Flatten(),
            Dropout(0.5),
            nn.Linear(self.lines // 4 * (width // 4) * FILTERS[1], 64),
            nn.Linear(64, 64),  # the paper gives neither dense layer an activation
            Dropout(0.5),
            nn.Linear(64, authors),
        )
        initialise_as_keras(self)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def embed(self, inputs: Tensor) -> Tensor:
        """The picture is stored on its side, since a CPU convolves long rows faster."""
        return self.embedding(inputs.transpose(1, 2)).transpose(1, 2)

    def classify(self, embedded: Tensor, filled: Tensor) -> Tensor:
        if embedded.shape[1] != self.lines:
            embedded = embedded[:, self.rows(embedded.shape[1])]
        return self.head(self.last(self.first(embedded.transpose(1, 2))))

    def rows(self, lines: int) -> Tensor:
        """The line in each row of the picture: a short passage is repeated to fill it."""
        return torch.arange(self.lines) % lines


class _Block(nn.Module):
    def __init__(self, channels: int, filters: int, pooling: str) -> None:
        super().__init__()
        self.dropout = Dropout(0.25)
        self.convolution = nn.Conv2d(channels, filters, KERNEL)
        self.activation = nn.ReLU(inplace=True)
        self.pool = nn.MaxPool2d(2) if pooling == "max" else _average_pool
        self.norm = nn.BatchNorm2d(filters)

    def forward(self, picture: Tensor) -> Tensor:  # (B, W, L, D) -> (B, W/2, L/2, filters)
        padded = functional.pad(self.dropout(picture), SAME)
        features = self.activation(self.convolution(padded.permute(0, 3, 1, 2)))
        return self.norm(self.pool(features)).permute(0, 2, 3, 1)


def _average_pool(features: Tensor) -> Tensor:  # (B, C, W, L) -> (B, C, W/2, L/2)
    """As ``nn.AvgPool2d(2)``, which is slow in bfloat16. W and L must be even."""
    columns = torch.add(*features.permute(0, 2, 3, 1).unflatten(1, (-1, 2)).unbind(2))
    return (torch.add(*columns.unflatten(2, (-1, 2)).unbind(3)) / 4).permute(0, 3, 1, 2)

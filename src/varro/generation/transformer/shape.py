"""What the PyTorch network and the numpy sampler must agree on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

HEAD = 64  # the width of an attention head
LOGIT_CAP = 20.0
EPSILON = 1e-6
STYLE_SCALE = 0.1


@dataclass(frozen=True)
class Shape:
    tokens: int = 4096
    width: int = 256
    layers: int = 4
    hidden: int = 768
    pairs: int = 16381  # rows in the hashed table of token pairs
    context: int = 128

    def pair(self, before: Any, token: Any) -> Any:
        """The row for a token with the one before it, from arrays or tensors."""
        return (before * 40503 + token * 9973) % self.pairs

    def rotations(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Cosines and sines of the rotary positions, (context, HEAD / 2)."""
        angles = np.outer(np.arange(self.context), 2000.0 ** -np.linspace(0, 1, HEAD // 2))
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

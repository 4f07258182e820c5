"""The Muon optimiser (Jordan et al. 2024). PyTorch's own always computes in bfloat16, which
many processors can only emulate, slowly."""

from collections.abc import Iterable

import torch
from torch import Tensor

from varro.nn.device import mixed_precision

_MOMENTUM = 0.95
_POLYNOMIAL = 3.4445, -4.7750, 2.0315  # whose iteration takes every singular value to about 1


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised. ``like_adamw`` scales it to take AdamW's learning rate."""

    def __init__(
        self, matrices: Iterable[Tensor], lr: float, weight_decay: float, like_adamw: bool = False
    ) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})
        self.like_adamw = like_adamw

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                if matrix.grad is None:
                    continue
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                with mixed_precision(matrix.device):
                    update = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                rows, columns = matrix.shape
                scale = 0.04 * max(rows, columns) if self.like_adamw else max(1, rows / columns)
                matrix.sub_(update, alpha=group["lr"] * scale**0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """By five steps of the Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = _POLYNOMIAL
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix

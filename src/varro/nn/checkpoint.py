"""A training run's state, kept beside its output so that the same command resumes it."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from varro.errors import VarroError
from varro.models import Manifest, load_model, save_model

Weights = Mapping[str, Tensor]
_KIND = "checkpoint"


class Checkpoint:
    """Its name comes from ``run``, which is all that decides the result. So a run never resumes
    from another's weights, and two that share a checkpoint may each go on from the other's."""

    def __init__(self, output: Path, run: bytes) -> None:
        self.path = output.with_name(f"{output.name}.{hashlib.sha256(run).hexdigest()[:8]}.{_KIND}")
        self.record: dict[str, Any] = {}  # as it was saved; empty for a new run
        self._parts: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
        with suppress(VarroError):  # without a sound one, the run starts from the beginning
            file = load_model(self.path, _KIND)
            self.record = file.manifest.settings
            for key, array in file.arrays.items():
                part, _, name = key.rpartition("/")
                self._parts[part][name] = torch.from_numpy(array)
            print(f"Resuming from {self.path}.", file=sys.stderr)

    def save(
        self, record: dict[str, Any], now: Weights, best: Weights, optimisers: Sequence[Optimizer]
    ) -> None:
        parts = {"now": now, "best": best}
        for number, optimiser in enumerate(optimisers):
            for index, state in optimiser.state_dict()["state"].items():
                parts[f"{number}/{index}"] = state
        arrays = {
            f"{part}/{name}": values.detach().cpu().numpy()
            for part, tensors in parts.items()
            for name, values in tensors.items()
        }
        save_model(self.path, Manifest(_KIND, record), arrays)

    def restore(self, now: Weights, optimisers: Sequence[Optimizer]) -> Weights:
        """Puts back what was saved. Returns the best weights."""
        parts, self._parts = self._parts, defaultdict(dict)  # not to hold them twice
        assign(now, parts["now"])
        for number, optimiser in enumerate(optimisers):
            trained = [weights for group in optimiser.param_groups for weights in group["params"]]
            states = {
                index: {  # fused Adam needs its moments laid out as the weights are
                    name: saved[0] if name == "step" else torch.empty_like(weights).copy_(saved)
                    for name, saved in parts[f"{number}/{index}"].items()
                }
                for index, weights in enumerate(trained)
            }
            optimiser.load_state_dict({**optimiser.state_dict(), "state": states})
        return parts["best"] or copy(now)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


def learned_weights(network: nn.Module) -> Weights:
    """What training changes: the parameters that are not frozen, and running statistics."""
    saved = network.state_dict()
    buffers = {name: values for name, values in network.named_buffers() if name in saved}
    return buffers | {name: w for name, w in network.named_parameters() if w.requires_grad}


def reseed(*place: int) -> None:
    """Makes chance depend on the place in a run, and not on where the run was resumed."""
    torch.manual_seed(np.random.SeedSequence(place).generate_state(1)[0])


def copy(weights: Weights) -> Weights:
    return {name: values.detach().to("cpu", copy=True) for name, values in weights.items()}


@torch.no_grad()
def assign(weights: Weights, saved: Weights) -> None:
    for name, values in saved.items():
        weights[name].copy_(values.reshape(weights[name].shape))

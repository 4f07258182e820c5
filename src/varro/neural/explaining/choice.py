"""The methods of explanation, and which suit each network."""

from typing import Literal

from varro.errors import VarroError
from varro.neural.networks.designs import NAMES, Kind

Method = Literal[
    "contributions",
    "occlusion",
    "integrated-gradients",
    "saliency",
    "smoothgrad",
    "grad-cam",
    "score-cam",
]
# The first for each network is the most faithful, and the default.
METHODS: dict[Kind, tuple[Method, ...]] = {
    "additive": ("contributions", "occlusion", "integrated-gradients", "saliency", "smoothgrad"),
    "cnn": ("occlusion", "integrated-gradients", "saliency", "smoothgrad", "grad-cam", "score-cam"),
    "lstm": ("integrated-gradients", "occlusion", "saliency", "smoothgrad"),
}
SIGNED = ("contributions", "occlusion", "integrated-gradients")  # in the units of the score


def chosen_method(method: Method | None, kind: Kind, signed: bool) -> Method:
    suitable = [each for each in METHODS[kind] if each in SIGNED or not signed]
    if method is not None and method not in suitable:
        fault = "Patterns cannot be found" if signed else f"The {NAMES[kind]} cannot be explained"
        raise VarroError(f"{fault} by '{method}'. Choose from: {', '.join(suitable)}.")
    return method or suitable[0]

"""The metrical and sound profile, per line of each metre."""

import re

import numpy as np

from varro.document import Document
from varro.errors import VarroError
from varro.features.measures import Hits, Measure, Measures
from varro.metre import Feature, profile
from varro.support.arrays import Array

_ENOUGH_LINES = 100


def metrical(text: Document) -> Measures:
    if not text.scansion.scanned.any():
        raise VarroError(f"No line of {text.name} scans. `varro scan` shows why.")
    lengths = np.array([len(line) for line in text.passage.lines])
    ends = np.cumsum(lengths + 1) - 1

    def lines(weights: Array) -> Hits:
        return Hits(ends - lengths, ends, weights.astype(int)).where(weights != 0)

    features, counts, applies = profile(text.scansion)
    # A few stray lines, such as the hexameters in Horace's Odes, must not stand for the text.
    fewest = min(_ENOUGH_LINES, text.scansion.scanned.sum() / 10)
    metres = {feature.metre for feature in features}
    usual = {metre for metre in metres if text.scansion.in_metre(metre).sum() >= fewest}
    return {
        _column(feature): Measure(lines(count), lines(base * (feature.metre in usual)))
        for feature, count, base in zip(features, counts.T, applies.T, strict=True)
    }


def _column(feature: Feature) -> str:
    """As hexameter_spondee_in_first_foot."""
    name = f"{feature.metre} {feature.name.removeprefix(feature.metre)}".replace("'s", "")
    return "_".join(word for word in re.findall(r"\w+", name) if word not in ("a", "the"))

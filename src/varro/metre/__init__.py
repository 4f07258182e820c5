"""Metres as automata, the scanner, and metrical features."""

from varro.metre.automaton import Automaton, quantities_of, shape_of
from varro.metre.command import scan
from varro.metre.features import Feature, LineFeatures, line_features
from varro.metre.scanner import scan_passage
from varro.metre.scansion import Scansion, Syllable

__all__ = [
    "Automaton",
    "Feature",
    "LineFeatures",
    "Scansion",
    "Syllable",
    "line_features",
    "quantities_of",
    "scan",
    "scan_passage",
    "shape_of",
]

"""Metres as automata, the scanner, and metrical features."""

from varro.metre.command import scan, scansion_report
from varro.metre.metres.automaton import Automaton, quantities_of, shape_of
from varro.metre.scanner import scan_passage
from varro.metre.scansion import Scansion, Syllable
from varro.metre.style.features import Feature, LineFeatures, line_features
from varro.metre.style.profiles import beside_the_poets, profile, rates, reference_rates
from varro.metre.style.rarity import metrical_rarity

__all__ = [
    "Automaton",
    "Feature",
    "LineFeatures",
    "Scansion",
    "Syllable",
    "beside_the_poets",
    "line_features",
    "metrical_rarity",
    "profile",
    "quantities_of",
    "rates",
    "reference_rates",
    "scan",
    "scan_passage",
    "scansion_report",
    "shape_of",
]

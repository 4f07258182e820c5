"""Counting features of style, and comparing and classifying texts by them."""

from varro.stylometry.classifying import classify
from varro.stylometry.comparing import compare
from varro.stylometry.counting import features

__all__ = ["classify", "compare", "features"]

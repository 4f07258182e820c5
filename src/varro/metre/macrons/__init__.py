"""The length of every vowel, in prose or verse: from words, their grammar and any metre."""

from varro.metre.macrons.marking import marked_lines, with_metre
from varro.metre.macrons.quantities import Quantities, find_quantities

__all__ = ["Quantities", "find_quantities", "marked_lines", "with_metre"]

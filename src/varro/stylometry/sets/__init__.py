"""What can be counted."""

from varro.stylometry.sets.choice import Counting

__all__ = ["Counting"]

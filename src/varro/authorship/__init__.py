"""Whose style is this? Attribution among candidates."""

from varro.authorship.attribution import attribute
from varro.authorship.collection import hands
from varro.authorship.training import train_profiles

__all__ = ["attribute", "hands", "train_profiles"]

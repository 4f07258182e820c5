"""What training a generator yields."""

from typing import NamedTuple

from varro.models.file import Arrays
from varro.nn.loop import Check


class Learned(NamedTuple):
    arrays: Arrays  # for a model file
    history: list[Check]

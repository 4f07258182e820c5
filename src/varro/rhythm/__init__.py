"""The rhythm of prose: clausulae, the cursus, and hiatus."""

from varro.rhythm.clausulae import Clausulae, find_clausulae
from varro.rhythm.command import rhythm, rhythm_report

__all__ = ["Clausulae", "find_clausulae", "rhythm", "rhythm_report"]

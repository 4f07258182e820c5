"""Surprise: character models, and what they do not expect."""

from varro.surprisal.command import surprise
from varro.surprisal.models import CharacterModel

__all__ = ["CharacterModel", "surprise"]

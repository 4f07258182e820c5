"""Surprise: character models, and what they do not expect."""

from varro.surprisal.characters.model import CharacterModel
from varro.surprisal.command import strangest, surprise

__all__ = ["CharacterModel", "strangest", "surprise"]

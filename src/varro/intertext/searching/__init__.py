"""Words, lemmas, phrases, grammar and places in the verse: ``varro search``."""

from varro.intertext.searching.command import search

__all__ = ["search"]

"""``varro tag``: a text with each word parsed, as a table, a glossed page and CoNLL-U."""

from varro.parsing.command import tag

__all__ = ["tag"]

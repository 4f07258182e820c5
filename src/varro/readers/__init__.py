"""From files to passages."""

from varro.readers.loading import Reading, TextSource, load, load_corpus

__all__ = ["Reading", "TextSource", "load", "load_corpus"]

"""From files to passages."""

from varro.readers.conllu import Sentence, Token
from varro.readers.folders import text_files
from varro.readers.languages import normalise
from varro.readers.loading import (
    Reading,
    TextSource,
    load,
    load_corpus,
    parse,
    read_conllu,
    read_pedecerto,
)
from varro.readers.pedecerto import PedecertoLine, PedecertoWord

__all__ = [
    "PedecertoLine",
    "PedecertoWord",
    "Reading",
    "Sentence",
    "TextSource",
    "Token",
    "load",
    "load_corpus",
    "normalise",
    "parse",
    "read_conllu",
    "read_pedecerto",
    "text_files",
]

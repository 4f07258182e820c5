"""From files to passages."""

from varro.readers.ascriptions import load_authored, load_authors
from varro.readers.conllu import Sentence, Token
from varro.readers.folders import text_files
from varro.readers.languages import normalise
from varro.readers.loading import (
    TextSource,
    load,
    load_corpus,
    parse,
    read_conllu,
    read_pedecerto,
)
from varro.readers.options import Reading
from varro.readers.pedecerto import PedecertoLine, PedecertoWord

__all__ = [
    "PedecertoLine",
    "PedecertoWord",
    "Reading",
    "Sentence",
    "TextSource",
    "Token",
    "load",
    "load_authored",
    "load_authors",
    "load_corpus",
    "normalise",
    "parse",
    "read_conllu",
    "read_pedecerto",
    "text_files",
]

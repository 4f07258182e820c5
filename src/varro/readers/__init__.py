"""From files to passages."""

from varro.languages import normalise
from varro.readers.ascriptions import load_authored, load_authors
from varro.readers.conllu import Sentence, Token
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
from varro.support.folders import text_files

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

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
from varro.readers.overruling import FileRow, file_rows
from varro.readers.pedecerto import PedecertoLine, PedecertoWord
from varro.readers.word_ids import unknown_share, unknown_words
from varro.support.folders import text_files

__all__ = [
    "FileRow",
    "PedecertoLine",
    "PedecertoWord",
    "Reading",
    "Sentence",
    "TextSource",
    "Token",
    "file_rows",
    "load",
    "load_authored",
    "load_authors",
    "load_corpus",
    "normalise",
    "parse",
    "read_conllu",
    "read_pedecerto",
    "text_files",
    "unknown_share",
    "unknown_words",
]

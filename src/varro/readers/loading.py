"""Finds the files that a TEXT argument names, and reads them."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypeAlias, TypedDict, Unpack

import numpy as np

from varro.greek import sentences as greek_sentences
from varro.greek import spelling as greek_spelling
from varro.latin import sentences as latin_sentences
from varro.latin import spelling as latin_spelling
from varro.text import WORD, Corpus, Form, Language, Passage, Source, Vocabulary, Work

TextSource: TypeAlias = str | os.PathLike[str] | Passage


class Reading(TypedDict, total=False):
    """The options of every command that reads a text."""

    passage: str | None
    """Only these lines, by citation: 2.567-588, or 4 for a book."""
    language: Literal["latin", "greek"] | None
    """Override the language that Varro recognises."""
    form: Form | None
    """Override whether the text is verse or prose."""
    input_format: Literal["text", "docx", "tess", "tei", "pedecerto", "conllu"] | None
    """Override the file format that Varro recognises."""


def normalise(word: str) -> str:
    greek = re.search("[\u0370-\u03ff\u1f00-\u1fff]", word)
    return (greek_spelling if greek else latin_spelling).normalise(word)


def load(text: TextSource, **reading: Unpack[Reading]) -> Passage:
    """One text. A folder's files are read as one work, in natural order."""
    return load_corpus([text], **reading).passages[0]


def load_corpus(texts: Iterable[TextSource], **reading: Unpack[Reading]) -> Corpus:
    """Several texts over one vocabulary. Each file in a folder is a text of its own."""
    vocabulary, passages = Vocabulary(normalise), []
    for text in texts:
        if not isinstance(text, Passage):
            content = Path(text).read_bytes()
            rows = [row for row in content.decode("utf-8-sig").splitlines() if row.strip()]
            tess = [re.match(r"\s*<[^>]*?([^\s>]*)>\s*(.*)", row) for row in rows]
            refs = [m[1] if m else str(i + 1) for i, m in enumerate(tess)]
            lines = [m[2] if m else row for m, row in zip(tess, rows, strict=True)]
            words = [WORD.findall(line) for line in lines]
            greek = len(re.findall("[α-ω]", " ".join(lines[:50]))) > len(" ".join(lines[:50])) / 4
            work = Work(
                Path(text).stem,
                None,
                Language("greek", greek_sentences.sentence_ends)
                if greek
                else Language("latin", latin_sentences.sentence_ends),
                reading.get("form")
                or ("verse" if np.percentile(list(map(len, lines)), 90) < 70 else "prose"),
                refs,
                lines,
                vocabulary,
                vocabulary.encode([word for line in words for word in line]),
                np.cumsum([0, *map(len, words)]),
                (Source(Path(text).name, hashlib.sha256(content).hexdigest()),),
            )
            text = Passage(work, 0, len(lines))
        citation = reading.get("passage")
        passages.append(text.select(citation) if citation else text)
    return Corpus(passages, vocabulary)

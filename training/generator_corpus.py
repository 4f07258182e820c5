"""The generator's corpus: Tesserae, then whatever Perseus and Hypotactic add to it."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from itertools import groupby
from typing import NamedTuple

import numpy as np

from training import hypotactic
from training.data import collection
from varro.catalogue.authors import canonical_author
from varro.errors import VarroError
from varro.generation.alphabet import WORDS, plain_line
from varro.generation.corpus import Style, TrainingText, without_duplicates
from varro.readers import load, parse, text_files
from varro.text import Passage
from varro.text.runs import run_hashes, word_hashes

SOURCES = [
    "Tesserae Project, Latin texts, CLTK edition (UB Public License 1.0)",
    "Perseus Digital Library, canonical-latinLit (CC BY-SA 4.0)",
    "David Chamberlain, hypotactic.com (CC BY 4.0)",
]
LICENCE = "CC BY-SA 4.0"

# The books behind the reference figures for the dissertation's recipe.
TEST = "vergil.aeneid.part.6 vergil.aeneid.part.11 caesar.de_bello_gallico.part.5"
VALIDATION = "vergil.eclogues statius.thebaid.part.3 ovid.tristia.part.5 cicero.pro_m_caelio"
DOUBTFUL = """caesar.de_bello_gallico.part.8 seneca.octavia seneca.hercules_oetaeus
    ovid.heroides.part.2* pseudo_* q_cicero.* anonymous.* aristotle.*"""
ELEGIAC = """ovid.[aefhit]* ovid.medicamina* propertius.* tibullus.* rutilius.*
    dracontius.satisfactio"""
HEXAMETER = """vergil.* ovid.metamorphoses.* lucretius.* lucan.* statius.* silius_italicus.*
    valerius_flaccus.* manilius.* juvenal.* persius.* horace.satires.* horace.ars_poetica
    italicus.* ennius.* claudian.* dracontius.* priscian.* polignac.*"""
QUOTATION = 6  # words shared with a test book that remove another author's line


class Corpus(NamedTuple):
    training: list[TrainingText]
    validation: list[TrainingText]
    test: list[TrainingText]


def matches(title: str, patterns: str) -> bool:
    return any(fnmatch(title, pattern) for pattern in patterns.split())


def tesserae(titles: str = "*") -> Iterator[Passage]:
    """The held-out books come first."""
    files = text_files(collection("tesserae-latin"))
    files = [file for file in files if file.suffix == ".tess" and matches(file.stem, titles)]
    return map(load, sorted(files, key=lambda f: not matches(f.stem, f"{TEST} {VALIDATION}")))


def passages() -> Iterator[Passage]:
    """Every Latin text of the three collections."""
    yield from tesserae()
    for file in sorted(collection("perseus-latin").rglob("*-lat*.xml")):
        try:
            yield load(file)
        except VarroError as error:
            print(f"Left out: {error}")
    for _, lines in groupby(hypotactic.lines("latin"), lambda line: line.poet):
        yield parse("\n".join(line.text for line in lines), language="latin", form="verse")


def dactylic_verse() -> Corpus:
    return corpus(list(tesserae(f"{HEXAMETER} {ELEGIAC}")))


def corpus(texts: Sequence[Passage], unseen: Sequence[Passage] = ()) -> Corpus:
    """Without quotations of the test books, or of ``unseen``."""
    documents = [
        TrainingText(author_of(text), style_of(text), text.work.title, lines)
        for text, lines in zip(texts, without_duplicates(texts), strict=True)
        if len(lines) > len(text) // 20  # what is left of a duplicate is its variants
    ]
    test = [document for document in documents if matches(document.title, TEST)]
    validation = [document for document in documents if matches(document.title, VALIDATION)]
    training = [d for d in documents if not matches(d.title, f"{TEST} {VALIDATION}")]
    books = [*test, *(TrainingText(text.name, "verse", "", text.lines) for text in unseen)]
    return Corpus(_without_quotations(training, books), validation, test)


def author_of(text: Passage) -> str:
    """Only Tesserae's files are labelled: the others' additions are largely spurious works."""
    if text.work.input_format != "tess" or matches(text.work.title, DOUBTFUL):
        return ""
    return canonical_author(text.work.title.split(".")[0].replace("_", " ").title())


def style_of(text: Passage) -> Style:
    if matches(text.work.title, ELEGIAC):
        return "elegiac"
    return "hexameter" if matches(text.work.title, HEXAMETER) else text.form


def _runs(line: str) -> np.ndarray:
    return run_hashes(word_hashes(WORDS.findall(plain_line(line))), QUOTATION)


def _without_quotations(
    documents: list[TrainingText], books: list[TrainingText]
) -> list[TrainingText]:
    quoted = set(np.concatenate([_runs(" ".join(book.lines)) for book in books]).tolist())
    authors = {book.author for book in books}
    return [
        document
        if document.author in authors or quoted.isdisjoint(_runs(" ".join(document.lines)).tolist())
        else document._replace(
            lines=[line for line in document.lines if quoted.isdisjoint(_runs(line).tolist())]
        )
        for document in documents
    ]

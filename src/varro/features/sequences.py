"""A document as a sequence of symbols, of which n-grams are made."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from varro.document import Document
from varro.errors import VarroError
from varro.features.labels import Labels
from varro.features.measures import tagging_of
from varro.features.traits import TRAITS, Trait
from varro.grammar import PARTS_OF_SPEECH
from varro.languages import normalise
from varro.support.arrays import Array
from varro.text.ragged import renumber

SPACE = "_"
UPOS = sorted({*PARTS_OF_SPEECH} - {"PUNCT", "SYM"})


class Stream(NamedTuple):
    symbols: Array  # negative where a word has none
    words: Array  # the word that each belongs to
    names: Sequence[str] | None = None  # of the symbols, unless all texts number them alike
    sentences: Array | None = None  # the sentence of each, where no gram may leave its own


def words(text: Document) -> Stream:
    """By their ids in the vocabulary."""
    return Stream(text.passage.word_ids, np.arange(len(text.passage.word_ids)))


def characters(text: Document) -> Stream:
    """The letters of the normalised words, with one space after each word."""
    string = SPACE.join([*text.passage.words, ""])
    codes = np.frombuffer(string.encode("utf-32-le"), np.int32)
    lengths = np.diff(np.flatnonzero(codes == ord(SPACE)), prepend=-1)
    letters, symbols = renumber(codes)
    return Stream(symbols, np.repeat(np.arange(len(lengths)), lengths), [*map(chr, letters)])


def lemmas(text: Document) -> Stream:
    tagging = tagging_of(text)
    labels = Labels.of(tagging.lemmas.tolist()).map(lambda lemma: normalise(lemma) or lemma)
    if labels.names == ["_"]:
        raise VarroError(f"{text.name} gives no lemmas. Count its words, or give the plain text.")
    return Stream(labels.codes, tagging.hosts, labels.names)


def parts_of_speech(text: Document, enclitics: bool = True) -> Stream:
    """By their places in ``UPOS``. Any other tag is X."""
    tagging = tagging_of(text)
    numbers = [UPOS.index(tag.upos if tag.upos in UPOS else "X") for tag in tagging.tag_table]
    symbols, lengths = np.array(numbers, np.int8)[tagging.tag_ids], np.diff(tagging.sentence_starts)
    sentences = np.repeat(np.arange(len(lengths)), lengths)
    kept = (np.diff(tagging.hosts, prepend=-1) > 0) | enclitics
    return Stream(symbols[kept], tagging.hosts[kept], None, sentences[kept])


def trait(name: str, text: Document) -> Stream:
    """The labels of one of attribution's traits."""
    labels = traits_of(text)[name].labels(text)
    return Stream(
        labels.codes, np.arange(len(labels.codes)), [f"{name}: {n}" for n in labels.names]
    )


def traits_of(text: Document) -> dict[str, Trait]:
    return TRAITS[text.language.name, text.passage.form]

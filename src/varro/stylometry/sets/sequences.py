"""The symbols that n-grams are made of."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from varro.errors import VarroError
from varro.grammar import PARTS_OF_SPEECH, Tagging
from varro.readers import normalise
from varro.stylometry.sets.annotations import Annotated
from varro.stylometry.sets.grams import Alphabet, Stream
from varro.stylometry.texts import Text
from varro.text import Vocabulary

SPACE = "_"
UPOS = sorted({*PARTS_OF_SPEECH} - {"PUNCT", "SYM"})
_MOST_LEMMAS = 2_000_000


def words(forms: Sequence[str]) -> Alphabet:
    def read(text: Text, _: None) -> Stream:
        return Stream(text.passage.word_ids, np.arange(text.size))

    return Alphabet(forms, len(forms), read)


def characters(forms: Sequence[str]) -> Alphabet:
    """The letters of the normalised words, with one space after each word."""
    letters = sorted({SPACE, *"".join(forms)})
    numbers = np.zeros(ord(letters[-1]) + 1, np.int32)
    numbers[list(map(ord, letters))] = range(len(letters))

    def read(text: Text, _: None) -> Stream:
        string = SPACE.join([*text.passage.words, ""])
        codes = np.frombuffer(string.encode("utf-32-le"), np.uint32)
        lengths = np.diff(np.flatnonzero(codes == ord(SPACE)), prepend=-1)
        return Stream(numbers[codes], np.repeat(np.arange(len(lengths)), lengths))

    return Alphabet(letters, len(letters), read, joiner="")


def lemmas() -> Alphabet:
    vocabulary = Vocabulary(lambda lemma: normalise(lemma) or lemma)

    def read(_: Text, observed: tuple[list[str], Stream]) -> Stream:
        own, stream = observed
        return stream._replace(symbols=vocabulary.encode(own)[stream.symbols])

    return Alphabet(vocabulary.forms, _MOST_LEMMAS, read, _lemmas)


def parts_of_speech(enclitics: bool = True) -> Alphabet:
    return Alphabet(UPOS, len(UPOS), lambda _, stream: stream, partial(_tags, enclitics))


def _lemmas(text: Annotated, _: object) -> tuple[list[str], Stream]:
    """The text's own lemmas, and the text as places among them."""
    own = Vocabulary(str)
    symbols = own.encode(text.tagging.lemmas.tolist())
    if own.forms == ["_"]:
        raise VarroError(f"{text.name} gives no lemmas. Count its words, or give the plain text.")
    return own.forms, Stream(symbols, text.tagging.hosts)


def _tags(enclitics: bool, text: Annotated, _: object) -> Stream:
    tagging = text.tagging
    lengths = np.diff(tagging.sentence_starts)
    sentences = np.repeat(np.arange(len(lengths)), lengths)
    kept = (np.diff(tagging.hosts, prepend=-1) > 0) | enclitics
    return Stream(_upos_numbers(tagging)[kept], tagging.hosts[kept], sentences[kept])


def _upos_numbers(tagging: Tagging) -> NDArray[np.int8]:
    """Each token's place in ``UPOS``. Any other tag is X."""
    numbers = [UPOS.index(tag.upos if tag.upos in UPOS else "X") for tag in tagging.tag_table]
    return np.array(numbers, np.int8)[tagging.tag_ids]

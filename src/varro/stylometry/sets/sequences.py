"""The symbols that n-grams are made of."""

from collections.abc import Sequence

import numpy as np

from varro.stylometry.sets.grams import Alphabet, Stream
from varro.stylometry.texts import Text

SPACE = "_"


def words(forms: Sequence[str]) -> Alphabet:
    def read(text: Text) -> Stream:
        return Stream(text.passage.word_ids, np.arange(text.size))

    return Alphabet(forms, len(forms), read)


def characters(forms: Sequence[str]) -> Alphabet:
    """The letters of the normalised words, with one space after each word."""
    letters = sorted({SPACE, *"".join(forms)})
    numbers = np.zeros(ord(letters[-1]) + 1, np.int32)
    numbers[list(map(ord, letters))] = range(len(letters))

    def read(text: Text) -> Stream:
        string = SPACE.join([*text.passage.words, ""])
        codes = np.frombuffer(string.encode("utf-32-le"), np.uint32)
        lengths = np.diff(np.flatnonzero(codes == ord(SPACE)), prepend=-1)
        return Stream(numbers[codes], np.repeat(np.arange(len(lengths)), lengths))

    return Alphabet(letters, len(letters), read, joiner="")

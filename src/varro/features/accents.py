"""Greek without accents or breathings, as inscriptions and some editions have it."""

import re
import unicodedata
from dataclasses import replace

from varro.languages import normalise
from varro.text import Passage, Vocabulary

_MARKS = re.compile("(?<=[αεηιουωρΑΕΗΙΟΥΩΡ])[\u0300-\u036f]+")
_ACCENT, _BREATHING = re.compile("[\u0301\u0342]"), re.compile("[\u0313\u0314]")
_SAMPLE = 500  # words
_MARKED = 0.1  # of the words: an edition accents nine in ten, and gives a breathing to four


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _MARKS.sub("", unicodedata.normalize("NFD", text)))


def marks_used(passage: Passage) -> tuple[bool, bool]:
    """Whether the words have accents, and whether breathings. Latin's forms have neither."""
    ids, forms = passage.word_ids, passage.work.vocabulary.forms
    words = [unicodedata.normalize("NFD", forms[i]) for i in ids[:: len(ids) // _SAMPLE + 1]]
    accents, breathings = (sum(map(bool, map(m.search, words))) for m in (_ACCENT, _BREATHING))
    return accents > _MARKED * len(words), breathings > _MARKED * len(words)


def without_marks(passages: list[Passage]) -> list[Passage]:
    """The same passages, over a new vocabulary, with neither accents nor breathings."""
    vocabulary = Vocabulary(normalise)
    ids = vocabulary.encode(list(map(unaccented, passages[0].work.vocabulary.forms)))
    works = {
        work: replace(
            work,
            lines=list(map(unaccented, work.lines)),
            vocabulary=vocabulary,
            word_ids=ids[work.word_ids],
        )
        for work in dict.fromkeys(passage.work for passage in passages)
    }
    return [replace(passage, work=works[passage.work]) for passage in passages]

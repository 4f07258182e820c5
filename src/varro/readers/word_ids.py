"""From lines to the ids of their words, and which of those Varro does not know."""

from collections import Counter
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from varro.languages.greek.spelling import without_closing_quotes
from varro.languages.latin.medieval import classical_forms, is_later_spelling
from varro.languages.word_list import are_known
from varro.readers.languages import greek_share, sample_of
from varro.text import Passage, Vocabulary

_SAMPLE = 1500  # words, in which a text's spelling shows


def encode(lines: list[str], vocabulary: Vocabulary) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """As ``Vocabulary.encode_lines``. A medieval spelling gets the id of the classical one."""
    if greek_share(sample_of(lines, 300)) > 0.2:
        lines = list(map(without_closing_quotes, lines))
    word_ids, line_starts = vocabulary.encode_lines(lines)
    if is_later_spelling(vocabulary.forms_of(word_ids[:: len(word_ids) // _SAMPLE + 1])):
        ids = np.arange(len(vocabulary.forms), dtype=np.int32)
        for later, classical in classical_forms(_count_forms(word_ids, vocabulary)).items():
            ids[vocabulary.form_ids[later]] = vocabulary.intern(classical)
        word_ids = ids[word_ids]
    return word_ids, line_starts


def _count_forms(word_ids: NDArray[np.int32], vocabulary: Vocabulary) -> dict[str, int]:
    used, counts = np.unique(word_ids, return_counts=True)
    return dict(zip(vocabulary.forms_of(used), counts.tolist(), strict=True))


def unknown_words(passage: Passage) -> Counter[str]:
    """The forms that are not in Varro's word list: damage, another language, or rare words."""
    counts = _count_forms(passage.word_ids, passage.work.vocabulary)
    return Counter(dict(compress(counts.items(), ~are_known(list(counts)))))


def unknown_share(passage: Passage) -> float:
    return unknown_words(passage).total() / max(len(passage.word_ids), 1)

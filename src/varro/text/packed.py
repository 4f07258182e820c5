"""A work packed for a worker process, without the vocabulary that it shares with a whole corpus."""

from dataclasses import replace

import numpy as np

from varro.text.corpus import Work
from varro.text.vocabulary import Vocabulary


class PackedWork:
    def __init__(self, work: Work) -> None:
        used, ids = np.unique(work.word_ids, return_inverse=True)
        self._forms = work.vocabulary.forms_of(used)
        empty = Vocabulary(work.vocabulary.normalise)
        self._work = replace(work, vocabulary=empty, word_ids=ids.astype(np.int32))

    def unpack(self) -> Work:
        vocabulary = Vocabulary(self._work.vocabulary.normalise)
        for form in self._forms:
            vocabulary.intern(form)
        return replace(self._work, vocabulary=vocabulary)

"""Lines of text as one array of letters: what a character model reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Floats, Ints
from varro.text import Passage
from varro.text.ragged import numbered, offsets, row_totals, stretches

_BATCH = 20_000  # lines or words, so that no step needs much memory


@dataclass(frozen=True)
class Letters:
    """Each word's letters, then a space or, after a line's last word, a line break."""

    spellings: list[str]  # each distinct word as the user spelt it
    forms: list[str]  # each distinct word as the model reads it
    spelling_ids: Ints  # for each word
    form_ids: Ints
    word_starts: Ints  # line i holds words word_starts[i]:word_starts[i + 1]

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> "Letters":
        """The passages' lines, end to end, in their normalised words."""
        parts = (p[at : at + _BATCH] for p in passages for at in range(0, len(p), _BATCH))
        spellings, spelling_ids = numbered(chain.from_iterable(part.spellings for part in parts))
        forms, form_ids = numbered(chain.from_iterable(p.words for p in passages))
        counts = np.concatenate([np.diff(passage.line_starts) for passage in passages])
        return cls(spellings, forms, spelling_ids, form_ids, offsets(counts))

    def __len__(self) -> int:
        return len(self.word_starts) - 1

    def take(self, lines: Ints) -> "Letters":
        """These lines, in this order."""
        lengths = self.words_per_line[lines]
        words = stretches(self.word_starts[lines], lengths)
        ids = self.spelling_ids[words], self.form_ids[words]
        return Letters(self.spellings, self.forms, *ids, offsets(lengths))

    @cached_property
    def words_per_line(self) -> Ints:
        return np.diff(self.word_starts)

    @cached_property
    def line_of_word(self) -> Ints:
        return np.repeat(np.arange(len(self)), self.words_per_line)

    @cached_property
    def _form_lengths(self) -> Ints:
        return np.fromiter(map(len, self.forms), np.int64, len(self.forms)) + 1

    @cached_property
    def word_lengths(self) -> Ints:
        """Each word's letters, and one for the space or line break after it."""
        return self._form_lengths[self.form_ids]

    @cached_property
    def letter_starts(self) -> Ints:
        """Where each word starts in ``symbols``."""
        return offsets(self.word_lengths)

    @cached_property
    def line_starts(self) -> Ints:
        """Where each line starts in ``symbols``."""
        return self.letter_starts[self.word_starts]

    @cached_property
    def line_lengths(self) -> Ints:
        return np.diff(self.line_starts)

    @cached_property
    def _code_points(self) -> NDArray[np.uint32]:
        return np.frombuffer(" ".join([*self.forms, ""]).encode("utf-32-le"), np.uint32)

    @cached_property
    def alphabet(self) -> str:
        """The line break, then every other symbol."""
        return "\n" + "".join(map(chr, np.flatnonzero(np.bincount(self._code_points))))

    @cached_property
    def symbols(self) -> NDArray[np.unsignedinteger[Any]]:
        """The letters, each as its place in the alphabet."""
        numbers = np.cumsum(np.bincount(self._code_points).clip(max=1))[self._code_points]
        numbers = numbers.astype(np.min_scalar_type(len(self.alphabet)))
        form_starts = offsets(self._form_lengths)[self.form_ids]
        batches = (slice(at, at + _BATCH) for at in range(0, len(form_starts) + 1, _BATCH))
        symbols = np.concatenate(
            [numbers[stretches(form_starts[words], self.word_lengths[words])] for words in batches]
        )
        symbols[self.line_starts[1:][self.line_lengths > 0] - 1] = 0
        return symbols

    def per_letter(self, bits: Floats) -> Floats:
        """Each line's mean of a value that every symbol has; NaN for a line without words."""
        lengths = np.where(self.line_lengths > 0, self.line_lengths, np.nan)
        return row_totals(bits, self.line_starts) / lengths

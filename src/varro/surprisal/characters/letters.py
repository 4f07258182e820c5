"""Lines of text as one array of letters: what a character model reads."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from varro.readers import normalise
from varro.text import WORD, Passage, Vocabulary

Indices = NDArray[np.int64]
Floats = NDArray[np.float64]


def starts_of(lengths: Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(lengths)])


def stretches(starts: Indices, lengths: Indices) -> Indices:
    """The ranges from each start, of each length, end to end."""
    offsets = starts_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def sum_within(values: NDArray[np.generic], starts: Indices) -> Floats:
    """The sum of each stretch of ``values``; 0 for an empty one."""
    sums, filled = np.zeros(len(starts) - 1), np.diff(starts) > 0
    sums[filled] = np.add.reduceat(values, starts[:-1][filled], dtype=float)
    return sums


@dataclass(frozen=True)
class Letters:
    """Each word's letters, then a space or, after a line's last word, a line break."""

    spellings: list[str]  # each distinct word as the user spelt it
    forms: list[str]  # each distinct word as the model reads it
    form_of_spelling: Indices
    spelling_ids: Indices  # one for each word
    word_starts: Indices  # line i holds words word_starts[i]:word_starts[i + 1]

    @classmethod
    def of(
        cls,
        passages: Sequence[Passage],
        word: re.Pattern[str] = WORD,
        spell: Callable[[str], str] | None = None,
    ) -> "Letters":
        """The passages' lines, end to end, with words normalised unless ``spell`` is given."""
        spellings = Vocabulary(str)
        line_break = spellings["\n"]
        word_or_break = re.compile(f"{word.pattern}|\n")
        ids = spellings.encode(
            word_or_break.findall("".join(f"{p.string}\n" for p in passages if p))
        )
        ends = np.flatnonzero(ids == line_break)
        forms = Vocabulary(spell or _normaliser(passages))
        form_ids = forms.encode(spellings.forms[1:]).astype(np.int64)
        spelling_ids = ids[ids != line_break].astype(np.int64) - 1
        word_starts = np.append(0, ends - np.arange(len(ends)))
        return cls(spellings.forms[1:], forms.forms, form_ids, spelling_ids, word_starts)

    def __len__(self) -> int:
        return len(self.word_starts) - 1

    def take(self, lines: Indices) -> "Letters":
        """These lines, in this order."""
        lengths = self.words_per_line[lines]
        words = stretches(self.word_starts[lines], lengths)
        return replace(self, spelling_ids=self.spelling_ids[words], word_starts=starts_of(lengths))

    @cached_property
    def words_per_line(self) -> Indices:
        return np.diff(self.word_starts)

    @cached_property
    def line_of_word(self) -> Indices:
        return np.repeat(np.arange(len(self)), self.words_per_line)

    @cached_property
    def form_ids(self) -> Indices:
        return self.form_of_spelling[self.spelling_ids]

    @cached_property
    def _form_lengths(self) -> Indices:
        return np.fromiter(map(len, self.forms), np.int64, len(self.forms)) + 1

    @cached_property
    def word_lengths(self) -> Indices:
        """Each word's letters, and one for the space or line break after it."""
        return self._form_lengths[self.form_ids]

    @cached_property
    def letter_starts(self) -> Indices:
        """Where each word starts in ``symbols``."""
        return starts_of(self.word_lengths)

    @cached_property
    def line_starts(self) -> Indices:
        """Where each line starts in ``symbols``."""
        return self.letter_starts[self.word_starts]

    @cached_property
    def line_lengths(self) -> Indices:
        return np.diff(self.line_starts)

    @cached_property
    def _code_points(self) -> NDArray[np.uint32]:
        return np.frombuffer(" ".join([*self.forms, ""]).encode("utf-32-le"), np.uint32)

    @cached_property
    def alphabet(self) -> str:
        """The line break, then every other symbol."""
        return "\n" + "".join(map(chr, np.flatnonzero(np.bincount(self._code_points))))

    @cached_property
    def symbols(self) -> Indices:
        """The letters, each as its place in the alphabet."""
        numbers = np.cumsum(np.bincount(self._code_points).clip(max=1))[self._code_points]
        form_starts = starts_of(self._form_lengths)[self.form_ids]
        symbols = numbers[stretches(form_starts, self.word_lengths)]
        symbols[self.line_starts[1:][self.line_lengths > 0] - 1] = 0
        return symbols

    @cached_property
    def columns(self) -> Indices:
        """How many symbols of its line come before each symbol."""
        return stretches(np.zeros(len(self), np.int64), self.line_lengths)

    def per_letter(self, bits: Floats) -> Floats:
        """Each line's mean of a value that every symbol has; NaN for a line without words."""
        lengths = np.where(self.line_lengths > 0, self.line_lengths, np.nan)
        return sum_within(bits, self.line_starts) / lengths


def _normaliser(passages: Sequence[Passage]) -> Callable[[str], str]:
    """``normalise``, without repeating what was done when the passages were read."""
    known: dict[str, str] = {}
    for vocabulary in {id(p.work.vocabulary): p.work.vocabulary for p in passages}.values():
        known |= zip(
            vocabulary, map(vocabulary.forms.__getitem__, vocabulary.values()), strict=True
        )
    return lambda spelling: known.get(spelling) or normalise(spelling)

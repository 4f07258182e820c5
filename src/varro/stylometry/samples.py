"""Sampling: which words of a text make a row of the table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from varro.errors import VarroError
from varro.features.measures import WHOLE, Selection
from varro.stylometry.texts import Item, Text

MAX_SAMPLES = 20_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample(Item):
    text: Text
    words: Selection

    @classmethod
    def of(cls, text: Text, words: Selection, number: int = 0) -> "Sample":
        name = f"{text.name} #{number}" if number else text.name
        return cls(name, text.author, text.work, text.label, text=text, words=words)

    @property
    def refs(self) -> tuple[str, str]:
        """The citations of its first and last words."""
        passage = self.text.passage
        run = range(self.text.size)[self.words] if isinstance(self.words, slice) else self.words
        first, last = np.searchsorted(passage.line_starts, [run[0], run[-1]], "right") - 1
        return passage.refs[first], passage.refs[last]


def whole(texts: Sequence[Text]) -> list[Sample]:
    return [Sample.of(text, WHOLE) for text in texts]


def consecutive(texts: Sequence[Text], size: int) -> list[Sample]:
    """Each text cut into runs of ``size`` words. What is left over is dropped."""
    _check(texts, size, sum(text.size // size for text in texts))
    return [
        Sample.of(text, slice(number * size, (number + 1) * size), number + 1)
        for text in texts
        for number in range(text.size // size)
    ]


def at_random(texts: Sequence[Text], size: int, draws: int, seed: int) -> list[Sample]:
    """From each text, ``draws`` bags of ``size`` words. No word is drawn twice in one bag."""
    _check(texts, size, draws * len(texts))
    random = np.random.default_rng(seed)
    return [
        Sample.of(text, np.sort(random.choice(text.size, size, replace=False)), number + 1)
        for text in texts
        for number in range(draws)
    ]


def windows(text: Text, size: int, step: int) -> list[Sample]:
    """Overlapping runs of ``size`` words, of which the last ends with the text."""
    _check([text], size, text.size // step)
    starts = [*range(0, text.size - size, step), text.size - size]
    return [Sample.of(text, slice(start, start + size), n) for n, start in enumerate(starts, 1)]


def _check(texts: Sequence[Text], size: int, count: int) -> None:
    if (shortest := min(texts, key=lambda text: text.size)).size < size:
        raise VarroError(
            f"{shortest.name} has {shortest.size:,} words, too few for a sample of {size:,}. "
            "Lower --sample, or leave that text out."
        )
    if count > MAX_SAMPLES:
        raise VarroError(
            f"That makes {count:,} samples, and the limit is {MAX_SAMPLES:,}. Take fewer or larger."
        )

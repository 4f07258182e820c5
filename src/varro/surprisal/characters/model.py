"""The choice of character model, and the ways to score text with one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from varro.errors import VarroError
from varro.support.arrays import Floats
from varro.surprisal.characters import background, holm, kneser_ney
from varro.surprisal.characters.grams import Split
from varro.surprisal.characters.letters import Letters
from varro.text import Passage

MethodName = Literal["kneser-ney", "holm"]
HIGHEST_ORDER = 12
MOST_LETTERS = 60_000_000
_USUAL_ORDERS = {"kneser-ney": 8, "holm": 5}


@dataclass(frozen=True)
class CharacterModel:
    """A model's settings. Training is counting, so it is done in the same pass as scoring."""

    method: MethodName = "kneser-ney"
    order: int | None = None  # None for the method's own

    def __post_init__(self) -> None:
        if self.method not in _USUAL_ORDERS:
            raise VarroError(f"There is no method '{self.method}'. Choose kneser-ney or holm.")
        if self.order is not None and self.order not in range(1, HIGHEST_ORDER + 1):
            raise VarroError(f"The order must be a whole number from 1 to {HIGHEST_ORDER}.")

    @property
    def gram_length(self) -> int:
        return int(self.order or _USUAL_ORDERS[self.method])

    def read(self, passages: Sequence[Passage]) -> Letters:
        """The passages' lines, end to end, spelt as this model needs them."""
        if sum(sum(map(len, passage.lines)) for passage in passages) > MOST_LETTERS:
            raise VarroError(
                f"A character model takes at most {MOST_LETTERS:,} characters, some 90 Iliads. "
                "Give fewer or shorter texts."
            )
        return holm.read(passages) if self.method == "holm" else Letters.of(passages)

    def letter_bits(self, letters: Letters, split: Split) -> Floats:
        """The surprise of every symbol, under the model of its own fold."""
        if self.method == "holm":
            return holm.letter_bits(letters, split, self.gram_length)
        return kneser_ney.letter_bits(letters, split, self.gram_length)[0]

    def bits_and_plain_bits(self, letters: Letters, split: Split) -> Floats:
        """``letter_bits``, above those of a model that sees no more than the background does."""
        if self.method == "kneser-ney":
            return kneser_ney.letter_bits(letters, split, self.gram_length, background.ORDER)
        plain = kneser_ney.letter_bits(letters, split, background.ORDER)
        return np.vstack([self.letter_bits(letters, split), plain])

    def score(self, training: Sequence[Passage], texts: Sequence[Passage] = ()) -> list[Floats]:
        """Bits per character of each line, for each training passage and then each text.

        A training passage is scored by a model of the other training passages; a text, by a model
        of them all. A line without words scores NaN.
        """
        passages = [*training, *texts]
        letters, sizes = self.read(passages), [len(passage) for passage in passages]
        fold = np.repeat(np.arange(len(passages)), sizes)
        learned = fold < len(training)
        # One training passage has no others: it is scored by a model of itself.
        split = Split(fold, learned, learned & (len(training) > 1))
        return np.split(letters.per_letter(self.letter_bits(letters, split)), np.cumsum(sizes)[:-1])

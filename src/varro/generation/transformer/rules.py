"""Which tokens may come next: those that lead to a known word, and in verse to one that fits."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from varro.generation.alphabet import MARKS, STOPS
from varro.generation.composing.openings import opening_states
from varro.generation.composing.request import TextSoFar
from varro.generation.composing.verse import (
    LINE_START,
    UNKNOWN_QUANTITIES,
    Shapes,
    States,
    WordShapes,
    metre_rules,
    typed_shapes,
)
from varro.generation.transformer.lexicon import Lexicon
from varro.generation.transformer.tokens import BREAKS
from varro.support.arrays import Flags

_LONGEST_SENTENCE = 90  # words, after which the next mark must be a stop
_SHORTEST_CLAUSE, _LONGEST_CLAUSE = 3, 9  # words of prose that are drawn together
_WITHIN = [BREAKS.index(mark) for mark in MARKS]
_CLOSING = [token for token, piece in enumerate(BREAKS) if piece[-1] == "\n"]
_FINAL = [BREAKS.index(f"{stop}\n") for stop in STOPS]


class ProseRules:
    """A stretch of prose is a clause. Prose has no metre, so its states and shapes say nothing."""

    candidates = 12  # how many are drawn together

    def __init__(self, lexicon: Lexicon, draft: TextSoFar) -> None:
        self.draft, self._everywhere = draft, np.ones(len(lexicon.token), bool)

    def opening(self) -> States:
        """Where the metre stands at the start of a stretch."""
        return LINE_START

    def nodes(self, states: States) -> Flags:
        """For each node of the lexicon, whether it may be entered."""
        return self._everywhere

    def breaks(self, states: States, after_word: bool) -> list[int]:
        """The marks and line breaks that may come next."""
        if not after_word:
            return []
        overlong = self.draft.line.count(" ") > _LONGEST_SENTENCE
        return [*_FINAL, *(BREAKS.index(mark) for mark in (STOPS if overlong else MARKS))]

    def shapes(self, word: int | str) -> Shapes:
        """Of a word of the lexicon, or one that the user typed."""
        return ()

    def after(self, states: States, shapes: Shapes) -> States:
        return states

    def ends_stretch(self, words: int, last_unit: str) -> bool:
        if last_unit not in BREAKS:
            return words >= _LONGEST_CLAUSE
        return words >= _SHORTEST_CLAUSE or last_unit[0] != ","

    def final_quantities(self, states: States, words: Sequence[Shapes]) -> list[tuple[int, ...]]:
        return [UNKNOWN_QUANTITIES] * len(words)


class VerseRules:
    """A stretch of verse is a line."""

    candidates = 16

    def __init__(self, lexicon: Lexicon, draft: TextSoFar) -> None:
        self.lexicon, self.draft, self.words = lexicon, draft, verse_words(lexicon, draft.metre)
        self._nodes = lru_cache(400)(self._find_nodes)

    def opening(self) -> States:
        return opening_states(self.draft.metre, self.draft.line)

    def nodes(self, states: States) -> Flags:
        return self._nodes(self.draft.metre, states)

    def breaks(self, states: States, after_word: bool) -> list[int]:
        if not metre_rules(self.draft.metre).ends(states):
            return _WITHIN if after_word else []
        if not after_word:  # the prompt is a whole verse, with its mark
            return [BREAKS.index("\n")]
        return _FINAL if self.draft.may_be_on_last_line else _CLOSING

    def shapes(self, word: int | str) -> Shapes:
        return typed_shapes([word])[0] if isinstance(word, str) else self.words.of(word)

    def after(self, states: States, shapes: Shapes) -> States:
        return metre_rules(self.draft.metre).after(states, shapes)

    def ends_stretch(self, words: int, last_unit: str) -> bool:
        return last_unit[-1] == "\n"

    def final_quantities(self, states: States, words: Sequence[Shapes]) -> list[tuple[int, ...]]:
        return metre_rules(self.draft.metre).final_quantities(states, words)

    def _find_nodes(self, metre: str, states: States) -> Flags:
        rules = metre_rules(metre)
        fitting = self.words.having(lambda shape: rules.after(states, [shape]))
        return self.lexicon.leading_to(fitting)


def verse_words(lexicon: Lexicon, metre: str) -> WordShapes:
    """The shapes of the lexicon's words. Dactylic verse takes only those found in it."""
    return _shapes(lexicon, metre in ("hexameter", "pentameter"))


@lru_cache(2)
def _shapes(lexicon: Lexicon, dactylic: bool) -> WordShapes:
    words = zip(lexicon.words, lexicon.poetic.tolist(), strict=True)
    return WordShapes([word if poetic or not dactylic else "" for word, poetic in words])

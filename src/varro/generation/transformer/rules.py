"""Which tokens may come next: those that lead to a known word, and in verse to one that fits."""

from functools import lru_cache
from itertools import compress

import numpy as np

from varro.generation.alphabet import MARKS, STOPS
from varro.generation.composing.openings import opening_states
from varro.generation.composing.request import TextSoFar
from varro.generation.composing.verse import MetricalVocabulary, States, WordShapes, metre_rules
from varro.generation.transformer.lexicon import Lexicon
from varro.generation.transformer.tokens import BREAKS
from varro.support.arrays import Flags

_LONGEST_SENTENCE = 90  # words, after which the next mark must be a stop
_WITHIN = [BREAKS.index(mark) for mark in MARKS]
_CLOSING = [token for token, piece in enumerate(BREAKS) if piece[-1] == "\n"]
_FINAL = [BREAKS.index(f"{stop}\n") for stop in STOPS]


class ProseRules:
    candidates = 6  # how many are drawn for each stretch
    words: int | None = 4  # in a stretch, if no line break ends it

    def __init__(self, lexicon: Lexicon, draft: TextSoFar) -> None:
        self.draft, self._everywhere = draft, np.ones(len(lexicon.token), bool)

    def opening(self) -> States:
        """Where the metre stands at the start of a stretch."""
        return frozenset()

    def nodes(self, states: States) -> Flags:
        """For each node of the lexicon, whether it may be entered."""
        return self._everywhere

    def breaks(self, states: States, after_word: bool) -> list[int]:
        """The marks and line breaks that may come next."""
        if not after_word:
            return []
        overlong = self.draft.line.count(" ") > _LONGEST_SENTENCE
        return [*_FINAL, *(BREAKS.index(mark) for mark in (STOPS if overlong else MARKS))]

    def after(self, states: States, word: int) -> States:
        return states


class VerseRules:
    candidates = 16
    words: int | None = None

    def __init__(self, lexicon: Lexicon, draft: TextSoFar) -> None:
        self.lexicon, self.draft = lexicon, draft
        self._poetic = np.flatnonzero(lexicon.poetic)
        metres = {draft.request.metre(line) for line in range(2)}
        self._fittings = {
            metre: MetricalVocabulary(metre, _poetic_words(lexicon)) for metre in metres
        }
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
        return _FINAL if self.draft.is_on_last_line else _CLOSING

    def after(self, states: States, word: int) -> States:
        return self._fittings[self.draft.metre].after(states, int(self._poetic.searchsorted(word)))

    def _find_nodes(self, metre: str, states: States) -> Flags:
        words = np.zeros(len(self.lexicon.poetic), bool)
        words[self._poetic] = self._fittings[metre].fitting(states)
        return self.lexicon.leading_to(words)


@lru_cache(1)
def _poetic_words(lexicon: Lexicon) -> WordShapes:
    return WordShapes(list(compress(lexicon.words, lexicon.poetic)))

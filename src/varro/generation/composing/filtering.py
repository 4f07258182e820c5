"""Generate, scan and retry: for models whose choices Varro cannot constrain."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import MARKS, plain_word
from varro.generation.composing.openings import opening_states
from varro.generation.composing.request import Request, TextSoFar
from varro.generation.composing.verse import metre_rules, typed_shapes
from varro.generation.known import KnownLatin, repeats
from varro.support.options import MOST_SEED
from varro.text import WORD
from varro.text.runs import word_hashes

# Given the text so far and a seed, yields what follows, in pieces, for as long as it is asked.
Proposer = Callable[[TextSoFar, int], Iterable[str]]

_UNIT = re.compile(rf"{WORD.pattern}|[{MARKS}]")
_PATIENCE = 6  # fruitless attempts before a line is begun again
_LONGEST_SENTENCE = 60  # words


class ProposalFilter:
    """Keeps each proposal up to its first word that is unattested, borrowed or unmetrical."""

    def __init__(
        self, propose: Proposer, request: Request, known: KnownLatin, attempts: int
    ) -> None:
        self.propose, self.request, self.known, self.limit = propose, request, known, attempts
        self.draft = TextSoFar(request)
        self.attempts = 0
        self._begin_line(self.draft.line)

    def write(self) -> Iterator[str]:
        draft, random = self.draft, np.random.default_rng(self.request.seed)
        yield from draft.new_lines()
        spent = fruitless = 0
        while not draft.is_complete:
            if spent == self.limit:
                raise self._failure()
            written = len(draft.words)
            self.attempts, spent = self.attempts + 1, spent + 1
            pieces = self.propose(draft, int(random.integers(MOST_SEED)))
            for unit in _units(pieces, after_word=draft.text[-1:].isalpha()):
                taken = self._take(unit)
                for line in draft.new_lines():
                    spent = 0
                    yield line
                if not taken or draft.is_complete:
                    break
            fruitless = 0 if len(draft.words) > written else fruitless + 1
            if fruitless == _PATIENCE:
                self._begin_line(self._opening)
                fruitless = 0

    def _begin_line(self, opening: str = "") -> None:
        self._opening, self._whole = opening, False
        self.draft.restart_line(opening)
        if metre := self.draft.metre:
            self._states = opening_states(metre, opening)
            self._whole = metre_rules(metre).ends(self._states)

    def _take(self, unit: str) -> bool:
        draft, lines = self.draft, len(self.draft.lines)
        if unit in MARKS and draft.takes_mark:
            draft.add_mark(unit)
        if self._whole:  # a verse waits only to see whether a mark follows it
            draft.end_line()
        if len(draft.lines) > lines:
            self._begin_line()
        return unit in MARKS or draft.is_complete or self._take_word(unit)

    def _take_word(self, spelling: str) -> bool:
        draft, word = self.draft, plain_word(spelling)
        if not self.known.attests(word_hashes([word]))[0]:
            return False
        copied = not self.request.borrow and self.known.copies(draft.words, [word])
        if copied or repeats(draft.words, [word]):
            return False
        if draft.metre:
            rules = metre_rules(draft.metre)
            if not (states := rules.after(self._states, *typed_shapes([word]))):
                return False
            self._states, self._whole = states, rules.ends(states)
        draft.add_word(spelling)
        if len(draft.line_words) >= _LONGEST_SENTENCE:
            draft.end_line()
            self._begin_line()
        return True

    def _failure(self) -> VarroError:
        wanted = f"{self.draft.metre} that scans" if self.draft.metre else "sentence"
        return VarroError(
            f"In {self.limit} attempts the model wrote no {wanted}, in attested Latin that is not "
            f"copied (line {len(self.draft.lines) + 1}). Raise --attempts, or use a better model "
            "or Varro's own."
        )


def _units(pieces: Iterable[str], after_word: bool) -> Iterator[str]:
    """Words and marks, each as soon as it is whole. A last word may be cut short: it is lost."""
    text, given = "", 0
    for piece in pieces:
        text += piece
        if after_word and text[:1].isalpha():  # it would lengthen a word that was already kept
            return
        for unit in _UNIT.finditer(text, given):
            if unit[0] in MARKS or unit.end() < len(text):
                given = unit.end()
                yield unit[0]

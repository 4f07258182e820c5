"""Writes with the transformer, a stretch at a time: a verse, or a clause of prose.

Forbidding tokens one by one would let the model walk into corners, and end its verses with
whatever fits. So several candidates are drawn for each stretch, and each is weighed by how much of
the model's probability the rules left it. The weak give way to copies of the strong. This is
sequential Monte Carlo: it samples from the model *given* the rules. Grammar is the last of them:
the finished candidates lose weight for their faults, and one is drawn.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import plain_line, plain_word
from varro.generation.composing.openings import required_words
from varro.generation.composing.request import Request, TextSoFar
from varro.generation.composing.syntax import (
    SLIGHT,
    Word,
    fault_costs,
    unfinished_period,
    words_of,
)
from varro.generation.composing.verse import Shapes, States
from varro.generation.known import KnownLatin, repeats
from varro.generation.transformer.lexicon import ROOT
from varro.generation.transformer.model import ANONYMOUS, Generator
from varro.generation.transformer.rules import ProseRules, VerseRules
from varro.generation.transformer.sampler import Sampler
from varro.generation.transformer.tokens import BREAKS
from varro.support.arrays import Floats
from varro.support.threads import one_thread

_LONGEST = 28  # tokens in a stretch
_REREAD = 64  # tokens that are kept when the context is full
_ROUNDS = 3  # of candidates, unless a faultless one comes sooner
_TRIES = 30  # rounds, if no candidate keeps the rules
_WARMING = 0.25  # after every four of them
_STRICTNESS = 5.0  # the log odds that a candidate loses for a grave fault
# The safest candidate is short, has no adjective, and leaves its period open. These offset that.
_ALLOWANCE, _ADJECTIVE_CREDIT = 0.05, 0.25  # of cost, for each word and for each adjective
_LONG_PERIOD, _OVERRUN = 14, 0.05  # words, and the cost of each further one while it is unfinished
_PERIOD_SEEN = 40  # the most words before a stretch that its grammar is judged with
_INSERTION = 0.3  # the chance that a required word is begun at a place where it fits


class _Candidate(NamedTuple):
    states: States
    tokens: tuple[int, ...] = ()
    units: tuple[str, ...] = ()  # words as spelt, and breaks
    words: tuple[str, ...] = ()  # in the plain alphabet
    shapes: tuple[Shapes, ...] = ()
    node: int = ROOT  # how far into a word of the lexicon it is
    inserting: tuple[int, ...] = ()  # the tokens of a required word that are still to come
    weight: float = 1.0
    deferred: float = 1.0  # weight for the required word, which counts only when all have it
    done: bool = False


class _Required(NamedTuple):
    spelling: str
    word: str
    shapes: Shapes


_FAILED = _Candidate(frozenset(), weight=0.0, done=True)


class Writer:
    def __init__(
        self, generator: Generator, request: Request, guidance: float, grammar: float
    ) -> None:
        self.generator, self.request = generator, request
        self.guidance, self.grammar = guidance, grammar
        self.draft, self.known = TextSoFar(request), KnownLatin(generator.file.arrays)
        self.random = np.random.default_rng(request.seed)
        required = required_words(request)
        kind = ProseRules if request.form == "prose" else VerseRules
        self.rules = kind(generator.lexicon, self.draft)
        self._required = {  # by line
            line: _Required(word, plain_word(word), self.rules.shapes(word))
            for line, word in required.items()
        }
        authors = [generator.names.index(request.author), *([ANONYMOUS] if guidance else [])]
        self.sampler = Sampler(generator, authors, request.form, self.rules.candidates * _LONGEST)
        opening = "\n".join(map(plain_line, [*self.draft.lines, self.draft.line]))
        self.context: list[int] = generator.tokeniser.encode(f".\n{opening}").tolist()
        self._period = unfinished_period(words_of(self.draft.text))[-_PERIOD_SEEN:]
        self._temperature = request.temperature

    def write(self) -> Iterator[str]:
        draft = self.draft
        yield from draft.new_lines()
        while self._required or not draft.is_complete:
            best = self._stretch()
            self.context += best.tokens
            self._period = unfinished_period(self._continued(best))[-_PERIOD_SEEN:]
            self._required.pop(len(draft.lines), None)
            for unit in best.units:
                if unit not in BREAKS:
                    draft.add_word(unit)
                elif mark := unit.strip():
                    draft.add_mark(mark)
            if draft.metre:
                draft.end_line()
            yield from draft.new_lines()

    @one_thread()
    def _stretch(self) -> _Candidate:
        if len(self.context) + _LONGEST > self.generator.shape.context:
            self.context = self.context[-_REREAD:]
        logits = self.sampler.read_on(self.context)
        self._opening = self.rules.opening()
        pool: list[_Candidate] = []
        costs: list[float] = []
        for tries in range(_TRIES):
            # A cold model keeps returning to the phrase that was refused, so it is warmed.
            self._temperature = self.request.temperature + _WARMING * (tries // 4)
            pool += (drawn := self._draw_candidates(logits))
            costs += self._new_faults(drawn)
            if min(costs, default=np.inf) > SLIGHT and tries + 1 < _ROUNDS:
                continue
            if best := self._choose(pool, costs):
                return best
            pool, costs = [], []
        raise VarroError(
            f"Varro found no way to go on from '{self.draft.line or self.draft.text[-60:]}'. "
            "Change the prompt, the required words, the seed or the temperature."
        )

    def _new_faults(self, candidates: Sequence[_Candidate]) -> list[float]:
        """What each adds to the cost of the unfinished period, or takes from it."""
        if not (self.grammar and candidates):
            return [0.0] * len(candidates)
        texts = [self._period, *map(self._continued, candidates)]
        overruns = np.array([len(unfinished_period(text)) - _LONG_PERIOD for text in texts]).clip(0)
        before, *costs = (fault_costs(texts, _ADJECTIVE_CREDIT) + _OVERRUN * overruns).tolist()
        return [cost - before for cost in costs]

    def _continued(self, candidate: _Candidate) -> list[Word]:
        """The unfinished period, and a candidate's words after it."""
        quantities = iter(self.rules.final_quantities(self._opening, candidate.shapes))
        words = list(self._period)
        for unit in candidate.units:
            if unit not in BREAKS:
                words.append(Word(unit, "", next(quantities)))
            elif words and unit.strip():
                words[-1] = words[-1]._replace(mark=unit.strip())
        return words

    def _choose(self, pool: Sequence[_Candidate], costs: Sequence[float]) -> _Candidate | None:
        """Draws one that copies nothing. That is slow to check, so the draw comes first."""
        scores = np.log([each.weight for each in pool]) + self.random.gumbel(size=len(pool))
        allowances = _ALLOWANCE * np.array([len(each.words) for each in pool])
        scores -= _STRICTNESS * self.grammar * (costs - allowances)
        for candidate in map(pool.__getitem__, np.argsort(-scores)):
            if self.request.borrow or not self.known.copies(self.draft.words, candidate.words):
                return candidate
        return None

    def _draw_candidates(self, logits: Floats) -> list[_Candidate]:
        """Those that finish the stretch, each once."""
        self.sampler.forget_branches()
        required = self._required.get(len(self.draft.lines))
        field = [_Candidate(self._opening)] * self.rules.candidates
        chances: dict[tuple[int, ...], Floats] = {(): self._chances(logits)}
        for _ in range(_LONGEST):
            field = self._resample(
                [c if c.done else self._extend(c, chances[c.tokens], required) for c in field]
            )
            if not (paths := list(dict.fromkeys(c.tokens for c in field if not c.done))):
                break
            chances = dict(zip(paths, self._chances(self.sampler.branch(paths)), strict=True))
        weights: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for each in field:
            weights[each.tokens] += each.weight * each.deferred * each.done
        distinct = {each.tokens: each for each in field if weights[each.tokens]}
        return [each._replace(weight=weights[tokens]) for tokens, each in distinct.items()]

    def _extend(self, old: _Candidate, chances: Floats, required: _Required | None) -> _Candidate:
        """A candidate with one more token."""
        if required is None or required.word in old.words:
            return self._draw_token(old, chances)
        fits = old.node == ROOT and self.rules.after(old.states, required.shapes)
        if fits and not old.inserting:
            if self.random.random() < _INSERTION:
                tokens = self.generator.tokeniser[required.word]
                old = old._replace(inserting=tokens, deferred=old.deferred / _INSERTION)
            else:
                old = old._replace(deferred=old.deferred / (1 - _INSERTION))
        if not old.inserting:
            new = self._draw_token(old, chances)
            return _FAILED if new.done and required.word not in new.words else new
        token, rest = old.inserting[0], old.inserting[1:]
        deferred = old.deferred * chances[token]
        new = old._replace(tokens=(*old.tokens, token), inserting=rest, deferred=deferred)
        return new if rest else self._with_word(new, *required)

    def _draw_token(self, old: _Candidate, chances: Floats) -> _Candidate:
        """One of the tokens that the rules allow. The weight loses what they forbade."""
        lexicon, rules = self.generator.lexicon, self.rules
        nodes = lexicon.children(old.node)
        nodes = nodes[rules.nodes(old.states)[nodes]]
        after_word = old.units[-1] not in BREAKS if old.units else self.draft.takes_mark
        breaks = rules.breaks(old.states, after_word) if old.node == ROOT else []
        tokens = np.concatenate([lexicon.token[nodes], np.array(breaks, np.int64)])
        sums = chances[tokens].cumsum()
        if not sums.any():
            return _FAILED
        choice = np.searchsorted(sums, (1 - self.random.random()) * sums[-1])
        new = old._replace(tokens=(*old.tokens, int(tokens[choice])), weight=old.weight * sums[-1])
        if choice >= len(nodes):
            return self._with_unit(new, BREAKS[tokens[choice]])
        if (word := lexicon.word_at(nodes[choice])) is None:
            return new._replace(node=int(nodes[choice]))
        spelling, plain = lexicon.spellings[word], lexicon.words[word]
        return self._with_word(new, spelling, plain, rules.shapes(word))

    def _with_word(self, old: _Candidate, spelling: str, word: str, shapes: Shapes) -> _Candidate:
        if repeats(self.draft.words, (*old.words, word)):
            return _FAILED
        states, words = self.rules.after(old.states, shapes), (*old.words, word)
        new = old._replace(states=states, words=words, shapes=(*old.shapes, shapes), node=ROOT)
        return self._with_unit(new, spelling)

    def _with_unit(self, old: _Candidate, unit: str) -> _Candidate:
        done = self.rules.ends_stretch(len(old.words), unit)
        return old._replace(units=(*old.units, unit), done=done)

    def _resample(self, field: list[_Candidate]) -> list[_Candidate]:
        """Once a few candidates hold most of the weight, draw a new field in proportion to it."""
        weights = np.array([each.weight for each in field])
        if not weights.any():
            return []
        shares = weights / weights.sum()
        if shares @ shares < 2 / len(field):
            return field
        marks = (self.random.random() + np.arange(len(field))) / len(field)
        drawn = np.searchsorted(shares.cumsum(), marks).clip(max=len(field) - 1)
        return [field[index]._replace(weight=weights.mean()) for index in drawn]

    def _chances(self, logits: Floats) -> Floats:
        """Guidance favours what the author would write more readily than Latin at large would."""
        guided = (logits[0] + self.guidance * (logits[0] - logits[-1])) / self._temperature
        odds = np.exp(guided - guided.max(axis=-1, keepdims=True), dtype=np.float64)
        return odds / odds.sum(axis=-1, keepdims=True)

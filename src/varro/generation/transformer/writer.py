"""Writes with the transformer, a stretch at a time: a verse, or a few words of prose.

Forbidding tokens one by one would let the model walk into corners, and end its verses with
whatever fits. So several candidates write each stretch, and each is weighed by how much of the
model's probability the rules left it. The weak give way to copies of the strong, and one is
drawn at the end. This is sequential Monte Carlo: it samples from the model *given* the rules.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import STOPS, plain_line
from varro.generation.composing.request import Request, TextSoFar
from varro.generation.composing.verse import States
from varro.generation.known import KnownLatin
from varro.generation.transformer.lexicon import ROOT
from varro.generation.transformer.model import ANONYMOUS, STYLES, Generator
from varro.generation.transformer.rules import ProseRules, VerseRules
from varro.generation.transformer.sampler import Sampler
from varro.generation.transformer.tokens import BREAKS
from varro.support.arrays import Floats

_LONGEST = 28  # tokens in a stretch
_REREAD = 64  # tokens that are kept when the context is full
_TRIES = 30  # at one stretch
_WARMING = 0.25  # after every four of them


@dataclass(frozen=True)
class _Candidate:
    states: States
    tokens: tuple[int, ...] = ()
    places: tuple[int, ...] = ()  # of its tokens in the cache
    units: tuple[str, ...] = ()  # words as spelt, and breaks
    words: tuple[str, ...] = ()
    node: int = ROOT  # how far into a word it is
    weight: float = 1.0
    done: bool = False


class Writer:
    def __init__(self, generator: Generator, request: Request, guidance: float) -> None:
        self.generator, self.request, self.guidance = generator, request, guidance
        self.draft, self.known = TextSoFar(request), KnownLatin(generator.file.arrays)
        self._temperature = request.temperature
        self.random = np.random.default_rng(request.seed)
        kind = ProseRules if request.style == "prose" else VerseRules
        self.rules = kind(generator.lexicon, self.draft)
        form = STYLES.index(request.style)
        styles = [(generator.names.index(request.author), form), (ANONYMOUS, form)]
        room = generator.shape.context + self.rules.candidates * _LONGEST
        self.sampler = Sampler(
            generator.shape, generator.weights, styles[: 1 + bool(guidance)], room
        )
        opening = "\n".join(map(plain_line, [*self.draft.lines, self.draft.line]))
        self.context: list[int] = generator.tokeniser.encode(f".\n{opening}").tolist()

    def write(self) -> Iterator[str]:
        yield from self.draft.new_lines()
        while not self.draft.is_complete:
            best = self._stretch()
            self.context += best.tokens
            for unit in best.units:
                if unit not in BREAKS:
                    self.draft.add_word(unit)
                elif mark := unit.strip():
                    self.draft.add_mark(mark)
            if self.draft.metre:
                self.draft.end_line()
            yield from self.draft.new_lines()

    def _stretch(self) -> _Candidate:
        if len(self.context) + _LONGEST > self.generator.shape.context:
            self.context, self.sampler.size = self.context[-_REREAD:], 0
        logits = self.sampler.read_on(self.context)
        for attempt in range(_TRIES):
            # A cold model keeps returning to the phrase that was refused, so it is warmed.
            self._temperature = self.request.temperature + _WARMING * (attempt // 4)
            best = self._draw_candidates(logits)
            self.sampler.size = len(self.context)
            if best:
                return best
        raise VarroError(
            f"Varro found no way to go on from '{self.draft.line or self.draft.text[-60:]}'. "
            "Change the prompt, the seed or the temperature."
        )

    def _draw_candidates(self, logits: Floats) -> _Candidate | None:
        candidates = [_Candidate(self.rules.opening())] * self.rules.candidates
        chances = np.repeat(self._chances(logits[:, None]), len(candidates), axis=0)
        for _ in range(_LONGEST):
            rows = iter(chances)
            candidates = [
                candidate if candidate.done else self._extend(candidate, next(rows))
                for candidate in candidates
            ]
            if not (candidates := self._resample(candidates)) or all(
                candidate.done for candidate in candidates
            ):
                break
            candidates, chances = self._read(candidates)
        weights = np.array([candidate.weight * candidate.done for candidate in candidates])
        return candidates[self._draw(weights)] if weights.any() else None

    def _extend(self, candidate: _Candidate, chances: np.ndarray) -> _Candidate:
        """The candidate with one more token, and its weight less what the rules forbade."""
        lexicon, rules = self.generator.lexicon, self.rules
        nodes = lexicon.children(candidate.node)
        nodes = nodes[rules.nodes(candidate.states)[nodes]]
        after_word = candidate.units[-1] not in BREAKS if candidate.units else self.draft.takes_mark
        breaks = rules.breaks(candidate.states, after_word) if candidate.node == ROOT else []
        tokens = np.concatenate([lexicon.token[nodes], np.array(breaks, np.int64)])
        allowed = chances[tokens]
        if not (total := allowed.sum()):
            return replace(candidate, weight=0.0, done=True)
        choice = self._draw(allowed)
        candidate = replace(
            candidate,
            tokens=(*candidate.tokens, int(tokens[choice])),
            weight=candidate.weight * total,
        )
        if choice >= len(nodes):
            unit = BREAKS[tokens[choice]]
            done = unit[-1] == "\n" or (unit in STOPS and not self.draft.metre)
            return replace(candidate, units=(*candidate.units, unit), done=done)
        if (word := lexicon.word_at(nodes[choice])) is None:
            return replace(candidate, node=int(nodes[choice]))
        return self._with_word(candidate, word)

    def _with_word(self, candidate: _Candidate, word: int) -> _Candidate:
        spelling, plain = self.generator.lexicon.spellings[word], self.generator.lexicon.words[word]
        if not self.known.is_fresh(
            [*self.draft.words[-200:], *candidate.words], plain, self.request.borrow
        ):
            return replace(candidate, weight=0.0, done=True)
        return replace(
            candidate,
            states=self.rules.after(candidate.states, word),
            units=(*candidate.units, spelling),
            words=(*candidate.words, plain),
            node=ROOT,
            done=len(candidate.words) + 1 == self.rules.words,
        )

    def _resample(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Once a few candidates hold most of the weight, draw a new field in proportion to it."""
        weights = np.array([candidate.weight for candidate in candidates])
        if not weights.any():
            return []
        shares = weights / weights.sum()
        if shares @ shares < 2 / len(candidates):
            return candidates
        marks = (self.random.random() + np.arange(len(candidates))) / len(candidates)
        drawn = np.searchsorted(shares.cumsum(), marks).clip(max=len(candidates) - 1)
        return [replace(candidates[index], weight=1.0) for index in drawn]

    def _read(self, candidates: list[_Candidate]) -> tuple[list[_Candidate], np.ndarray]:
        """Reads each unfinished candidate's last token, for the next one's chances."""
        size = self.sampler.size
        distinct = {
            candidate.tokens: candidate.places for candidate in candidates if not candidate.done
        }
        rows = {tokens: row for row, tokens in enumerate(distinct)}
        sees = np.zeros((len(rows), size + len(rows)), bool)
        sees[:, : len(self.context)] = True
        for tokens, row in rows.items():
            sees[row, [*distinct[tokens], size + row]] = True
        before, last = np.array([(self.context[-1], *tokens)[-2:] for tokens in rows]).T
        position = len(self.context) + len(next(iter(rows))) - 1
        chances = self._chances(self.sampler.branch(last, before, position, sees))
        moved = [
            candidate
            if candidate.done
            else replace(candidate, places=(*candidate.places, size + rows[candidate.tokens]))
            for candidate in candidates
        ]
        return moved, chances[
            [rows[candidate.tokens] for candidate in candidates if not candidate.done]
        ]

    def _chances(self, logits: Floats) -> np.ndarray:
        """Guidance favours what the author would write more readily than Latin at large would."""
        guided = (logits[0] + self.guidance * (logits[0] - logits[-1])) / self._temperature
        odds = np.exp(guided - guided.max(axis=-1, keepdims=True), dtype=np.float64)
        return odds / odds.sum(axis=-1, keepdims=True)

    def _draw(self, weights: np.ndarray) -> int:
        sums = weights.cumsum()
        return int(np.searchsorted(sums, (1 - self.random.random()) * sums[-1]))

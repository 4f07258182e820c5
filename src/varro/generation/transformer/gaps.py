"""The words that the transformer finds likeliest in a gap, given the text on both sides of it."""

from typing import NamedTuple

import numpy as np

from varro.generation.transformer.lexicon import ROOT, Lexicon
from varro.generation.transformer.model import Generator
from varro.generation.transformer.sampler import Path, Sampler
from varro.support.arrays import Flags, Floats
from varro.support.threads import one_thread

_BEFORE = 48  # tokens that are read before the gap
_BEAM = 70  # unfinished words that are followed at once
_STAGES = ((200, 1), (70, 2), (40, 3))  # so many of the best words read so many more tokens
FINALISTS = _STAGES[-1][0]
_ROOM = 8 * _BEAM + sum(words * tokens for words, tokens in _STAGES)


class Hypothesis(NamedTuple):
    score: float  # the logarithm of the probability of its tokens
    number: int  # of a word of the lexicon or, while it is unfinished, of a node
    tokens: Path


@one_thread()
def likeliest_words(
    generator: Generator, author: int, form: str, before: str, after: str, allowed: Flags
) -> list[Hypothesis]:
    """Of the allowed words, the best first. The text is in the plain alphabet."""
    sampler = Sampler(generator, [author], form, _ROOM)
    logits = sampler.read_on(generator.tokeniser.encode(f".\n{before}").tolist()[-_BEFORE:])
    best = _search(sampler, generator.lexicon, allowed, _log_chances(logits))
    following = generator.tokeniser.encode(after).tolist()
    for count, length in _STAGES:
        part, following, best = following[:length], following[length:], best[:count]
        if part and best:
            paths = [(*r.tokens, *part[:n]) for r in best for n in range(len(part))]
            chances = _log_chances(sampler.branch(paths)[0])[range(len(paths)), part * len(best)]
            gains = chances.reshape(len(best), -1).sum(axis=1).tolist()
            best = [
                Hypothesis(old.score + gain, old.number, (*old.tokens, *part))
                for old, gain in zip(best, gains, strict=True)
            ]
        best.sort(reverse=True)
    return best


def _search(
    sampler: Sampler, lexicon: Lexicon, allowed: Flags, chances: Floats
) -> list[Hypothesis]:
    """A beam search of the lexicon's tree, by what comes before the gap."""
    wanted, open_nodes = _STAGES[0][0], lexicon.leading_to(allowed)
    words, beam = list[Hypothesis](), [Hypothesis(0, ROOT, ())]
    while True:
        unfinished = []
        for (score, node, tokens), row in zip(beam, chances, strict=True):
            nodes = lexicon.children(node)
            nodes = nodes[open_nodes[nodes]]
            scores = score + row[lexicon.token[nodes]]
            for rank in np.argsort(-scores)[: wanted + _BEAM].tolist():
                child, path = int(nodes[rank]), (*tokens, int(lexicon.token[nodes[rank]]))
                if (word := lexicon.word_at(child)) is None:
                    unfinished.append(Hypothesis(scores[rank], child, path))
                else:
                    words.append(Hypothesis(scores[rank], word, path))
        words = sorted(words, reverse=True)[:wanted]
        lowest = words[-1].score if len(words) == wanted else -np.inf
        beam = sorted((each for each in unfinished if each.score > lowest), reverse=True)[:_BEAM]
        if not beam:
            return words
        chances = _log_chances(sampler.branch([each.tokens for each in beam])[0])


def _log_chances(logits: Floats) -> Floats:
    return logits - np.log(np.exp(logits).sum(axis=-1, keepdims=True))  # logits are capped

"""Subword tokens. The last piece of a word ends in a space, so a sampler knows when it has one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from varro.generation.alphabet import LETTERS, MARKS, UNIT
from varro.support.arrays import Ints

BREAKS = ("\n", *MARKS, *(f"{mark}\n" for mark in MARKS))
_WORDS = 120_000  # the commonest, from which the pieces are learnt


class Tokeniser(dict[str, tuple[int, ...]]):
    """Maps a word or a break to its tokens, by byte-pair encoding (Sennrich et al. 2016)."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = pieces
        self.ranks = {piece: rank for rank, piece in enumerate(pieces)}
        self.update({piece: (self.ranks[piece],) for piece in BREAKS})

    def __missing__(self, word: str) -> tuple[int, ...]:
        parts, none = _letters(word), len(self.pieces)
        while merges := [self.ranks.get(a + b, none) for a, b in pairwise(parts)]:
            if (best := min(merges)) == none:
                break
            at = merges.index(best)
            parts[at : at + 2] = [self.pieces[best]]
        self[word] = tokens = tuple(map(self.ranks.__getitem__, parts))
        return tokens

    def encode(self, plain: str) -> Ints:
        return np.fromiter(
            chain.from_iterable(map(self.__getitem__, UNIT.findall(plain))), np.int64
        )

    @classmethod
    def learn(cls, texts: Iterable[str], size: int) -> "Tokeniser":
        counts = Counter(u for text in texts for u in UNIT.findall(text) if u.isalpha())
        pieces = dict.fromkeys([*BREAKS, *LETTERS, *(f"{letter} " for letter in LETTERS)])
        for piece in _merges(counts.most_common(_WORDS)):
            pieces[piece] = None
            if len(pieces) >= size:
                break
        return cls(list(pieces))


def _letters(word: str) -> list[str]:
    return [*word[:-1], f"{word[-1]} "]


def _merges(counts: Sequence[tuple[str, int]]) -> Iterator[str]:
    """Joins the commonest two neighbouring pieces, again and again."""
    words = [_letters(word) for word, _ in counts]
    totals: Counter[str] = Counter()
    holders: defaultdict[str, set[int]] = defaultdict(set)

    def tally(word: int, sign: int) -> None:
        for a, b in pairwise(words[word]):
            totals[a + b] += sign * counts[word][1]
            holders[a + b].add(word)

    for word in range(len(words)):
        tally(word, 1)
    while totals and totals[piece := max(totals, key=totals.__getitem__)] > 1:
        for word in holders.pop(piece):
            tally(word, -1)
            parts, words[word] = words[word], []
            for part in parts:
                joins = words[word] and words[word][-1] + part == piece
                words[word].append(words[word].pop() + part if joins else part)
            tally(word, 1)
        del totals[piece]
        yield piece

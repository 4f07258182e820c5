"""The words that the transformer may write, as a tree of their tokens."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from varro.generation.alphabet import STOPS, plain_word
from varro.generation.corpus import TrainingText
from varro.generation.transformer.tokens import Tokeniser
from varro.models import pack_strings, unpack_strings
from varro.models.file import Arrays
from varro.support.arrays import Array, Flags, Ints
from varro.text import WORD

ROOT = 0
_MOST_TOKENS = 8  # in a word
_DACTYLIC = ("hexameter", "elegiac")


class LexiconWord(NamedTuple):
    spelling: str
    poetic: bool  # found in dactylic verse


def gather_words(documents: Iterable[TrainingText], fewest: int) -> dict[str, LexiconWord]:
    """The words of dactylic verse, and any others that come ``fewest`` times, as usually spelt."""
    counts: Counter[str] = Counter()
    poetic: set[str] = set()
    votes: Counter[str] = Counter()
    for document in documents:
        text = "\n".join(document.lines)
        spellings = WORD.findall(text)
        counts.update(spellings)
        if document.style in _DACTYLIC:
            poetic.update(map(plain_word, set(spellings)))
        if text.count("v") > len(text) / 500:  # the edition tells u from v
            votes.update(_where_case_tells(text))
    variants: defaultdict[str, list[str]] = defaultdict(list)
    for spelling in counts:
        variants[plain_word(spelling)].append(spelling)
    return {
        word: LexiconWord(_usual(word, spellings, votes, counts), word in poetic)
        for word, spellings in variants.items()
        if word and (word in poetic or sum(map(counts.__getitem__, spellings)) >= fewest)
    }


def _where_case_tells(text: str) -> Iterable[str]:
    """The words that follow another directly, or after a comma."""
    for word in WORD.finditer(text):
        before = text[max(word.start() - 2, 0) : word.start()]
        if before[-1:] == " " and before[0] not in f"{STOPS}:;\"'“‘ ":
            yield word[0]


def _usual(word: str, spellings: list[str], votes: Counter[str], counts: Counter[str]) -> str:
    best = max(spellings, key=lambda s: (votes[s], s.islower(), "v" in s, counts[s]))
    if best.lower().replace("v", "u").replace("j", "i") != word:  # it has accents or brackets
        return word.capitalize() if best[0].isupper() else word
    best = best.replace("j", "i").replace("J", "I")
    return best if votes[best] or best.istitle() else best.lower()


def lexicon_arrays(entries: Mapping[str, LexiconWord], tokeniser: Tokeniser) -> dict[str, Array]:
    words = [word for word in entries if len(tokeniser[word]) <= _MOST_TOKENS]
    words.sort(key=tokeniser.__getitem__)
    tokens = np.zeros((_MOST_TOKENS, len(words)), "<u2")
    for column, word in enumerate(words):
        tokens[: len(tokeniser[word]), column] = tokeniser[word]
    return {
        "lexicon.tokens": np.frombuffer(zlib.compress(tokens.tobytes(), 9), np.uint8),
        "lexicon.spellings": pack_strings(entries[word].spelling for word in words),
        "lexicon.poetic": np.packbits([entries[word].poetic for word in words]),
    }


class Lexicon:
    """Words are in the order of their tokens, so each node of the tree covers a range of them."""

    def __init__(self, arrays: Arrays) -> None:
        self.spellings: Sequence[str] = unpack_strings(arrays["lexicon.spellings"])
        self.poetic = np.unpackbits(arrays["lexicon.poetic"], count=len(self.spellings)).view(bool)
        packed = zlib.decompress(arrays["lexicon.tokens"].tobytes())
        tokens = self._tokens = np.frombuffer(packed, "<u2").reshape(_MOST_TOKENS, -1)
        count = tokens.shape[1]
        differs = np.logical_or.accumulate(np.diff(tokens, prepend=0, append=0) != 0)
        depths, edges = np.nonzero(np.vstack([np.isin(np.arange(count + 1), (0, count)), differs]))
        padded = np.pad(tokens, ((1, 0), (0, 1)))
        kept = (padded[depths, edges] > 0) | (np.arange(len(edges)) == ROOT)

        # For each node, level by level
        depth, self.first, self.stop = depths[kept], edges[kept], np.roll(edges, -1)[kept]
        self.token = padded[depth, self.first].astype(np.int64)
        keys = depth * (count + 1) + self.first
        self._children = np.searchsorted(keys, (depth + 1) * (count + 1) + [self.first, self.stop])

    def children(self, node: int) -> Ints:
        return np.arange(*self._children[:, node])

    def word_at(self, node: int) -> int | None:
        """The word that ends at a node, if one does."""
        start, stop = self._children[:, node]
        return int(self.first[node]) if start == stop else None

    def leading_to(self, words: Flags) -> Flags:
        """The nodes under which is one of ``words``."""
        sums = np.append(0, words.cumsum())
        return sums[self.stop] > sums[self.first]

    @cached_property
    def words(self) -> list[str]:
        """In the plain alphabet, from which a spelling differs only in capitals and in v."""
        return " ".join(self.spellings).lower().replace("v", "u").split()

    def entries(self) -> dict[str, LexiconWord]:
        return dict(
            zip(self.words, map(LexiconWord, self.spellings, self.poetic.tolist()), strict=True)
        )

    def tokens(self) -> dict[str, tuple[int, ...]]:
        """Each word's, which saves a tokeniser the work."""
        rows = (tuple(filter(None, row)) for row in self._tokens.T.tolist())
        return dict(zip(self.words, rows, strict=True))

"""N-grams and skip-grams of words, characters, lemmas, parts of speech or a trait's labels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from varro.document import Document
from varro.errors import VarroError
from varro.features.measures import Hits
from varro.features.sequences import Stream
from varro.stylometry.samples import Sample
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text
from varro.support.arrays import Array, Flags, Ints

Shape = tuple[int, ...]  # where the members of a gram stand: (0, 2) skips one
GAP = "*"
MAX_LENGTH, MAX_SHAPES, MAX_CELLS = 50, 60, 50_000_000


@dataclass(frozen=True)
class Alphabet:
    """One numbering of the symbols of all the texts."""

    read: Callable[[Document], Stream]
    names: list[str]  # grows, up to ``size``, as texts bring their own
    size: int
    annotated: bool = True  # reading is slow enough for a worker process
    joiner: str = " "
    _numbers: dict[str, int] = field(default_factory=dict)

    def renumber(self, stream: Stream) -> Stream:
        if stream.names is None:
            return stream
        for name in stream.names:
            if self._numbers.setdefault(name, len(self.names)) == len(self.names):
                self.names.append(name)
        numbers = np.array([*map(self._numbers.__getitem__, stream.names), -1], np.int32)
        return stream._replace(symbols=numbers[stream.symbols], names=None)


class SampleGrams(NamedTuple):
    """The grams of one sample."""

    keys: Array
    counts: Ints
    length: int  # in symbols


def shapes(lengths: Sequence[int], skip: int) -> list[Shape]:
    """Every way to choose n symbols, for each n, while passing over at most ``skip``."""
    counts = (math.comb(n - 1 + skip, n - 1) for n in lengths)
    if lengths[-1] > MAX_LENGTH or sum(counts) > MAX_SHAPES:
        raise VarroError(
            f"Varro counts n-grams of up to {MAX_LENGTH} members, in up to {MAX_SHAPES} patterns "
            "of gaps. Lower --ngram or --skip."
        )
    return [(0, *rest) for n in lengths for rest in combinations(range(1, n + skip), n - 1)]


class Frequent:
    """Counts the ``most`` frequent grams of some shapes or, without it, every possible one."""

    def __init__(
        self, alphabet: Alphabet, shapes: Sequence[Shape], most: int = 0, culling: float = 0
    ) -> None:
        self.alphabet, self.shapes, self.most, self.culling = alphabet, shapes, most, culling
        largest = alphabet.size ** max(map(len, shapes)) * len(shapes)
        self.dtype = np.int64 if largest < 2**63 else object
        self.remember = False  # the texts' symbols, for ``find``
        self.names: Sequence[str] = ()  # known once it has counted
        self._tallies: list[SampleGrams] = []
        self._streams: dict[Text, Stream] = {}

    @property
    def observer(self) -> Callable[[Document, object], Stream] | None:
        read = self.alphabet.read
        return (lambda text, _: read(text)) if self.alphabet.annotated else None

    def add(self, samples: Sequence[Sample], observed: Stream | None) -> None:
        """Tallies the samples of one text. A gram belongs to the word where it begins."""
        text = samples[0].text
        stream = self.alphabet.renumber(observed or self.alphabet.read(Document(text.passage)))
        keys = self._keys(stream)
        for sample in samples:
            own = keys[_symbols_of(sample, stream)]
            grams, counts = np.unique(own[own >= 0], return_counts=True)
            self._tallies.append(SampleGrams(grams, counts, len(own)))
        if self.remember:
            self._streams[text] = stream

    def table(self, rows: Sequence[Sample], deciding: int) -> FeatureTable:
        """How often each gram begins, in 100 symbols. The first ``deciding`` rows choose them."""
        keys = self._commonest(self._tallies[:deciding]) if self.most else self._every()
        if len(rows) * len(keys) > MAX_CELLS:
            raise VarroError(f"The limit is {MAX_CELLS:,} cells a table. Lower --most-frequent.")
        values = np.zeros((len(rows), len(keys)))
        for row, tally in zip(values, self._tallies, strict=True):
            if len(tally.keys):
                at = np.searchsorted(tally.keys, keys).clip(max=len(tally.keys) - 1)
                row[:] = (tally.keys[at] == keys) * tally.counts[at] * 100 / tally.length
        self._columns, self.names = keys, list(map(self._name, keys))
        return FeatureTable(rows, self.names, values, ranked=True)

    def find(self, text: Text, column: int) -> Hits:
        """The words that each occurrence of a gram covers."""
        stream, key = self._streams[text], self._columns[column]
        shape = int(key) % len(self.shapes)
        first = np.flatnonzero(self._keys(stream)[:, shape] == key)
        spans, last = text.passage.spans, first + self.shapes[shape][-1]
        starts, ends = spans[stream.words[first], 0], spans[stream.words[last], 1]
        return Hits(starts, ends, np.ones(len(first), int))

    def _key(self, symbols: Sequence[Any], shape: int) -> Any:
        """The number of a gram, or of each of many: ``symbols`` may be arrays."""
        key = 0
        for symbol in symbols:
            key = key * self.alphabet.size + symbol
        return key * len(self.shapes) + shape

    def _name(self, key: int) -> str:
        key, shape = divmod(int(key), len(self.shapes))
        members = [GAP] * (self.shapes[shape][-1] + 1)
        for offset in reversed(self.shapes[shape]):
            key, symbol = divmod(key, self.alphabet.size)
            members[offset] = self.alphabet.names[symbol]
        return self.alphabet.joiner.join(members)

    def _every(self) -> Array:
        grams = (product(range(self.alphabet.size), repeat=len(shape)) for shape in self.shapes)
        return np.array([self._key(gram, shape) for shape, its in enumerate(grams) for gram in its])

    def _commonest(self, tallies: Sequence[SampleGrams]) -> Array:
        """The most frequent of the grams that at least ``culling`` percent of samples have."""
        every = np.concatenate([tally.keys for tally in tallies])
        order = np.argsort(every, kind="stable")  # which merges the sorted runs
        every, counts = every[order], np.concatenate([tally.counts for tally in tallies])[order]
        first = np.flatnonzero(np.append(True, every[1:] != every[:-1])[: len(every)])
        keys, totals = every[first], np.add.reduceat(counts, first)
        samples_with = np.diff(first, append=len(every))
        kept = samples_with * 100 >= self.culling * len(tallies)
        if not kept.any():
            raise VarroError("No feature is left to count. Lower --culling or --ngram.")
        kept &= totals >= np.sort(totals[kept])[-self.most :][0]
        keys, totals = keys[kept], totals[kept]
        return keys[np.lexsort((np.array(list(map(self._name, keys))), -totals))[: self.most]]

    def _keys(self, stream: Stream) -> Array:
        """A row a symbol, a column a shape: the gram that begins there, or -1."""
        symbols = stream.symbols.astype(self.dtype)
        keys = np.full((len(symbols), len(self.shapes)), -1, self.dtype)
        for number, shape in enumerate(self.shapes):
            count = max(len(symbols) - shape[-1], 0)
            column = keys[:count, number]
            column[:] = self._key([symbols[offset : offset + count] for offset in shape], number)
            if stream.sentences is not None:
                column[stream.sentences[:count] != stream.sentences[shape[-1] :]] = -1
        return keys


def _symbols_of(sample: Sample, stream: Stream) -> slice | Flags:
    if not isinstance(sample.words, slice):
        return np.isin(stream.words, sample.words)
    return slice(*np.searchsorted(stream.words, sample.words.indices(sample.text.size)[:2]))

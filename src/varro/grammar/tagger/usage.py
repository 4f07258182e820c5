"""What unannotated text tells of a form: its neighbours, and the other endings that its stem takes.

A stem found with -us, -a and -um is an adjective's; one that is always capitalised is a name's.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from varro.grammar.morphology import Morphology
from varro.grammar.tagger.keys import Spellings, Table, find, ranked, shortened
from varro.grammar.words import CAPITAL, LOWER_CASE, WordSequence
from varro.support.arrays import Array, Hashes, Ints
from varro.text.ragged import rows_and_places

_STEMS = 2  # of each form: those with the most endings
_DIMENSIONS = 24
_FEWEST = 3  # uses of a form that are worth a vector
_CONTEXT_WORDS = 300
_SCALE = 32  # of numbers stored in a byte
LEANING = -_DIMENSIONS - 1  # the column that runs from -2, never capitalised, to 2, always


@dataclass(frozen=True)
class Usage:
    form_keys: Table
    form_vectors: NDArray[np.int8]  # frequency, capitalisation, then neighbours

    stem_keys: Table
    stem_capitals: NDArray[np.int8]
    stem_starts: NDArray[np.int32]  # of its rows among the following
    endings: NDArray[np.uint8]
    frequencies: NDArray[np.int8]

    def describe(self, spellings: Spellings, morphology: Morphology) -> NDArray[np.float32]:
        stem_width = len(morphology.endings) + 1
        described = np.zeros((len(spellings), _STEMS * stem_width + _DIMENSIONS + 2), np.float32)
        rows = find(self.form_keys, spellings.whole)
        described[rows >= 0, _STEMS * stem_width :] = self.form_vectors[rows[rows >= 0]]

        forms, stems, endings = _inflections(spellings, morphology)
        rows = find(self.stem_keys, stems)
        forms, rows, endings = forms[rows >= 0], rows[rows >= 0], endings[rows >= 0]
        order, places = ranked(forms, self.stem_starts[rows + 1] - self.stem_starts[rows])
        kept, offsets = order[places < _STEMS], places[places < _STEMS] * stem_width
        forms, rows = forms[kept], rows[kept]
        stems_of, index = rows_and_places(self.stem_starts[rows + 1] - self.stem_starts[rows])
        cells = self.stem_starts[rows][stems_of] + index
        columns = offsets[stems_of] + self.endings[cells]
        described[forms[stems_of], columns] = self.frequencies[cells]
        described[forms, offsets + endings[kept]] = -_SCALE
        described[forms, offsets + stem_width - 1] = self.stem_capitals[rows]
        described /= _SCALE
        return described


def _inflections(spellings: Spellings, morphology: Morphology) -> tuple[Ints, Hashes, Ints]:
    forms, stems, endings = spellings.cuts(max(map(len, morphology.endings)))
    numbers = find(np.sort(Spellings(morphology.endings).as_endings), endings)
    return forms[numbers >= 0], stems[numbers >= 0], numbers[numbers >= 0]


def observe(words: WordSequence, morphology: Morphology, most: int = 150_000) -> Usage:
    """The usage in a body of text, with vectors for the ``most`` frequent forms and stems for
    three times as many."""
    distinct, ids = np.unique(morphology.letters(words.forms), return_inverse=True)
    spellings, ids = Spellings(distinct.tolist()), ids[words.ids]
    counts = np.bincount(ids, minlength=len(distinct))
    capital = np.bincount(ids, words.cases == CAPITAL, len(distinct))
    lower = np.bincount(ids, words.cases == LOWER_CASE, len(distinct))

    ranks = np.argsort(np.argsort(-counts, kind="stable"))
    common = np.flatnonzero((ranks < most) & (counts >= _FEWEST))
    common = common[np.argsort(spellings.whole[common])]
    columns = np.log1p(counts) / 4, _leaning(capital, lower)
    vectors = np.column_stack([*columns, _neighbours(ids, counts, spellings)])[common]

    forms, stems, endings = _inflections(spellings, morphology)
    _, stem_ids, sizes = np.unique(stems, return_inverse=True, return_counts=True)
    kept = np.flatnonzero((sizes[stem_ids] > 1) & (counts[forms] > 0) & (ranks[forms] < 3 * most))
    kept = kept[np.argsort(stems[kept], kind="stable")]
    forms, endings = forms[kept], endings[kept]
    stem_keys, starts, stem_ids = np.unique(stems[kept], return_index=True, return_inverse=True)
    totals = np.bincount(stem_ids, counts[forms])
    return Usage(
        shortened(spellings.whole[common]),
        _bytes(vectors),
        shortened(stem_keys),
        _bytes(_leaning(*(np.bincount(stem_ids, case[forms]) for case in (capital, lower)))),
        np.append(starts, len(forms)).astype(np.int32),
        endings.astype(np.uint8),
        _bytes(2 * (counts[forms] / (totals[stem_ids] + 2)) ** (1 / 3)),
    )


def _leaning(capital: Array, lower: Array) -> NDArray[np.float64]:
    return 2 * (capital - lower) / (capital + lower + 0.5)


def context_classes(spellings: Spellings, counts: Ints) -> Ints:
    """A class for each of the commonest forms, and for each two letters that end the rest."""
    classes = np.unique(spellings.ending(2), return_inverse=True)[1] + _CONTEXT_WORDS
    commonest = np.argsort(-counts, kind="stable")[:_CONTEXT_WORDS]
    classes[commonest] = np.arange(len(commonest))
    return classes


def _neighbours(ids: Ints, counts: Ints, spellings: Spellings) -> NDArray[np.float64]:
    """Principal components of each form's association with the words and endings beside it."""
    from scipy import sparse

    contexts = context_classes(spellings, counts)
    shape, ones = (
        (len(counts), max(contexts.max() + 1, _DIMENSIONS)),
        np.ones(len(ids) - 1, np.float32),
    )
    sides = [
        sparse.csr_array((ones, (word, contexts[neighbour])), shape)
        for word, neighbour in ((ids[1:], ids[:-1]), (ids[:-1], ids[1:]))
    ]
    pairs = sparse.hstack(sides).tocoo()
    expected = counts[pairs.row] * pairs.sum(0)[pairs.col] / len(ids)
    pairs.data = np.log1p(pairs.data / (expected + 0.5))
    lengths = np.sqrt(np.bincount(pairs.row, pairs.data**2, len(counts)))
    pairs.data /= lengths[pairs.row]
    rows = pairs.tocsr()
    typical = rows[counts >= 2 * _FEWEST]
    components = np.linalg.eigh((typical.T @ typical).toarray())[1][:, -_DIMENSIONS:]
    return 6 * (rows @ components)


def _bytes(values: NDArray[np.float64]) -> NDArray[np.int8]:
    return np.round(values * _SCALE).clip(-127, 127).astype(np.int8)

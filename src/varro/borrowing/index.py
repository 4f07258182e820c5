"""The works in which borrowings are looked for: those that come with Varro, or any others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from varro.borrowing.citations import Citations, pack_citations
from varro.borrowing.table import Matches, RunTable
from varro.models import ModelFile, load_model, pack_strings, shipped, unpack_strings
from varro.support.arrays import Array, Hashes, Ints
from varro.text import Language, Passage
from varro.text.ragged import offsets
from varro.text.runs import passage_hashes

KIND = "sources"
_SHORTEST_EXACT = {"verse": 3, "prose": 4}  # words


class SourceWork(NamedTuple):
    id: str
    author: str
    title: str
    year: int | None = None  # roughly, if it is known; negative before Christ

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.author, self.title)))


Texts = Iterable[tuple[SourceWork, Passage]]


class SourceIndex:
    """Works as hashes. It keeps their citations, but none of their text."""

    def __init__(
        self,
        works: Sequence[SourceWork],
        tables: Sequence[tuple[RunTable, Ints]],
        citations: Sequence[Array],
        model: ModelFile | None = None,
    ) -> None:
        self.works, self.model = works, model
        self.tables = tables  # each with the numbers of its works
        self._packed = citations
        self._citations: dict[int, Citations] = {}

    @classmethod
    def of(cls, texts: Texts) -> Self:
        """An exact index of runs of three words of verse, and of four of prose."""
        return cls._built(texts, lambda _, passage: _SHORTEST_EXACT[passage.form], RunTable.exact)

    @classmethod
    def compact(cls, texts: Texts, words_per_cell: Callable[[SourceWork, Passage], int]) -> Self:
        """An index small enough to ship. See ``RunTable.compact``."""
        return cls._built(texts, words_per_cell, RunTable.compact)

    @classmethod
    def _built(
        cls,
        texts: Texts,
        setting: Callable[[SourceWork, Passage], int],
        table: Callable[[Sequence[Hashes], int], RunTable],
    ) -> Self:
        works, hashes, citations = [], [], []
        groups = defaultdict(list)
        for number, (work, passage) in enumerate(texts):
            works.append(work)
            hashes.append(passage_hashes(passage, folded=True))
            citations.append(pack_citations(passage))
            groups[setting(work, passage)].append(number)
        tables = []
        for value, numbers in groups.items():
            numbers.sort(key=lambda number: works[number].year or 0)  # the first places are kept
            tables.append((table([hashes[n] for n in numbers], value), np.array(numbers)))
        return cls(works, tables, citations)

    def matches(self, words: Hashes) -> Matches:
        """Every run that the index can find, commonplace or not. The words are hashed folded."""
        return _matches(self.tables, words)

    def verse_pairs(self, words: Hashes) -> Matches:
        """As ``matches``, down to two words, in the works that are kept finely enough: verse."""
        fine = (each for each in self.tables if each[0].shortest == _SHORTEST_EXACT["verse"])
        return _matches([(table.of_pairs, numbers) for table, numbers in fine], words)

    def may_hold(self, words: Hashes) -> bool:
        return any(table.may_hold(words) for table, _ in self.tables)

    def ref(self, work: int, place: int) -> str:
        """The citation of a word of a work."""
        if work not in self._citations:
            self._citations[work] = Citations(self._packed[work])
        return self._citations[work].of_word(place)

    def arrays(self) -> Mapping[str, Array]:
        arrays = {
            "works": pack_strings("\t".join(map(str, work)) for work in self.works),
            "citations": np.concatenate(self._packed),
            "citation_starts": offsets(np.array([len(packed) for packed in self._packed])),
            "tables": np.array([(t.words_per_cell, t.seed_cells) for t, _ in self.tables]),
        }
        for n, (table, numbers) in enumerate(self.tables):
            arrays |= {
                f"{n}.cells": table.cells,
                f"{n}.starts": table.starts,
                f"{n}.works": numbers,
            }
        return arrays

    @classmethod
    def from_model(cls, model: ModelFile) -> Self:
        arrays = model.arrays
        rows = (row.split("\t") for row in unpack_strings(arrays["works"]))
        works = [SourceWork(id_, author, title, int(year)) for id_, author, title, year in rows]
        tables = [
            (RunTable(arrays[f"{n}.cells"], arrays[f"{n}.starts"], *sizes), arrays[f"{n}.works"])
            for n, sizes in enumerate(arrays["tables"].tolist())
        ]
        citations = np.split(arrays["citations"], arrays["citation_starts"][1:-1])
        return cls(works, tables, citations, model)


def _matches(tables: Sequence[tuple[RunTable, Ints]], words: Hashes) -> Matches:
    found = ((table.matches(words), numbers) for table, numbers in tables)
    return Matches.join(runs._replace(work=numbers[runs.work]) for runs, numbers in found)


@cache
def shipped_index(language: Language) -> SourceIndex:
    """The Bible, and the ancient works of a language."""
    return SourceIndex.from_model(load_model(shipped(f"{KIND}-{language.name}"), KIND))

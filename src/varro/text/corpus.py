"""A work is arrays; a passage is a view of them; a corpus is passages that share a vocabulary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Flags, Ints
from varro.text.citations import cite_range, locate
from varro.text.language import Language, LanguageName
from varro.text.ragged import offsets
from varro.text.vocabulary import Vocabulary
from varro.text.words import LACUNA, WORD, word_spans

Form = Literal["verse", "prose"]


class Source(NamedTuple):
    name: str
    sha256: str


class SetAside(NamedTuple):
    """Something in a file that is not the author's text."""

    kind: str  # title, heading, note, speaker, footer...
    text: str
    line: int = 0  # the index of the line that it stands before, or within


class Supplement(NamedTuple):
    """A file of the user's that goes with a text."""

    name: str
    lines: Sequence[str]


@dataclass(frozen=True, eq=False, repr=False)
class Work:
    """One text as read. In prose a line is a citable unit: a section or a paragraph."""

    title: str
    author: str | None
    language: Language
    form: Form
    refs: Sequence[str]
    lines: Sequence[str]  # in the user's spelling
    vocabulary: Vocabulary
    word_ids: NDArray[np.int32]
    line_starts: NDArray[np.int64]  # line i holds word_ids[line_starts[i]:line_starts[i + 1]]
    sources: tuple[Source, ...]
    set_aside: tuple[SetAside, ...] = ()
    warnings: tuple[str, ...] = ()
    input_format: str = "text"
    counted: Sequence[bool] = ()  # for each line, whether Varro and not the file gave its number
    sentence_starts: NDArray[np.int64] | None = None  # where the file itself marks its sentences
    # A file's own annotation, parsed only when it is asked for.
    scansion: Callable[[], list[Any]] | None = None  # Pedecerto's: a PedecertoLine for each line
    treebank: Callable[[], Iterator[Any]] | None = None  # CoNLL-U's: each Sentence
    # For the scanner, and so for every analysis that scans.
    corrections: Supplement | None = None
    metres: Supplement | None = None


@dataclass(frozen=True, repr=False)
class Passage:
    """Consecutive lines of a work. Its word and line numbers count from its own start."""

    work: Work
    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start

    def __getitem__(self, lines: slice) -> "Passage":
        kept = range(self.start, self.stop)[lines]
        return Passage(self.work, kept.start, max(kept.start, kept.stop))

    def __repr__(self) -> str:
        return f"<Passage {self.name}>"

    def select(self, citation: str) -> "Passage":
        return self[locate(self.refs, citation)]

    def divisions(self, levels: int | None = 1) -> dict[str, "Passage"]:
        """The books (one level of citation) or, with ``None``, the smallest divisions: poems."""
        parts, start = {}, 0
        for name, refs in groupby(self.refs, lambda ref: ".".join(ref.split(".")[:-1][:levels])):
            stop = start + sum(1 for _ in refs)
            # A transposed run of lines comes back under a name that is already taken.
            names = (name, f"{name} ({self.refs[start]})", f"{name} (row {start + 1})")
            parts[next(own for own in names if own not in parts)] = self[start:stop]
            start = stop
        return parts

    @property
    def language(self) -> LanguageName:
        return self.work.language.name

    @property
    def form(self) -> Form:
        return self.work.form

    @property
    def citation(self) -> str:
        return cite_range(self.refs[0], self.refs[-1]) if self else ""

    @property
    def name(self) -> str:
        whole = len(self) == len(self.work.lines)
        return self.work.title if whole else f"{self.work.title} {self.citation}"

    @cached_property
    def refs(self) -> Sequence[str]:
        return self.work.refs[self.start : self.stop]

    @cached_property
    def lines(self) -> Sequence[str]:
        return self.work.lines[self.start : self.stop]

    @property
    def word_ids(self) -> NDArray[np.int32]:
        starts = self.work.line_starts
        return self.work.word_ids[starts[self.start] : starts[self.stop]]

    @cached_property
    def line_starts(self) -> NDArray[np.int64]:
        starts = self.work.line_starts[self.start : self.stop + 1]
        return starts - starts[0]

    @property
    def line_of_word(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self)), np.diff(self.line_starts))

    @property
    def words(self) -> list[str]:
        """Every word in its normalised form."""
        return self.work.vocabulary.forms_of(self.word_ids)

    def distinct_words(self) -> tuple[list[str], Ints]:
        """The normalised forms, each once, and each word's place among them."""
        return self.work.vocabulary.distinct(self.word_ids)

    @property
    def string(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def line_offsets(self) -> Ints:
        """Where each line starts in ``string``."""
        return offsets(np.fromiter(map(len, self.lines), np.int64, len(self)) + 1)

    @property
    def spellings(self) -> list[str]:
        """Every word as the user spelt it."""
        return WORD.findall(self.string)

    @cached_property
    def spans(self) -> NDArray[np.int64]:
        """Each word's first and past-the-end character in ``string``."""
        return word_spans(self.string)

    @cached_property
    def lacunae(self) -> Flags:
        """For each line, whether the editor marks text as lost in it."""
        return np.array([bool(LACUNA.search(line)) for line in self.lines], bool)

    @cached_property
    def sentence_starts(self) -> NDArray[np.int64]:
        """Like ``line_starts``, for sentences."""
        words = len(self.word_ids)
        if self.work.sentence_starts is None:
            ends = np.fromiter(self.work.language.sentence_ends(self.string), np.int64)
            starts = np.searchsorted(self.spans[:, 0], ends)
        else:
            starts = (self.work.sentence_starts - self.work.line_starts[self.start]).clip(0, words)
        return np.union1d(starts, [0, words])


@dataclass(frozen=True)
class Corpus:
    """Several texts whose word ids come from one vocabulary."""

    passages: Sequence[Passage]
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.passages)

    def __iter__(self) -> Iterator[Passage]:
        return iter(self.passages)

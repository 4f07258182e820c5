"""Scanned verse as arrays of syllables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from varro.document import Document
from varro.errors import VarroError
from varro.languages.latin.sounds import divide
from varro.neural.encoding.scansions import scanned_lines
from varro.neural.encoding.syllables import Syllable, SyllableTypes
from varro.readers import normalise
from varro.support.arrays import Array, Hashes, Ints
from varro.support.progress import track
from varro.text import WORD, Passage
from varro.text.runs import word_hashes

METRES = ("hexameter", "pentameter")
SCANNING = 0.4  # the least share of a text's lines that must scan: half an elegy is hexameters


@dataclass(frozen=True)
class Verse:
    """The lines of some passages that scan, with the gaps closed up. Each is a row."""

    passages: Sequence[Passage]
    origins: Ints  # the passage that each row is from
    numbers: Ints  # and its line there
    metres: Sequence[str]
    starts: Ints  # row i holds ids[starts[i]:starts[i + 1]]
    ids: Ints  # into types
    types: Sequence[Syllable]

    def __len__(self) -> int:
        return len(self.numbers)

    def each(self, feature: Callable[[Syllable], Any]) -> Array:
        """A feature of every syllable, worked out once for each type."""
        return np.array([feature(syllable) for syllable in self.types])[self.ids]

    def syllables(self, row: int) -> list[Syllable]:
        return [self.types[i] for i in self.ids[self.starts[row] : self.starts[row + 1]]]

    def ref(self, row: int) -> str:
        return self.passages[self.origins[row]].refs[self.numbers[row]]

    def line(self, row: int) -> str:
        return self.passages[self.origins[row]].lines[self.numbers[row]]

    def spans(self, row: int) -> list[tuple[int, int]]:
        """Each syllable's characters in the user's line. What is elided goes with its word."""
        line = self.line(row)
        written = list(WORD.finditer(line))
        plain = "".join(normalise(word[0]) for word in written)
        # For each letter of that: where it is in the line, and where its word ends.
        letters = [
            (at, word.end())
            for word in written
            for at in range(*word.span())
            for _ in normalise(line[at])
        ]
        spans: list[tuple[int, int]] = []
        end = 0
        for last in filter(lambda syllable: syllable.ends_word, self.syllables(row)):
            start = max(plain.find(last.word, end), end)
            end = min(start + len(last.word), len(letters))
            pieces = divide(last.word, last.index + 1 + (last.ending == "SY"))[: last.index]
            cuts = accumulate(map(len, pieces), initial=start)
            spans += pairwise([*(letters[min(at, end - 1)][0] for at in cuts), letters[end - 1][1]])
        return spans

    @cached_property
    def rows(self) -> Ints:
        """The row of each syllable."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def fingerprints(self) -> Hashes:
        """Of each row's words, by which a model knows a line again without holding its text."""
        words = [(passage.words, passage.line_starts.tolist()) for passage in self.passages]
        lines = []
        for origin, number in zip(self.origins.tolist(), self.numbers.tolist(), strict=True):
            forms, starts = words[origin]
            lines.append(" ".join(forms[starts[number] : starts[number + 1]]))
        return word_hashes(lines)

    @property
    def warnings(self) -> list[str]:
        warnings = [warning for passage in self.passages for warning in passage.work.warnings]
        if left_out := sum(map(len, self.passages)) - len(self):
            metres = " or ".join(f"{metre}s" for metre in sorted(set(self.metres)))
            warnings.append(
                f"Left out, as not scanning as {metres}: {left_out:,} of "
                f"{left_out + len(self):,} lines. `varro scan` shows which."
            )
        return list(dict.fromkeys(warnings))


def read_verse(passages: Sequence[Passage], metres: Sequence[str] | None = None) -> Verse:
    """Pedecerto's own scansion is used where a file has it, and otherwise Varro's."""
    metres = metres or METRES
    types = SyllableTypes()
    rows: list[tuple[int, int, str]] = []
    ids, starts = [], [0]
    for origin, passage in enumerate(track(passages, "Reading the verse")):
        before = len(rows)
        for number, metre, words in scanned_lines(Document(passage)):
            if metre in metres:
                rows.append((origin, number, metre))
                ids += types.transcribe(words)
                starts.append(len(ids))
        if len(rows) - before < SCANNING * len(passage):
            raise VarroError(
                f"{passage.name} does not scan: {len(rows) - before:,} of its {len(passage):,} "
                f"lines are {' or '.join(f'{metre}s' for metre in metres)}, which are all that "
                "this network reads. Is it prose, or are its line breaks lost? See `varro scan`."
            )
    origins, numbers, found = zip(*rows, strict=True)
    lines = np.array(origins), np.array(numbers), found
    return Verse(passages, *lines, np.array(starts), np.array(ids), list(types.types))

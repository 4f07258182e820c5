"""Everything measured about one text: against the rest of its own work, or against a reference."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varro.document import Document
from varro.errors import VarroError
from varro.metre import Scansion, metrical_rarity
from varro.support.arrays import Flags, Floats, Ints
from varro.surprisal import rarity
from varro.surprisal.characters.background import background_bits
from varro.surprisal.characters.grams import Split
from varro.surprisal.characters.letters import Letters
from varro.surprisal.characters.model import CharacterModel
from varro.surprisal.runs import FEWEST_LINES, Run, find_runs, strangeness
from varro.surprisal.twins import Twins
from varro.surprisal.units import Folds, folds_of
from varro.text import Passage
from varro.text.ragged import stretches

_MOST_TWINS_A_LINE = 10
_FULL_VERSE = 0.7  # of the usual length


@dataclass(frozen=True)
class Study:
    """Arrays have an entry for each line of ``baseline`` and then, if it is apart, of ``text``."""

    text: Passage
    baseline: Passage  # what the model learns: the reference, or else the text's whole work
    apart: bool  # whether the baseline is a reference
    model: CharacterModel
    without_twins: bool = False
    at_large: bool = False  # nothing is learned: the shipped model of the language scores the text

    @cached_property
    def passages(self) -> list[Passage]:
        return [self.baseline, self.text] if self.apart else [self.baseline]

    @cached_property
    def letters(self) -> Letters:
        return self.model.read(self.passages)

    @cached_property
    def shown(self) -> slice:
        """The lines of ``text``."""
        start = len(self.baseline) if self.apart else self.text.start
        return slice(start, start + len(self.text))

    @cached_property
    def own(self) -> slice:
        """The lines of the text and of as much of its work as was read."""
        return self.shown if self.apart else slice(0, len(self.baseline))

    @cached_property
    def in_baseline(self) -> Flags:
        return np.arange(len(self.letters)) < len(self.baseline)

    @cached_property
    def folds(self) -> Folds:
        return folds_of(self.baseline)

    @cached_property
    def own_folds(self) -> Folds:
        return folds_of(self.text) if self.apart else self.folds

    @cached_property
    def twins(self) -> Twins:
        return Twins.among(self.letters)

    @cached_property
    def is_in_reference(self) -> bool:
        """Whether the reference seems to hold the text itself, perhaps in another edition."""
        return self.apart and self._mostly_recur(~self.in_baseline)

    @cached_property
    def holds_reference(self) -> bool:
        return self.apart and not self.is_in_reference and self._mostly_recur(self.in_baseline)

    def _mostly_recur(self, lines: Flags) -> bool:
        return bool(lines.sum() >= 3 and self.twins.of(~lines)[lines].mean() > 0.8)

    @cached_property
    def drops_text(self) -> bool:
        """The paper scores a poem by a model of itself; otherwise nobody means to."""
        return self.is_in_reference and self.model.method != "holm"

    @cached_property
    def split(self) -> Split:
        fold = np.full(len(self.letters), len(self.folds.names))
        fold[: len(self.baseline)] = self.folds.of_line
        learned = self.in_baseline
        if self.drops_text:
            learned = learned & ~self.twins.of(~self.in_baseline)
        return Split.leaving_out(fold, learned)

    @cached_property
    def bits(self) -> Floats:
        """For each symbol."""
        return background_bits(self.letters, self.text) if self.at_large else self._learned_bits[0]

    @cached_property
    def _learned_bits(self) -> Floats:
        """A row for the model, and one for the plain model."""
        letters, score = self.letters, self.model.bits_and_plain_bits
        if self.without_twins:
            lines, split, is_copy = self._withholding_twins()
            copied = letters.take(lines)
            bits = score(copied, split)[:, np.repeat(~is_copy, copied.line_lengths)]
        else:
            bits = score(letters, self.split)
        if not self.holds_reference:
            return bits
        # A line that is in the reference takes the score that it has there, with its fold left out.
        first = np.unique(self.twins.wording, return_index=True)[1][self.twins.wording]
        source = np.where(self.in_baseline[first] & ~self.in_baseline, first, np.arange(len(first)))
        return bits[:, stretches(letters.line_starts[source], letters.line_lengths)]

    def _withholding_twins(self) -> tuple[Ints, Split, Flags]:
        """Adds to each fold a copy of its twins in other folds, to be subtracted with it."""
        fold, learned, _ = self.split
        copies = [
            np.flatnonzero(self.twins.of(fold == number) & learned & (fold != number))
            for number in range(fold[-1] + 1)
        ]
        sizes = np.array([len(lines) for lines in copies])
        left = learned.sum() - np.bincount(fold, learned) - sizes
        if sizes.sum() > _MOST_TWINS_A_LINE * len(fold) or left.min() < learned.sum() / 10:
            raise VarroError(
                "Nearly every line has a twin, so without them there is little to learn from. "
                "Is the same text there twice?"
            )
        lines = np.concatenate([np.arange(len(fold)), *copies])
        folds = np.concatenate([fold, np.repeat(np.arange(len(copies)), sizes)])
        order = np.argsort(folds, kind="stable")
        lines, is_copy = lines[order], order >= len(fold)
        return lines, Split(folds[order], learned[lines] & ~is_copy, learned[lines]), is_copy

    @cached_property
    def bits_per_char(self) -> Floats:
        return self.letters.per_letter(self.bits)

    @cached_property
    def names(self) -> Flags:
        """For each word."""
        return rarity.proper_names(self.letters)

    @cached_property
    def elsewhere(self) -> Ints:
        """For each word."""
        return rarity.occurrences_elsewhere(self.letters, self.split)

    @cached_property
    def ivf(self) -> tuple[Floats, Floats]:
        return rarity.inverse_verse_frequency(self.letters)

    @cached_property
    def adjusted(self) -> Floats:
        return rarity.beyond_rarity(
            self.letters, self.bits_per_char, self.ivf, self.names, self.elsewhere, self.in_baseline
        )

    @cached_property
    def scansions(self) -> list[Scansion]:
        """Of ``passages``; none for prose, or for the paper's method, which knows no metre."""
        wanted = self.text.form == "verse" and self.model.method != "holm"
        return [Document(passage).scansion for passage in self.passages] if wanted else []

    @cached_property
    def metrical_rarity(self) -> Floats:
        """For each line of ``text``, if it is scanned."""
        if self.apart:
            return metrical_rarity(self.scansions[1], self.scansions[0])
        return metrical_rarity(self.scansions[0])[self.shown]

    @cached_property
    def strangeness(self) -> Floats:
        return strangeness(self.letters, self._learned_bits, self.text)

    def most_unexpected(self, count: int) -> Ints:
        """By bits per character, allowing for how unsteady a half-line's or a sentence's are."""
        lengths = self.letters.line_lengths
        usual = np.median(lengths[lengths > 0])
        full = _FULL_VERSE * usual if self.text.form == "verse" else np.inf
        scores = (self.bits_per_char - self.bits.mean()) * np.sqrt(np.minimum(lengths, full))
        scores = scores[self.shown]
        ranked = np.argsort(-scores, kind="stable")[: min(count, np.isfinite(scores).sum())]
        return ranked + self.shown.start

    @property
    def learned_from(self) -> str:
        if self.at_large:
            return f"{self.text.language.title()} {self.text.form} at large"
        name = self.baseline.name
        return name if self.apart else f"the other {self.folds.kind}s of {name}"

    @property
    def books(self) -> Ints:
        """For each of the ``own`` lines. Blocks are not books."""
        kind, _, of_line = self.own_folds
        return of_line * (kind == "book")

    @property
    def seeks_runs(self) -> bool:
        return self.own.stop - self.own.start >= FEWEST_LINES and not self.at_large

    @cached_property
    def runs(self) -> list[Run]:
        """Those that touch the text, with lines counted as in the arrays."""
        if not self.seeks_runs:
            return []
        found = find_runs(self.strangeness[self.own], self.books)
        moved = (
            r._replace(start=r.start + self.own.start, stop=r.stop + self.own.start) for r in found
        )
        return [run for run in moved if run.start < self.shown.stop and run.stop > self.shown.start]

    @property
    def significant_runs(self) -> list[Run]:
        return [run for run in self.runs if run.stands_out]

    @cached_property
    def refs(self) -> list[str]:
        """Citations, which name the reference where they are to it."""
        prefix = f"{self.baseline.work.title} " if self.apart else ""
        return [
            *(prefix + ref for ref in self.baseline.refs),
            *(self.text.refs if self.apart else ()),
        ]

    @cached_property
    def lines(self) -> list[str]:
        return [line for passage in self.passages for line in passage.lines]

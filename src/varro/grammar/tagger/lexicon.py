"""What a form can be: the analyses that it had in training, and those that its stem allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagger.keys import Spellings, Table, best, find, join, salted, shortened
from varro.support.arrays import Flags, Ints

LONGEST_ENDING = 8
_ENCLITIC_SHARE = 0.1  # of its uses, that a word must have without an accent to be taken so


class Analyses(NamedTuple):
    forms: Ints
    tags: Ints
    lemmas: Ints
    weights: NDArray[np.float64]  # logarithms, to base 2

    def take(self, rows: Ints) -> "Analyses":
        return Analyses._make(column[rows] for column in self)


@dataclass(frozen=True)
class Lexicon:
    """Four tables, each sorted by its keys."""

    form_keys: Table
    form_tags: NDArray[np.uint16]
    form_lemmas: NDArray[np.int32]
    form_counts: NDArray[np.uint16]

    stem_keys: Table
    stem_lemmas: NDArray[np.int32]
    stem_paradigms: NDArray[np.uint16]

    ending_keys: Table  # salted with a paradigm
    ending_tags: NDArray[np.uint16]
    ending_weights: NDArray[np.float16]  # the share of the paradigm's lemmas that take it

    rule_keys: Table  # endings salted with a tag, for words whose stems are unknown
    rule_ids: NDArray[np.int32]

    lemma_weights: NDArray[np.float16]
    form_accents: NDArray[np.uint16] | None = None  # keys of the forms with their accents

    def seen(self, spellings: Spellings) -> Analyses:
        forms, rows = join(self.form_keys, spellings.whole)
        if self.form_accents is not None:
            fitting = self._accented_alike(spellings, forms, rows, self.form_accents)
            forms, rows = forms[fitting], rows[fitting]
        tags, lemmas = self.form_tags[rows].astype(int), self.form_lemmas[rows].astype(int)
        return Analyses(forms, tags, lemmas, np.log2(self.form_counts[rows], dtype=float))

    def _accented_alike(
        self, spellings: Spellings, forms: Ints, rows: Ints, accents: NDArray[np.uint16]
    ) -> Flags:
        """The rows with a form's own accents or, if those are unknown or left off, all its rows."""
        alike = accents[rows] == shortened(spellings.exact, np.uint16)[forms]
        uses = self.form_counts[rows]
        own, every = (np.bincount(forms, n, len(spellings)) for n in (uses * alike, uses))
        unaccented = (spellings.exact == spellings.whole) & (own < _ENCLITIC_SHARE * every)
        return alike | (unaccented | (own == 0))[forms]

    def inferred(self, spellings: Spellings, wanted: Flags | None = None) -> Analyses:
        """Analyses as a known stem with an ending of its paradigm."""
        forms, stems, endings = spellings.cuts(LONGEST_ENDING)
        if wanted is not None:
            kept = wanted[forms]
            forms, stems, endings = forms[kept], stems[kept], endings[kept]
        cuts, stem_rows = join(self.stem_keys, stems)
        inflected = salted(endings[cuts], self.stem_paradigms[stem_rows])
        matches, rows = join(self.ending_keys, inflected)
        lemmas = self.stem_lemmas[stem_rows[matches]].astype(int)
        weights = self.ending_weights[rows].astype(float) + self.lemma_weights[lemmas]
        return Analyses(forms[cuts[matches]], self.ending_tags[rows].astype(int), lemmas, weights)

    def known_lemmas(self, spellings: Spellings, tags: Ints, classes: Ints) -> Ints:
        """The lemma of each form under a tag, or -1. ``classes`` numbers each tag's UPOS."""
        seen = self.seen(spellings)
        novel = np.ones(len(spellings), bool)
        novel[seen.forms[seen.tags == tags[seen.forms]]] = False
        inferred = self.inferred(spellings, novel)
        forms, found, lemmas, weights = Analyses._make(
            map(np.concatenate, zip(seen, inferred, strict=True))
        )
        was_seen = np.arange(len(forms)) < len(seen.forms)
        same_class = classes[found] == classes[tags[forms]]
        scores = weights + 400 * (found == tags[forms]) + 200 * same_class + 100 * was_seen
        fitting = np.flatnonzero(same_class | was_seen & (weights >= 2))
        chosen = fitting[best(forms[fitting], scores[fitting])]
        known = np.full(len(spellings), -1)
        known[forms[chosen]] = lemmas[chosen]
        return known

    def guessed_lemmas(
        self, forms: Sequence[str], tags: Ints, rules: Sequence[str]
    ) -> list[list[str]]:
        """For each form, lemmas by analogy: first with the words that end most like it."""
        spellings = Spellings(forms)
        endings = np.stack([spellings.ending(n) for n in range(LONGEST_ENDING, -1, -1)], 1)
        rows = find(self.rule_keys, salted(endings, tags[:, None]))
        return [
            [_rewrite(form, rules[rule]) for rule in self.rule_ids[row[row >= 0]]] or [form]
            for form, row in zip(forms, rows, strict=True)
        ]


def _rewrite(form: str, rule: str) -> str:
    ending, _, replacement = rule.partition(">")
    return form.removesuffix(ending) + replacement or form

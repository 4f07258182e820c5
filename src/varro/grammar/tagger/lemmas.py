"""The lemma of a form, once its tag is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from varro.grammar.morphology import Morphology
from varro.grammar.tagger.keys import find, join
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tagger.usage import Usage
from varro.grammar.tags import Tag
from varro.languages import normalise
from varro.support.arrays import Ints


@dataclass(frozen=True)
class Lemmatiser:
    morphology: Morphology
    tags: Sequence[Tag]
    lemmas: Sequence[str]
    rules: Sequence[str]
    lexicon: Lexicon
    usage: Usage
    prefers_listed: bool

    def __call__(self, forms: Sequence[str], tags: Ints) -> list[str]:
        known = self.lexicon.known_lemmas(self.morphology.spellings(forms), tags, self._classes)
        lemmas = [self.lemmas[n] for n in known.tolist()]
        unknown = np.flatnonzero(known < 0).tolist()
        guessed = self._by_analogy([forms[n] for n in unknown], tags[unknown])
        for n, lemma in zip(unknown, guessed, strict=True):
            lemmas[n] = lemma
        return lemmas

    @cached_property
    def _classes(self) -> Ints:
        return np.unique([tag.upos for tag in self.tags], return_inverse=True)[1]

    def _by_analogy(self, forms: Sequence[str], tags: Ints) -> list[str]:
        """The first guess that is in the dictionary, or else that the language has as a word."""
        letters = self.morphology.letters(forms) if self.morphology.has_accents else forms
        guesses = self.lexicon.guessed_lemmas(letters, tags, self.rules)
        every = list({guess for some in guesses for guess in some})
        keys = self.morphology.spellings(every).whole
        attested = set(compress(every, find(self.usage.form_keys, keys) >= 0))
        listed = self._listed(every) if self.prefers_listed else {}
        lemmas = []
        for form, own, number, some in zip(forms, letters, tags.tolist(), guesses, strict=True):
            tag = self.tags[number]
            entries = (lemma for guess in some for lemma in listed.get(guess, ()))
            fitting = (lemma for lemma in entries if lemma[0].isupper() == (tag.upos == "PROPN"))
            # That the form itself occurs proves nothing.
            guess = next((g for g in some if g in attested and g != own), some[0])
            guess = some[0] if some[0] == own else guess
            lemmas.append(next(fitting, None) or self.morphology.as_lemma(guess, form, tag))
        return lemmas

    def _listed(self, guesses: Sequence[str]) -> dict[str, list[str]]:
        """The lemmas that are spelt as each guess. A whole lemma is one of its own stems."""
        spellings = self.morphology.spellings(guesses)
        places, rows = join(self.lexicon.stem_keys, spellings.whole)
        lemmas = [self.lemmas[n] for n in self.lexicon.stem_lemmas[rows].tolist()]
        same = (
            self.morphology.spellings(list(map(normalise, lemmas))).whole == spellings.whole[places]
        )
        listed: dict[str, list[str]] = {}
        for place, lemma in compress(zip(places.tolist(), lemmas, strict=True), same):
            listed.setdefault(guesses[place], []).append(lemma)
        return listed

"""The odds on each vowel letter of each distinct word, from every source of evidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from varro.grammar import Tag
from varro.metre.macrons.dictionary import analysis_of_tag
from varro.metre.macrons.model import LONGEST_WORD, Clues, MacronModel
from varro.metre.prosody.letters import BREVE, DIAERESIS, MACRON, Letters, Vowels
from varro.metre.prosody.quantities import Features, QuantityModel, Question
from varro.support.arrays import Flags, Floats, Ints
from varro.text.ragged import offsets, stretches

# The two models learned from the same verse, so their log odds count for less than their sum.
GRAMMAR_WEIGHT, LETTERS_WEIGHT = 0.9, 0.3
# Both underrate long vowels in the stem of a word that the dictionary lacks, which is often a name.
UNKNOWN_STEM_ODDS = 1.1


class Grammar(NamedTuple):
    """For each distinct word."""

    tags: Sequence[Tag]
    tag: Ints
    host_length: Ints  # its letters, less any enclitic
    model: MacronModel


class Odds:
    """Items are the vowel letters of words, word by word. A word is one of ``forms``."""

    def __init__(
        self, forms: list[str], form: Ints, model: QuantityModel, grammar: Grammar | None
    ) -> None:
        self.model, self.grammar = model, grammar
        self.vowels = vowels = Vowels(Letters(forms))
        self.features = Features(vowels, model.language)
        counts = vowels.counts[form]
        self.starts, self.word = offsets(counts), np.repeat(np.arange(len(form)), counts)
        self.vowel = stretches(vowels.starts[form], counts)
        self.letter = vowels.at[self.vowel] - vowels.letters.starts[form][self.word]
        self.marks = vowels.marks[self.vowel]
        if grammar:
            bare, lengths = vowels.letters.bare, np.minimum(grammar.host_length, LONGEST_WORD)
            pairs, host = np.unique(form * (LONGEST_WORD + 1) + lengths, return_inverse=True)
            cuts = np.column_stack(np.divmod(pairs, LONGEST_WORD + 1)).tolist()
            hosts = [bare[n][:length] if bare[n].isascii() else "" for n, length in cuts]
            used, tag = np.unique(grammar.tag, return_inverse=True)
            analyses = np.array([analysis_of_tag(grammar.tags[n]) for n in used.tolist()], np.int64)
            self.clues = Clues(hosts, host, analyses[tag], grammar.model.dictionary)
            self.to_end = self.clues.lengths[host][self.word] - self.letter

    def syllabic(self) -> Floats:
        """The log odds that each letter makes a syllable."""
        doubtful = (self.vowels.touches_next | self.vowels.touches_previous)[self.vowel]
        binding = MACRON | BREVE | DIAERESIS
        asked = np.flatnonzero(doubtful & (self.marks & binding == 0))
        odds = np.full(len(self.vowel), np.inf)
        odds[asked] = self._joint(
            asked, self._by_letters(asked, Question.SYLLABIC), Question.SYLLABIC
        )
        return odds

    def long(self, item: Ints, closed: Flags) -> Floats:
        """The log odds that some vowels are long by nature."""
        odds: Floats = np.empty(len(item))
        odds[~closed] = self._by_letters(item[~closed], Question.LONG)
        # Scanned Greek has no macrons from which to learn the lengths that position hides.
        odds[closed] = self._by_letters(item[closed], Question.HIDDEN) if self.grammar else -np.inf
        odds = self._joint(item, odds, Question.LONG)
        if self.grammar:
            unknown = ~self.clues.evidence.possible[self.word[item]].any(axis=1)
            odds[unknown & ~closed & (self.to_end[item] > 2)] += UNKNOWN_STEM_ODDS
        marks = self.marks[item] & (MACRON | BREVE)
        return np.select([marks == MACRON, marks == BREVE], [np.inf, -np.inf], odds)

    def _by_letters(self, item: Ints, question: Question) -> Floats:
        distinct, ids = np.unique(self.vowel[item], return_inverse=True)
        return self.model.log_odds(self.features, distinct, question)[ids]

    def _joint(self, item: Ints, by_letters: Floats, question: Question) -> Floats:
        if self.grammar is None:
            return by_letters
        hosted = np.flatnonzero(self.to_end[item] > 0)  # an enclitic has no grammar to speak of
        item, odds = item[hosted], by_letters.astype(float)
        word, letter = self.word[item], self.letter[item]
        by_grammar = self.grammar.model.log_odds(self.clues, word, letter, question)
        odds[hosted] = GRAMMAR_WEIGHT * by_grammar + LETTERS_WEIGHT * odds[hosted]
        return odds

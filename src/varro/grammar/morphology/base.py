"""The questions that the tagger asks of a language."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from varro.grammar.tagger.keys import Spellings
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tags import Tag
from varro.readers import Token
from varro.support.arrays import Ints
from varro.text import Language

_tag = cache(Tag)


SHORT, LONG = 1, 2  # of a syllable; 0 where it is not known
FINAL_SYLLABLES = 3  # of a word, whose quantities the tagger can be told


class QuantityRule(NamedTuple):
    """A form with this ending, and this quantity in a syllable, has none of these features."""

    ending: str
    syllable: int  # counted back from the last, which is 0
    quantity: int
    ruled_out: frozenset[str]


class Morphology(ABC):
    """Forms are normalised. One that is half of a written word has a hyphen: -que, κα-."""

    language: Language
    shipped_model: str
    question_mark: str
    has_accents: bool
    has_xpos: bool
    joins_words: bool  # whether a treebank's word may still hold an enclitic
    enclitics: Collection[str]
    endings: Sequence[str]  # those whose use with a stem shows what kind of word it is
    stem_features: Sequence[str]  # those that choose among a word's stems
    hard_words: Sequence[str]  # whose part of speech depends on syntax, and is scored apart
    quantity_rules: Sequence[QuantityRule] = ()

    @abstractmethod
    def letters(self, forms: Sequence[str]) -> list[str]:
        """The spelling in which stems and endings are looked up."""

    @abstractmethod
    def is_foreign(self, form: str) -> bool:
        """Whether a form is in another alphabet."""

    @abstractmethod
    def split(self, forms: Sequence[str], lexicon: Lexicon) -> list[tuple[str, str]]:
        """The two words that each form holds. The second is mostly empty."""

    @abstractmethod
    def respellings(self, form: str) -> Iterator[str]:
        """What a form that the lexicon cannot analyse may stand for, the likeliest first."""

    @abstractmethod
    def as_lemma(self, letters: str, form: str, tag: Tag) -> str:
        """A lemma that was guessed from a form, as a dictionary would print it."""

    def classical(self, forms: Sequence[str], ids: Ints) -> Sequence[str]:
        """The forms of a treebank's words, spelt as a reader would give those of a text."""
        return forms

    def tag_of(self, row: Token) -> Tag:
        return _tag(row.upos, row.feats, row.xpos if self.has_xpos else "_")

    def spellings(self, forms: Sequence[str]) -> Spellings:
        return Spellings(self.letters(forms), Spellings(forms) if self.has_accents else None)

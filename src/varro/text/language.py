"""What a language must provide. ``varro.languages`` has Latin and Greek."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from varro.text.prosody import Prosody

LanguageName = Literal["latin", "greek"]


class Language(ABC):
    """All that differs between Latin and Greek, so that no other code asks which it has."""

    name: LanguageName
    code: str  # as xml:lang has it
    alphabet: str  # the letters of normalised forms, without their diacritics
    prosody: Prosody
    printed_function_words: Sequence[str]

    @cached_property
    def function_words(self) -> Mapping[str, str]:
        """The words that carry grammar rather than subject: each folded, and as it is printed."""
        printed = self.printed_function_words[::-1]  # of two that fold alike, the first is shown
        return dict(zip(self.fold(map(self.normalise, printed)), printed, strict=True))

    @abstractmethod
    def normalise(self, word: str) -> str:
        """The form under which a word of this language is counted."""

    @abstractmethod
    def sentence_ends(self, text: str) -> Iterable[int]:
        """The offset after each sentence."""

    @abstractmethod
    def respell(self, forms: Iterable[str]) -> list[str]:
        """Normalised forms in one spelling where editors differ. No inflections merge."""

    @abstractmethod
    def fold(self, forms: Iterable[str]) -> list[str]:
        """Normalised forms with every choice that an editor makes folded away."""

    @abstractmethod
    def split_enclitic(self, form: str) -> tuple[str, str]:
        """A normalised form as its host, and any enclitic that is written with it."""

    @abstractmethod
    def pronounce(self, form: str) -> Sequence[str]:
        """The sounds of each syllable of a normalised form."""

    def __reduce__(self) -> str:
        """A worker process has its own copy, under the language's name."""
        return self.name.upper()

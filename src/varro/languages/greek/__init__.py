"""Greek spelling, words, sentences, syllables and sounds."""

from collections.abc import Mapping
from functools import cached_property

from varro.languages.greek import sentences, sounds, spelling, variants
from varro.languages.greek.function_words import FUNCTION_WORDS
from varro.languages.greek.prosody import PROSODY
from varro.text import Language


class Greek(Language):
    name = "greek"
    code = "grc"
    alphabet = f"αβγδεζηθικλμνξοπρστυφχψω{spelling.ELISION}"
    prosody = PROSODY

    sentence_ends = staticmethod(sentences.sentence_ends)
    respell = staticmethod(variants.respell)
    fold = staticmethod(variants.fold)
    pronounce = staticmethod(sounds.pronounce)

    def split_enclitic(self, form: str) -> tuple[str, str]:
        return form, ""

    @cached_property
    def function_words(self) -> Mapping[str, str]:
        printed = FUNCTION_WORDS.split()[::-1]  # of two that fold alike, the first is shown
        return dict(zip(self.fold(map(spelling.normalise, printed)), printed, strict=True))


GREEK = Greek()

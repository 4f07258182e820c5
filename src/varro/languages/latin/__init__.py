"""Latin spelling, words, sentences, syllables and sounds."""

from collections.abc import Mapping
from functools import cached_property

from varro.languages.latin import sentences, sounds, spelling, variants, words
from varro.languages.latin.function_words import FUNCTION_WORDS
from varro.languages.latin.prosody import PROSODY
from varro.text import Language


class Latin(Language):
    name = "latin"
    code = "la"
    alphabet = "abcdefghiklmnopqrstuwxyz"
    prosody = PROSODY

    sentence_ends = staticmethod(sentences.sentence_ends)
    respell = staticmethod(variants.respell)
    fold = staticmethod(variants.fold)
    pronounce = staticmethod(sounds.pronounce)
    split_enclitic = staticmethod(words.split_enclitic)

    @cached_property
    def function_words(self) -> Mapping[str, str]:
        printed = FUNCTION_WORDS.split()[::-1]  # of two that fold alike, the first is shown
        return dict(zip(self.fold(map(spelling.normalise, printed)), printed, strict=True))


LATIN = Latin()

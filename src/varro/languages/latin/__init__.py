"""Latin spelling, words, sentences, syllables and sounds."""

from varro.languages.latin import sentences, sounds, spelling, variants, words
from varro.languages.latin.function_words import FUNCTION_WORDS
from varro.languages.latin.prosody import PROSODY
from varro.text import Language


class Latin(Language):
    name = "latin"
    code = "la"
    alphabet = "abcdefghiklmnopqrstuwxyz"
    prosody = PROSODY
    printed_function_words = FUNCTION_WORDS.split()

    normalise = staticmethod(spelling.normalise)
    sentence_ends = staticmethod(sentences.sentence_ends)
    respell = staticmethod(variants.respell)
    fold = staticmethod(variants.fold)
    pronounce = staticmethod(sounds.pronounce)
    split_enclitic = staticmethod(words.split_enclitic)


LATIN = Latin()

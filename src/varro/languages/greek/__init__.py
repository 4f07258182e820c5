"""Greek spelling, words, sentences, syllables and sounds."""

from varro.languages.greek import sentences, sounds, spelling, variants
from varro.languages.greek.function_words import FUNCTION_WORDS
from varro.languages.greek.prosody import PROSODY
from varro.text import Language


class Greek(Language):
    name = "greek"
    code = "grc"
    alphabet = f"αβγδεζηθικλμνξοπρστυφχψω{spelling.ELISION}"
    prosody = PROSODY
    printed_function_words = FUNCTION_WORDS.split()

    normalise = staticmethod(spelling.normalise)
    sentence_ends = staticmethod(sentences.sentence_ends)
    respell = staticmethod(variants.respell)
    fold = staticmethod(variants.fold)
    pronounce = staticmethod(sounds.pronounce)

    def split_enclitic(self, form: str) -> tuple[str, str]:
        return form, ""


GREEK = Greek()

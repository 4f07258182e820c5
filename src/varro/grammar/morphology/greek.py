"""Greek for the tagger. Words are divided as GLAUx divides them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from varro.grammar.morphology.base import Morphology
from varro.grammar.morphology.greek_lemmas import DIACRITICS, as_lemma
from varro.grammar.tagger.lexicon import Lexicon
from varro.languages import GREEK
from varro.languages.greek.spelling import ELISION

# Compounds that are two words, by their two parts.
_COMPOUNDS = re.compile(f"(οὔ|ου|μή|μη|εἴ|ει)(τε|[τθ]{ELISION})|(οὐ|ου|μη)(δ[έε{ELISION}])")
# A breathing inside a word marks crasis: of καί, or of the article. At the end, as in χὠ, it
# is normalised as an elision.
_CRASIS = re.compile(f"[κχτθ][αεηοω]?[ἀ-ὧᾀ-ᾧ]|χ[ηω]{ELISION}")
_AFTER_CRASIS = {"α": ("α", "ε"), "ου": ("ου", "ο", "ε"), "ω": ("ω", "ο", "α"), "η": ("η", "ε")}
_UNASPIRATED = str.maketrans("θφχ", "τπκ")
_DIALECTS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        ("(?<=[σξψ]ι)ν$|(?<=ε)ν$", ""),  # movable nu
        ("(?<=[σξψ]ι)$|(?<=ε)$", "ν"),
        ("ξυ", "συ"),
        ("ττ", "σσ"),
        ("σσ", "ττ"),
        ("σσ", "σ"),
        ("α", "η"),
        ("η", "α"),
        ("(?<=[ηω])ι", ""),  # iota adscript
    )
]


class GreekMorphology(Morphology):
    language = GREEK
    shipped_model = "tagger-greek"
    question_mark = ";"
    has_accents = True
    has_xpos = True
    joins_words = False
    enclitics = ("τε", "δέ", "δε", *(consonant + ELISION for consonant in "τθδ"))
    endings = ("",)
    stem_features = ("Aspect", "Degree", "Tense")
    hard_words = ("καί", "ὡς", "ἤ")

    as_lemma = staticmethod(as_lemma)

    def letters(self, forms: Sequence[str]) -> list[str]:
        """Without accents, breathings or iota subscript, which shift as a word is inflected."""
        decomposed = unicodedata.normalize("NFD", "\n".join(["", *forms]))
        return DIACRITICS.sub("", decomposed).split("\n")[1:]

    def is_foreign(self, form: str) -> bool:
        return form.isascii()

    def split(self, forms: Sequence[str], lexicon: Lexicon) -> list[tuple[str, str]]:
        """οὐδέ is οὐ and -δέ. In crasis the second word keeps the whole spelling: κα- and κἀγώ."""
        return list(map(self._split, forms))

    def _split(self, form: str) -> tuple[str, str]:
        if compound := _COMPOUNDS.fullmatch(form):
            first, second = filter(None, compound.groups())
            return first, f"-{second}"
        if not _CRASIS.match(form):
            return form, ""
        vowel = unicodedata.normalize("NFD", form)[1]
        return "κα-" if form[0] in "κχ" else f"τ{vowel if vowel in 'οω' else 'α'}-", form

    def respellings(self, form: str) -> Iterator[str]:
        """With crasis or elision undone, or in another dialect."""
        (letters,) = self.letters([form])
        if _CRASIS.match(form):
            yield letters[1:]
            for vowels, originals in _AFTER_CRASIS.items():
                if letters.startswith(vowels, 1):
                    yield from (original + letters[1 + len(vowels) :] for original in originals)
        if letters.endswith(ELISION):
            stems = letters[:-1], letters[:-2] + letters[-2:-1].translate(_UNASPIRATED)
            yield from (stem + vowel for stem in stems for vowel in ("α", "ε", "ο", "ι", "αι"))
        for pattern, usual in _DIALECTS:
            for found in pattern.finditer(letters):
                yield letters[: found.start()] + usual + letters[found.end() :]

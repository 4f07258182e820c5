"""Greek for the tagger. Words are divided as GLAUx divides them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from varro.grammar.morphology.base import Morphology
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tags import Tag
from varro.languages import GREEK
from varro.languages.greek.spelling import ELISION

_DIACRITICS = re.compile("[\u0300-\u036f]")
_ACUTE, _ACCENTS = "\u0301", re.compile("[\u0301\u0342]")
_LETTER = re.compile(".[\u0300-\u036f]*")
_VOWEL_GROUP = re.compile("(?:[αεουη]υ|[αεου]ι|[αεηιουω])(?!\u0308)[\u0313\u0314]?|[ιυ]\u0308")

# Compounds that are two words, by their two parts.
_COMPOUNDS = re.compile(f"(οὔ|ου|μή|μη|εἴ|ει)(τε|[τθ]{ELISION})|(οὐ|ου|μη)(δ[έε{ELISION}])")
# A breathing inside a word marks crasis: of καί, or of the article.
_CRASIS = re.compile("[κχτθ][αεηοω]?[ἀ-ὧᾀ-ᾧ]")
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

    def letters(self, forms: Sequence[str]) -> list[str]:
        """Without accents, breathings or iota subscript, which shift as a word is inflected."""
        return _DIACRITICS.sub("", unicodedata.normalize("NFD", "\n".join(["", *forms]))).split(
            "\n"
        )[1:]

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

    def as_lemma(self, letters: str, form: str, tag: Tag) -> str:
        """With the form's diacritics. A verb's accent is recessive; another's stays where it is,
        or moves with the ending."""
        written, stem = _LETTER.findall(unicodedata.normalize("NFD", form)), ""
        for letter, marked in zip(letters, written, strict=False):
            if marked[0] != letter:
                break
            stem += marked
        lemma = stem + letters[len(_DIACRITICS.sub("", stem)) :]
        place = 0
        if tag.upos == "VERB":
            lemma, place = _ACCENTS.sub("", lemma), 2 if lemma.endswith("ω") else 3
        elif not _ACCENTS.search(lemma) and _ACCENTS.search("".join(written)):
            place = 1
        if place and (vowels := list(_VOWEL_GROUP.finditer(lemma))):
            end = vowels[-min(place, len(vowels))].end()
            lemma = lemma[:end] + _ACUTE + lemma[end:]
        if tag.upos == "PROPN":
            lemma = lemma[0].upper() + lemma[1:]
        return unicodedata.normalize("NFC", lemma)

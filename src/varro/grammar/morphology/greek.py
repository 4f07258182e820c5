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
# A breathing inside a word marks crasis: of καί, or of the article. At the end, as in χὠ, it
# is normalised as an elision.
_CRASIS = re.compile(f"[κχτθ][αεηοω]?[ἀ-ὧᾀ-ᾧ]|χ[ηω]{ELISION}")
_AFTER_CRASIS = {"α": ("α", "ε"), "ου": ("ου", "ο", "ε"), "ω": ("ω", "ο", "α"), "η": ("η", "ε")}
# Each prefix as it stands before the augment, decomposed, and as it stands without.
_PREFIXES = dict(
    pair.split(">")
    for pair in unicodedata.normalize(
        "NFD",
        "ἀντ>ἀντι ἀν>ἀνα ἀπ>ἀπο δι>δια ἐξ>ἐκ ἐπ>ἐπι κατ>κατα μετ>μετα παρ>παρα ὑπερ>ὑπερ ὑπ>ὑπο "
        "ἐν>ἐν συν>συν προσ>προσ προ>προ περι>περι εἰσ>εἰσ >",
    ).split()
)
_AUGMENT = re.compile(f"^({'|'.join(_PREFIXES)})ε\u0313?(?=[^αεηιουω\\W][αεηιουωλρτ])")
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
        """With the form's diacritics, as far as the two agree, and without its augment."""
        written, stem = _LETTER.findall(unicodedata.normalize("NFD", form)), ""
        for letter, marked in zip(letters, written, strict=False):
            if marked[0] != letter:
                break
            stem += marked
        lemma = stem + letters[len(_DIACRITICS.sub("", stem)) :]
        if tag.upos == "VERB":
            lemma = _ACCENTS.sub("", lemma)
            if tag.xpos[3:5] in ("ii", "ai"):
                lemma = _AUGMENT.sub(lambda found: _PREFIXES[found[1]], lemma)
        if lemma != "".join(written):
            lemma = _accented(lemma, is_verb=tag.upos == "VERB")
        return unicodedata.normalize("NFC", lemma.capitalize() if tag.upos == "PROPN" else lemma)


def _accented(lemma: str, is_verb: bool) -> str:
    """A verb's accent is recessive. Another word's stays on the last syllable if the form had it
    there, and otherwise recedes from a short ending."""
    bare = _ACCENTS.sub("", lemma)
    vowels, accent = list(_VOWEL_GROUP.finditer(bare)), _ACCENTS.search(lemma)
    if not vowels:
        return lemma
    if is_verb:
        place = 2 if bare.endswith("ω") else 3
    elif not accent or accent.start() > vowels[-1].start():
        place = 1
    elif bare.endswith(("ος", "ον", "μα", "ις")):
        place = 3
    else:
        return lemma
    end = vowels[-min(place, len(vowels))].end()
    return bare[:end] + _ACUTE + bare[end:]

"""Prints a Greek lemma that was guessed in bare letters: with breathings and an accent."""

import re
import unicodedata

from varro.grammar.tags import Tag

DIACRITICS = re.compile("[\u0300-\u036f]")
_ACUTE, _ACCENTS = "\u0301", re.compile("[\u0301\u0342]")
_LETTER = re.compile(".[\u0300-\u036f]*")
_VOWEL_GROUP = re.compile("(?:[αεουη]υ|[αεου]ι|[αεηιουω])(?!\u0308)[\u0313\u0314]?|[ιυ]\u0308")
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


def as_lemma(letters: str, form: str, tag: Tag) -> str:
    """With the form's diacritics, as far as the two agree, and without its augment."""
    written, stem = _LETTER.findall(unicodedata.normalize("NFD", form)), ""
    for letter, marked in zip(letters, written, strict=False):
        if marked[0] != letter:
            break
        stem += marked
    lemma = stem + letters[len(DIACRITICS.sub("", stem)) :]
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

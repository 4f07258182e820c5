"""Turns scanned words and dictionary entries into answers to the quantity model's questions."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from training.hypotactic import Word
from varro.languages.greek import prosody as greek
from varro.languages.greek import spelling as greek_spelling
from varro.languages.latin import spelling as latin_spelling


class Example(NamedTuple):
    form: str
    syllabic: int  # as Divisions takes it
    lengths: str  # for each syllable's vowel: - long, u short, ? unknown
    weights: str  # for each syllable: - long, u short, e elided, ? unknown


# In a Latin word with its long vowels in capitals and its certain short ones followed by ^,
# the letters that make no syllable as a rule, and the cost of reading them otherwise...
_NO_SYLLABLE = (
    (re.compile(r"[vj]"), 3),
    (re.compile(r"(?<=[ao])e(?!\^)"), 2),
    (re.compile(r"(?<=a)u(?!\^)"), 2),
    (re.compile(r"(?<=ng)u(?=[aeiouAEIOU])"), 1),
    (re.compile(r"^i(?=[aeouAEOU])"), 1),
)
# ...and those that may make none.
_PERHAPS_NO_SYLLABLE = (
    (re.compile(r"(?<=[aeiouyAEIOUY])[iu](?=[aeiouAEIOU])"), 1.0),
    (re.compile(r"(?<=[eE])u|(?<=[eEyY])[iI]|(?<=[ch]u)[iI]"), 1.2),
    (re.compile(r"[iu](?=[aeiouAEIOU])"), 1.5),
    (re.compile(r"[eE](?=[aoAO])"), 1.7),
    (re.compile(r"(?<=[aeiouAEIOUh])[aeiouAEIOU](?![aeiouAEIOU])"), 2.0),
)
_LENGTHENED = re.compile("[AE](?=t$)")  # Chamberlain marks it, but the vowel is short: dabāt
_LATIN_VOWEL = re.compile(r"(?<!q)[uUv]|[aeioyjAEIOY]")


def syllabic_mask(flags: list[bool]) -> int:
    return sum(flag << 2 * index for index, flag in enumerate(flags))


def _capitalise_long(spelling: str) -> str:
    letters = unicodedata.normalize("NFD", spelling.lower())
    return re.sub("[^a-zA-Z^]", "", re.sub("(.)[\u0304_]", lambda m: m[1].upper(), letters))


def _usual_division(marked: str) -> tuple[list[int], dict[int, float]]:
    """Where the vowel letters are, and what it costs to make a syllable of those that make none."""
    silent: dict[int, float] = {
        match.start(): cost for rule, cost in _NO_SYLLABLE for match in rule.finditer(marked)
    }
    return [match.start() for match in _LATIN_VOWEL.finditer(marked)], silent


def _fitted_divisions(marked: str, syllables: int) -> Iterator[tuple[float, list[int]]]:
    """The ways to find that many syllables: the cost of each, and the letters that make them."""
    vowels, changes = _usual_division(marked)
    usual = {at for at in vowels if at not in changes}
    if len(usual) > syllables:
        changes = {
            match.start(): cost
            for rule, cost in reversed(_PERHAPS_NO_SYLLABLE)
            for match in rule.finditer(marked)
            if match.start() in usual
        }
    for changed in combinations(changes, abs(len(usual) - syllables)):
        yield sum(changes[at] for at in changed), sorted(usual.symmetric_difference(changed))


@cache
def latin_example(word: Word) -> Example | None:
    marked = _LENGTHENED.sub(lambda vowel: vowel[0].lower(), _capitalise_long(word.spelling))
    _, nuclei = min(_fitted_divisions(marked, len(word.weights)), default=(0, []))
    if not nuclei:
        return None
    syllabic = syllabic_mask([at in nuclei for at in _usual_division(marked)[0]])
    lengths = "".join("-" if marked[at].isupper() else "u" for at in nuclei)
    return Example(latin_spelling.normalise(marked), syllabic, lengths, word.weights)


def dictionary_example(stem: str, ending: str) -> Example | None:
    """Morpheus leaves many quantities unmarked; only inside an ending does that mean short."""
    stem = _capitalise_long(stem.replace("_^", "").replace("^_", ""))
    marked = stem + _capitalise_long(ending)
    vowels, silent = _usual_division(marked)
    silent |= {match.start(): 0 for match in re.finditer("(?<=e)u(?![aeiouAEIOUm^])", marked)}
    unclear = re.search(r"ei(?!\^)|[aeiouAEIOU^][iu][aeiouAEIOU]|su[aeAE]", marked)
    unclear = unclear or (stem.endswith("e") and ending.startswith("u"))
    nuclei = [at for at in vowels if at not in silent]
    if unclear or not nuclei:
        return None

    def length(at: int) -> str:
        if at == nuclei[-1] and at >= len(stem):
            return "?"
        short = marked[at + 1 : at + 2] == "^" or at >= len(stem)
        return "-" if marked[at].isupper() else "u" if short else "?"

    syllabic = syllabic_mask([at in nuclei for at in vowels])
    lengths = "".join(map(length, nuclei))
    return Example(latin_spelling.normalise(marked), syllabic, lengths, "?" * len(nuclei))


@cache
def greek_example(word: Word) -> Example | None:
    form = greek_spelling.normalise(word.spelling)
    letters = re.findall(f"[{greek.VOWELS}][\u0300-\u036f]*", unicodedata.normalize("NFD", form))
    if "".join(letter[0] for letter in letters) != "".join(word.vowels):
        return None
    flags: list[bool] = []
    lengths = ""
    for group in word.vowels:
        nucleus = len(group) - 1 - (group[-2:] in greek.DIPHTHONGS)
        letter = letters[len(flags) + nucleus]
        long = len(group) > 1 or re.search(f"[{greek.LONG_VOWELS}\u0342\u0345]", letter)
        lengths += "-" if long else "u" if letter[0] in greek.SHORT_VOWELS else "?"
        flags += [index == nucleus for index in range(len(group))]
    return Example(form, syllabic_mask(flags), lengths, word.weights)

"""Scanned Latin verse as prose to be marked, with the right answer for each vowel letter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from training.hypotactic import Line, Word
from training.quantities_labels import latin_example
from varro.readers import parse
from varro.text import WORD, Passage

_VOWEL = re.compile("(?<!q)u|[aeioy]")
_NO_SOUND = re.compile("h|(?<=q)u")


class Vowel(NamedTuple):
    letter: int
    syllabic: bool
    long: bool | None = None  # unknown in a diphthong, and in an ending that the metre leaves open
    fixed: bool = False  # the weight of its syllable shows its length


def usable(lines: Iterable[Line]) -> list[Line]:
    """The lines whose every word can be divided as it is scanned."""
    return [
        line
        for line in lines
        if all(map(latin_example, line.words)) and len(WORD.findall(line.text)) == len(line.words)
    ]


def as_prose(lines: Sequence[Line]) -> Passage:
    """Each poem as one paragraph, with no diacritics, hyphens or j."""
    poems = (" ".join(line.text for line in poem) for _, poem in groupby(lines, lambda x: x.poem))
    text = "\n".join(f"<poem {number}> {poem}" for number, poem in enumerate(poems, 1))
    text = re.sub("[-\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    text = text.replace("j", "i").replace("J", "I")
    return parse(text, language="latin", form="prose", input_format="tess")


def labelled_words(lines: Iterable[Line]) -> Iterator[tuple[Vowel, ...]]:
    for line in lines:
        onsets = [len(_consonants(word)[0]) for word in line.words[1:]]
        yield from map(_vowels, line.words, [*onsets, None])


def _syllabic(word: Word) -> dict[int, bool]:
    """Whether each vowel letter makes a syllable."""
    example = latin_example(word)
    found = enumerate(_VOWEL.finditer(example.form))
    return {vowel.start(): bool(example.syllabic >> 2 * n & 1) for n, vowel in found}


@cache
def _consonants(word: Word) -> list[str]:
    """The sounds before the first syllable's vowel, and after each."""
    form, syllabic = latin_example(word).form, _syllabic(word)
    divided = "".join("|" if syllabic.get(n) else letter for n, letter in enumerate(form))
    return re.sub("[xz]", "ss", _NO_SOUND.sub("", divided)).split("|")


@cache
def _vowels(word: Word, next_onset: int | None) -> tuple[Vowel, ...]:
    example, syllabic = latin_example(word), _syllabic(word)
    nuclei = [letter for letter, makes_one in syllabic.items() if makes_one]
    vowels = {letter: Vowel(letter, makes_one) for letter, makes_one in syllabic.items()}

    def shares_syllable(letter: int) -> bool:
        glide = example.form[letter : letter + 1] in ("i", "u") and syllabic.get(letter + 1)
        return syllabic.get(letter) is False and not glide

    for letter, length, weight, after in zip(
        nuclei, example.lengths, example.weights, _consonants(word)[1:], strict=True
    ):
        synizesis = shares_syllable(letter - 1) and letter - 2 not in nuclei
        if synizesis or shares_syllable(letter + 1):
            continue
        if letter < nuclei[-1]:
            fixed = weight == "u" or (len(after) <= 1 and after != "i")  # mai(i)or
        else:
            fixed = _shows_final_vowel(weight, after, next_onset)
        if fixed:
            vowels[letter] = Vowel(letter, True, weight == "-", True)
        elif letter < nuclei[-1] or len(nuclei) == 1 or after not in ("", "s"):
            vowels[letter] = Vowel(letter, True, length == "-")
    return tuple(vowels.values())


def _shows_final_vowel(weight: str, coda: str, next_onset: int | None) -> bool:
    """Not at the line's end, in elision or hiatus, nor where consonants may make position."""
    if next_onset is None or weight == "e" or coda in ("m", "c") or not (coda or next_onset):
        return False
    return weight == "u" or len(coda) + next_onset == 1

"""A scanned line as Nagy's syllables: a sound, a place in the metre, and flags."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from varro.languages.latin import prosody, sounds

_PARTS = re.compile("([^aeiouy]*)([aeiouy]*)(.*)")
_STEPS = {"A": 0, "T": 1, "b": 1, "X": 1, "c": 2}
_LONG = "ATX"
LAST_SLOT = 17


class ScannedWord(NamedTuple):
    form: str  # normalised
    places: str  # foot and part for each pronounced syllable, as Pedecerto writes them: 1A1b1c
    ending: str  # SC or WC (strong or weak caesura), DI (diaeresis), SY (elided), PE ('st) or none


class Parts(NamedTuple):
    onset: str
    nucleus: str
    coda: str


class Syllable(NamedTuple):
    sound: str
    place: str  # the foot, then A (ictus), T (second long), b or c (shorts) or X (last)
    stressed: bool
    ending: str  # of its word, if it is the last that is pronounced
    word: str
    word_places: str
    index: int  # type: ignore[assignment]

    @property
    def ends_word(self) -> bool:
        return 2 * (self.index + 1) == len(self.word_places)

    @property
    def ictus(self) -> bool:
        return self.place[1] == "A"

    @property
    def long(self) -> bool:
        return self.place[1] in _LONG

    @property
    def flags(self) -> str:
        return _flags(self.place[1], self.stressed, self.ending)

    @property
    def token(self) -> str:
        return self.sound + self.flags

    @property
    def slot(self) -> int:
        """Its column in a picture with three for each foot."""
        return min(3 * (int(self.place[0]) - 1) + _STEPS.get(self.place[1], 1), LAST_SLOT)

    @property
    def parts(self) -> Parts:
        return parts(self.sound)


@cache
def _flags(part: str, stressed: bool, ending: str) -> str:
    flags = {"A": part == "A", "L": part in _LONG, "S": stressed, ending: ending}
    return "".join(f"+{flag}" for flag, holds in flags.items() if holds)


def parts(sound: str) -> Parts:
    return Parts(*_PARTS.findall(sound)[0])


class SyllableTypes:
    """Numbers the types of syllable. Each word is transcribed once for each of its contexts."""

    def __init__(self) -> None:
        self.types: dict[Syllable, int] = {}
        self._words: dict[tuple[ScannedWord, str, str], tuple[tuple[int, ...], str]] = {}

    def transcribe(self, words: Sequence[ScannedWord]) -> list[int]:
        line: list[int] = []
        carried, types = "", self.types
        for word, following in zip(words, [*words[1:], None], strict=True):
            if word.ending == "PE":
                continue
            enclitic = following.form if following and following.ending == "PE" else ""
            if not (known := self._words.get(context := (word, carried, enclitic))):
                syllables, left_over = _transcribe_word(*context)
                ids = tuple([types.setdefault(syllable, len(types)) for syllable in syllables])
                known = self._words[context] = ids, left_over
            line += known[0]
            carried = known[1]
        return line


def _transcribe_word(
    word: ScannedWord, carried: str, enclitic: str
) -> tuple[tuple[Syllable, ...], str]:
    """A word's syllables, and the consonants that its elision leaves to the next word."""
    places = re.findall("..", word.places)
    elided = word.ending == "SY"
    spoken, left_over = sounds.in_context(word.form, len(places), elided, carried, enclitic)
    stress = _stress(word.form, places, elided)
    endings = {len(places) - 1: word.ending}
    return tuple(
        Syllable(sound, place, i == stress, endings.get(i, ""), word.form, word.places, i)
        for i, (sound, place) in enumerate(zip(spoken, places, strict=True))
    ), left_over


def _stress(form: str, places: Sequence[str], elided: bool) -> int:
    """Every word has one, as in the paper: even *et*."""
    long = [place[1] in _LONG for place in places]
    if form in prosody.OXYTONES or (elided and any(long[-1:])):
        return len(places) - 1
    return 0 if len(places) < 3 else len(places) - (2 if long[-2] else 3)

"""Patterns that can be counted in verse, and that a philologist can name."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from varro.neural.encoding.syllables import Syllable
from varro.neural.encoding.verse import Verse
from varro.readers import normalise
from varro.support.arrays import Flags, Ints
from varro.text.ragged import numbered

Channel = Literal["sound", "metre", "name"]
_Describe = Callable[[Syllable], str]

_AFTER_A_WORD = re.compile(r"(?<=[a-z][ ,]) ?([^\W\d_]+)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_ENDINGS = {"SC": "strong caesura in", "WC": "weak caesura in", "DI": "diaeresis after"}
_PARTS = {"A": "the ictus", "T": "the second long", "b": "the first short", "c": "the second short"}


class Family(NamedTuple):
    """Occurrences of patterns of one kind. Each covers the syllables ``first:stop``."""

    channel: Channel
    patterns: Ints  # equal where the pattern is the same
    first: Ints
    stop: Ints
    describe: Callable[[list[Syllable]], str]  # given the syllables of an occurrence

    @classmethod
    def at(cls, channel: Channel, codes: Ints, syllables: Ints, describe: _Describe) -> "Family":
        """Patterns of one syllable. ``codes`` has an entry for every syllable of the verse."""
        return cls(channel, codes[syllables], syllables, syllables + 1, lambda s: describe(s[0]))


class Catalogue:
    def __init__(self, verse: Verse) -> None:
        self.verse = verse
        self.opening = np.flatnonzero(verse.each(lambda s: s.index == 0))  # each word's first
        self.closing = np.append(self.opening[1:], len(verse.ids)) - 1
        self._word, self._place = self._code(lambda s: s.word), self._code(lambda s: s.place)

    def families(self) -> Iterator[Family]:
        yield from self._of_metre()
        in_name = self._in_name()
        names = np.append(0, in_name.cumsum())
        for family in self._of_sound():
            plain = names[family.stop] == names[family.first]
            yield family._replace(
                patterns=family.patterns[plain], first=family.first[plain], stop=family.stop[plain]
            )
        named = in_name[self.opening]
        first, stop = self.opening[named], self.closing[named] + 1
        yield Family("name", self._word[first], first, stop, lambda s: s[0].word.capitalize())

    def _of_sound(self) -> Iterator[Family]:
        first, last, rows = self.opening, self.closing, self.verse.rows
        word, sound, place = self._word, self._code(lambda s: s.sound), self._place
        yield Family("sound", word[first], first, last + 1, lambda s: f"the word {s[0].word}")
        placed = _pair(word[first], place[first])
        yield Family(
            "sound", placed, first, last + 1, lambda s: f"{s[0].word} beginning on {_place(s[0])}"
        )
        i = np.flatnonzero(rows[first[:-1]] == rows[first[1:]])
        pairs = _pair(word[first[i]], word[first[i + 1]])
        yield Family(
            "sound", pairs, first[i], last[i + 1] + 1, lambda s: f"{s[0].word} {s[-1].word}"
        )

        yield Family.at(
            "sound", sound, np.arange(len(sound)), lambda s: f"the syllable /{s.sound}/"
        )
        i = np.flatnonzero(rows[:-1] == rows[1:])
        pairs = _pair(sound[i], sound[i + 1])
        yield Family("sound", pairs, i, i + 2, lambda s: f"the sounds /{s[0].sound}.{s[1].sound}/")

        ends = last[last > first]
        rhyme = self._code(_rhyme)
        yield Family.at("sound", rhyme, ends, lambda s: f"a word in -{_rhyme(s)}")
        placed = _pair(rhyme, place)
        yield Family.at(
            "sound", placed, ends, lambda s: f"a word in -{_rhyme(s)} ending on {_place(s)}"
        )
        ends = self.verse.starts[1:] - 1
        ends = ends[1:][rhyme[ends[1:]] == rhyme[ends[:-1]]]
        yield Family("sound", ends * 0, ends, ends + 1, lambda s: "end rhyme with the line above")

    def _of_metre(self) -> Iterator[Family]:
        first, last, place = self.opening, self.closing, self._place
        shorts = np.append(0, self.verse.each(lambda s: (not s.long) << s.slot).cumsum())
        shapes = _pair(_pair(shorts[last + 1] - shorts[first], place[first]), place[last])
        yield Family("metre", shapes, first, last + 1, _word_shape)

        marked = np.flatnonzero(self.verse.each(lambda s: bool(s.ending)))
        yield Family.at("metre", self._code(_break), marked, _break)
        elided = np.flatnonzero(self.verse.each(lambda s: s.ending == "SY"))
        yield Family("metre", elided * 0, elided, elided + 2, lambda s: "elision")

        second = np.flatnonzero(self.verse.each(lambda s: s.place[1] in "Tc"))
        ictus = second - 1 - self.verse.each(lambda s: s.place[1] == "c")[second]
        yield Family("metre", place[second], ictus, second + 1, _foot)
        stressed = np.flatnonzero(self.verse.each(lambda s: s.ictus and s.stressed))
        yield Family.at("metre", place, stressed, lambda s: f"word stress on {_place(s)}")
        starts = self.verse.starts
        feet = _pair(np.diff(shorts[starts]), np.diff(starts))
        yield Family("metre", feet, starts[:-1], starts[1:], _feet)

    def _code(self, feature: Callable[[Syllable], Hashable]) -> Ints:
        return numbered(map(feature, self.verse.types))[1][self.verse.ids]

    def _in_name(self) -> Flags:
        """A name is a word that more often has a capital than not, where nothing calls for one."""
        capitals: Counter[str] = Counter()
        for passage in self.verse.passages:
            for spelling, uses in Counter(_AFTER_A_WORD.findall(passage.string)).items():
                capitals[normalise(spelling)] += uses if spelling[0].isupper() else -uses
        return self.verse.each(lambda s: capitals[s.word] > 0)


def _pair(one: Ints, other: Ints) -> Ints:
    return one * (other.max(initial=0) + 1) + other


def _its_foot(syllable: Syllable) -> str:
    return f"the {_ORDINALS[int(syllable.place[0]) - 1]} foot"


def _place(syllable: Syllable) -> str:
    part = _PARTS.get(syllable.place[1])
    return f"{part} of {_its_foot(syllable)}" if part else "the last syllable"


def _rhyme(syllable: Syllable) -> str:
    """The vowel and what follows it; but -que is an ending of its own."""
    return "que" if syllable.sound == "kwe" else syllable.parts.nucleus + syllable.parts.coda


def _break(syllable: Syllable) -> str:
    return f"{_ENDINGS.get(syllable.ending, 'elision in')} {_its_foot(syllable)}"


def _word_shape(syllables: list[Syllable]) -> str:
    signs = ["x" if s.place[1] == "X" else "–" if s.long else "u" for s in syllables]
    return f"a word of shape {' '.join(signs)} ending on {_place(syllables[-1])}"


def _foot(syllables: list[Syllable]) -> str:
    kind = "dactyl" if len(syllables) == 3 else "spondee"
    return f"{kind} in {_its_foot(syllables[0])}"


def _feet(syllables: list[Syllable]) -> str:
    feet = {s.place[0]: "DS"[s.long] for s in syllables if s.place[1] in "Tc"}
    if "3" not in feet:
        return f"a pentameter beginning {''.join(feet.values())[:2]}"
    return f"the feet {''.join(feet.values())}"

"""Nagy's nine channels for each metron: a long syllable, or a pair of shorts."""

from functools import cache, reduce

import numpy as np

from varro.neural.encoding.syllables import Syllable
from varro.neural.encoding.verse import Verse
from varro.support.arrays import Floats, Ints

CHANNELS = (
    *("onset", "vowels", "coda"),
    *("long", "strong caesura", "diaeresis", "weak caesura", "conflict", "elision"),
)
SOUND_CHANNELS = 3

# From the front of the mouth to the back.
_PLACES = {
    **{consonant: i / 33 for i, consonant in enumerate("pbmwftdnlrsz")},
    **{"g": 2 / 3, "k": 3 / 4, "j": 5 / 6, "x": 11 / 12, "h": 0.95},
    **{vowel: i / 5 for i, vowel in enumerate("ieaouy")},
}


def encode(verse: Verse) -> tuple[Ints, Floats]:
    """The metron that each syllable is in, and the channels of each metron."""
    opens = verse.each(lambda syllable: syllable.place[1] != "c")
    opens[verse.starts[:-1]] = True
    first = np.flatnonzero(opens)
    last = np.append(first[1:], len(opens)) - 1
    pairs, pair = np.unique(
        verse.ids[first] * len(verse.types) + verse.ids[last], return_inverse=True
    )
    ends = zip(*np.divmod(pairs, len(verse.types)), strict=True)
    channels = [_channels(verse.types[a], verse.types[b]) for a, b in ends]
    return opens.cumsum() - 1, np.array(channels, np.float32)[pair]


def _channels(first: Syllable, last: Syllable) -> tuple[float, ...]:
    members = (first,) if first is last else (first, last)
    endings = first.ending, last.ending
    return (
        _value(first.parts.onset),
        _value("".join(syllable.parts.nucleus for syllable in members)),
        _value(last.parts.coda),
        first.long,
        *(ending in endings for ending in ("SC", "DI", "WC")),
        first.ictus != first.stressed or last.ictus != last.stressed,
        "SY" in endings,
    )


@cache
def _value(sounds: str) -> float:
    """Each further sound moves the value three quarters of the way to its own; none is 1."""
    values = [_PLACES[sound] for sound in sounds if sound in _PLACES] or [1.0]
    return reduce(lambda so_far, value: (so_far + 3 * value) / 4, values)

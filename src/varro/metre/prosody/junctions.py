"""What happens to a word's last syllable when it meets the next word, and the licences' names."""

from enum import IntEnum
from functools import cache

import numpy as np

from varro.languages import LANGUAGES
from varro.support.arrays import Ints
from varro.text.prosody import Prosody

LICENCES = (
    "elision",
    "prodelision",
    "hiatus",
    "correption",
    "synizesis",
    "consonantal i",
    "consonantal u",
    "diaeresis",
    "digamma",
    "metrical lengthening",
    "metrical shortening",
    "mute and liquid make position",
    "mute and liquid make no position",
    "short vowel before two consonants",
    "final s dropped",
    "hypermetric",
    "prosodic hiatus",
    "systole",
    "iambic shortening",
    "final e dropped",
)
BIT = {name: 1 << index for index, name in enumerate(LICENCES)}
IMPOSSIBLE = -1


@cache
def licence_names(bits: int) -> str:
    return ", ".join(name for name in LICENCES if bits & BIT[name])


class Ending(IntEnum):
    NONE = 0  # the start of the line, or a Greek word written with its elision
    SHORT_VOWEL = 1
    LONG_VOWEL = 2
    DIPHTHONG = 3
    M = 4
    QUE = 5
    INTERJECTION = 6
    SHORT_CLOSED = 7
    SHORT_S = 8
    LONG_CLOSED = 9
    MONOSYLLABLE = 10  # in a long vowel, a diphthong or m
    WEAK_E = 11  # nemp(e), in early Latin


class Onset(IntEnum):
    VOWEL = 0
    DIGAMMA = 1
    EST = 2
    CONSONANT = 3
    PROLONGED = 4
    MUTE_AND_LIQUID = 5
    CLUSTER = 6
    LINE_END = 7
    VOWEL_AFTER_PAUSE = 8  # in early Latin, where a speaker may have changed


class Outcome(IntEnum):
    SHORT = 0
    LONG = 1
    LOST = 2


VOCALIC = (Onset.VOWEL, Onset.DIGAMMA, Onset.EST, Onset.VOWEL_AFTER_PAUSE)
_OPEN_AND_SHORT = (Ending.SHORT_VOWEL, Ending.QUE, Ending.WEAK_E)
_CLOSED_AND_SHORT = (Ending.SHORT_CLOSED, Ending.SHORT_S)
_Outcomes = dict[Outcome, tuple[str, ...]]


def _outcomes(ending: Ending, onset: Onset, prosody: Prosody) -> _Outcomes:
    """What may become of the last syllable, with the licences that each outcome takes."""
    if ending == Ending.NONE:
        return {Outcome.LOST: ()}
    if onset == Onset.LINE_END:
        elides = not prosody.writes_elision and ending <= Ending.QUE
        return {Outcome.LONG: (), **({Outcome.LOST: ("hypermetric",)} if elides else {})}
    if ending == Ending.LONG_CLOSED:
        return {Outcome.LONG: ()}
    if onset in VOCALIC:
        return _before_vowel(ending, onset, prosody)
    if ending in _OPEN_AND_SHORT:
        dropped = {Outcome.LOST: ("final e dropped",)} if ending == Ending.WEAK_E else {}
        return {**_short_vowel_before_consonant(onset, prosody), **dropped}
    if ending == Ending.SHORT_S and prosody.weak_final_s:
        return {Outcome.LONG: (), Outcome.SHORT: ("final s dropped",)}
    return {Outcome.LONG: ()}


def _before_vowel(ending: Ending, onset: Onset, prosody: Prosody) -> _Outcomes:
    digamma = onset == Onset.DIGAMMA
    lengthening = ("digamma",) if digamma else ("metrical lengthening",)
    hiatus = ("digamma",) if digamma else ("hiatus",)
    if ending in _CLOSED_AND_SHORT:
        opust = ending == Ending.SHORT_S and onset == Onset.EST
        merged = {Outcome.LOST: ("prodelision",)} if opust else {}
        return {Outcome.SHORT: (), Outcome.LONG: lengthening, **merged}
    loss = ("prodelision",) if onset == Onset.EST else ("elision",)
    if ending in _OPEN_AND_SHORT:
        lengthened = (*hiatus, "metrical lengthening")
        return {Outcome.LOST: loss, Outcome.SHORT: hiatus, Outcome.LONG: lengthened}
    if prosody.writes_elision:
        return {Outcome.LOST: ("synizesis",), Outcome.SHORT: ("correption",), Outcome.LONG: hiatus}
    shortened = hiatus if ending == Ending.M else ("hiatus", "correption")
    if ending in (Ending.MONOSYLLABLE, Ending.INTERJECTION):
        shortened = ("prosodic hiatus",)
    return {Outcome.LOST: loss, Outcome.SHORT: shortened, Outcome.LONG: hiatus}


def _short_vowel_before_consonant(onset: Onset, prosody: Prosody) -> _Outcomes:
    if onset == Onset.CLUSTER:
        return {Outcome.SHORT: ("short vowel before two consonants",), Outcome.LONG: ()}
    if onset == Onset.MUTE_AND_LIQUID:
        unusual = (
            ("mute and liquid make no position",) if prosody.mute_and_liquid_make_position else ()
        )
        return {Outcome.SHORT: unusual, Outcome.LONG: ("mute and liquid make position",)}
    return {Outcome.SHORT: (), Outcome.LONG: ("metrical lengthening",)}


@cache
def junction_licences(language: str) -> Ints:
    """The licences, as bits, of each ending, onset and outcome; or ``IMPOSSIBLE``."""
    prosody = LANGUAGES[language].prosody
    table = np.full((len(Ending), len(Onset), len(Outcome)), IMPOSSIBLE)
    for ending in Ending:
        for onset in Onset:
            for outcome, names in _outcomes(ending, onset, prosody).items():
                table[ending, onset, outcome] = sum(BIT[name] for name in names)
    return table

"""How well words rhyme, by the score in Nagy's study of rhyme in Latin poetry (2022)."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from varro.support.arrays import Floats, Ints
from varro.text.ragged import numbered

RHYME = 1.75  # a pair that scores more than this rhymes; the most is 2.3
_VOWELS = {
    **{"ie": 0.75, "ia": 0.5, "io": 0.42, "iu": 0.4, "iy": 0.5, "ea": 0.6, "eo": 0.5, "eu": 0.42},
    **{"ey": 0.5, "ao": 0.6, "au": 0.42, "ay": 0.4, "ou": 0.75, "oy": 0.35, "uy": 0.6},
}
# Consonants that sound alike; a space stands for none.
_CLOSE_CODAS = ("bdgkpt", "lmnr", "st", "sk", " fhsz", " kpt")
_CLOSE_ONSETS = ("bdgkpt", "lr", "mn", "fsz", "jw", " h")
_PARTS = re.compile("([^aeiouy]*)([aeiouy]*)(.*)")


class Rhymer:
    """Scores any pairs of some words, given the sounds of each and which syllable is stressed."""

    def __init__(self, words: Sequence[tuple[Sequence[str], int]]) -> None:
        self.after_stress = np.array([len(sounds) - 1 - stress for sounds, stress in words])
        self.monosyllable = np.array([len(sounds) == 1 for sounds, _ in words])
        stressed = [_PARTS.findall(sounds[stress])[0] for sounds, stress in words]
        final = [_PARTS.findall(sounds[-1])[0] for sounds, _ in words]
        self.heavy_end = np.array([vowel not in ("a", "e", "o") for _, vowel, _ in final])
        self.stressed = [
            _tabulate([_nasalised(vowel, coda) for _, vowel, coda in stressed], _vowel_score),
            _tabulate([coda for _, _, coda in stressed], lambda a, b: _coda_factor(a, b, 1.0)),
        ]
        self.final = [
            _tabulate([onset for onset, _, _ in final], _onset_factor),
            _tabulate([_nasalised(vowel, coda) for _, vowel, coda in final], _vowel_score),
            _tabulate([coda for _, _, coda in final], lambda a, b: _coda_factor(a, b, 1.1)),
        ]

    def score(self, one: Ints, other: Ints) -> Floats:
        stressed, final = (
            np.minimum(np.prod([table[ids[one], ids[other]] for ids, table in factors], axis=0), 1)
            for factors in (self.stressed, self.final)
        )
        tails = self.after_stress[one], self.after_stress[other]
        longer = np.where(tails[0] > tails[1], one, other)
        mismatch = np.where(tails[0] == tails[1], 1, np.where(self.heavy_end[longer], 0.73, 0.83))
        return np.select(
            [self.monosyllable[one] & self.monosyllable[other], np.minimum(*tails) == 0],
            [2 * final, stressed],
            stressed + final * np.where(final >= 0.75, 1.3, 1) * mismatch,
        )


def _tabulate(parts: list[str], score: Callable[[str, str], float]) -> tuple[Ints, Floats]:
    """An id for each part, and the score of every pair of ids."""
    distinct, ids = numbered(parts)
    return ids, np.array([[score(a, b) for b in distinct] for a in distinct])


def _nasalised(vowel: str, coda: str) -> str:
    return vowel + ("~" if coda.startswith(("m", "n")) else "")


def _vowel_score(one: str, other: str) -> float:
    if one == other:
        return 1.0
    one, other = one.rstrip("~"), other.rstrip("~")
    if one == other:
        return 0.9
    a, b = one[-1:], other[-1:]
    score = 1.0 if a == b else _VOWELS.get(a + b) or _VOWELS.get(b + a, 0.0)
    return score * (0.7 if len(one) != len(other) or a == b else 1)


def _close(one: str, other: str, groups: Sequence[str]) -> bool:
    return any((one or " ") in group and (other or " ") in group for group in groups)


def _coda_factor(one: str, other: str, both_open: float) -> float:
    if one == other:
        return 1.2 if one else both_open
    close = _close(one[-1:], other[-1:], _CLOSE_CODAS)
    if len(one + other) > 2:
        return 0.95 if "s" in one and "s" in other else 0.9 if close else 0.8
    return 0.95 if close else 0.8


def _onset_factor(one: str, other: str) -> float:
    if one == other:
        return 1.1
    if _close(one[:1], other[:1], _CLOSE_ONSETS):
        return 0.95 if len(one + other) > 2 else 1.0
    return 0.85

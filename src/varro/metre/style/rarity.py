"""How rare each verse's metrical make is: the shapes of its words, in their places."""

import zlib

import numpy as np

from varro.metre.prosody.junctions import BIT
from varro.metre.scansion import VARIETIES, Scansion
from varro.metre.style.profiles import reference
from varro.support.arrays import Floats, Ints
from varro.text.ragged import offsets

PRIOR_WORDS = 50  # how many of the reference's words, at each place, the poets at large count for
UNSEEN = 1e-3  # the chance of any one new kind of word at a place, where one is new
_RARE = ("hiatus", "synizesis", "diaeresis", "metrical lengthening", "metrical shortening")
_KIND_BITS = 24


def word_kinds(scansion: Scansion) -> Ints:
    """For each word of the lines that scan: its metre and place, then its shape and licences."""
    words, patterns = scansion.words, scansion.patterns
    kinds = (VARIETIES.get(metre.name, metre.name) for metre in patterns.schemes.metres)
    names = np.array([zlib.crc32(kind.encode()) >> 8 for kind in kinds])
    metre = names[patterns.metre[scansion.pattern]][scansion.passage.line_of_word]
    licensed = words.licences & sum(BIT[name] for name in _RARE) > 0
    codes = (
        (metre << 6 | words.place) << _KIND_BITS | words.shape << 2 | words.elided << 1 | licensed
    )
    return codes[words.shape > 0]


def metrical_rarity(scansion: Scansion, reference_text: Scansion | None = None) -> Floats:
    """The bits that it takes to specify each line's word shapes; NaN where it does not scan.

    Each word is predicted from its place, by the reference text's habits (or those of the text's
    other lines) and, so far as that is short, by the habits of the chief poets.
    """
    kinds, of_word, counts = np.unique(
        word_kinds(scansion), return_inverse=True, return_counts=True
    )
    arrays, language = reference().arrays, scansion.passage.language
    alike, at_place = _tallies(kinds, arrays[f"{language}.kinds"], arrays[f"{language}.counts"])
    usual = (alike + UNSEEN) / (at_place + 1)
    known = kinds, counts
    if reference_text is not None:
        known = np.unique(word_kinds(reference_text), return_counts=True)
    alike, at_place = _tallies(kinds, *known)
    itself = reference_text is None
    probability = (alike - itself + PRIOR_WORDS * usual) / (at_place - itself + PRIOR_WORDS)
    line = scansion.passage.line_of_word[scansion.words.shape > 0]
    bits = np.bincount(line, -np.log2(probability)[of_word], len(scansion.pattern))
    return np.where(scansion.scanned & ~scansion.shared, bits, np.nan)


def _tallies(kinds: Ints, known: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """How many of the known words, which are sorted, are of each kind, and at its place."""
    before = offsets(counts)

    def between(low: Ints, high: Ints) -> Ints:
        return before[np.searchsorted(known, high)] - before[np.searchsorted(known, low)]

    place = kinds >> _KIND_BITS
    return between(kinds, kinds + 1), between(place << _KIND_BITS, place + 1 << _KIND_BITS)

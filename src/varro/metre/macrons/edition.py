"""What an edition's spelling tells: which u is a consonant, and which words are not spelt out."""

import re

import numpy as np

from varro.grammar import Tagging
from varro.grammar.words import characters
from varro.metre.macrons.odds import Odds
from varro.support.arrays import Flags, Floats, Ints
from varro.text import Passage
from varro.text.ragged import offsets, row_sums

UNTOLD = -1
_NEARBY = 50  # words; an edition that prints v has one in every ten or so
_FIRM = 12.0  # the log odds that it means what it prints
_NUMERAL = re.compile("m*(c[md]|d?c{0,4})(x[cl]|l?x{0,4})(i[xu]|u?i{0,4})")


def printed_consonants(passage: Passage) -> Ints:
    """For each word, a bit for each v; or ``UNTOLD`` if its spelling does not tell u from v."""
    text, (starts, ends) = characters(passage.string), passage.spans.T
    at = np.flatnonzero(text == "v")
    word = np.searchsorted(starts, at, "right") - 1
    consonants = np.zeros(len(starts), np.int64)
    np.bitwise_or.at(consonants, word, 1 << np.minimum(at - starts[word], 62))
    after_initial = np.column_stack([starts + 1, ends]).ravel()
    plain = row_sums((text < "a") | (text > "z"), after_initial)[::2] == 0  # not SILVA or sil[v]a
    seen = offsets(np.pad(np.sign(consonants), _NEARBY))
    prints_v = seen[2 * _NEARBY + 1 :] > seen[: len(starts)]
    return np.where(plain & prints_v, consonants, UNTOLD)


def as_printed(syllabic: Floats, odds: Odds, consonants: Ints) -> Floats:
    """A v is a consonant; and where an edition prints v, *uoluit* is *voluit* or *volvit*."""
    letters, at = odds.vowels.letters, odds.vowels.at[odds.vowel]
    told = letters.among(at, "u") & np.isfinite(syllabic) & (consonants[odds.word] != UNTOLD)
    printed = consonants[odds.word] >> np.minimum(odds.letter, 62) & 1 > 0
    after_sonorant = letters.among(at - 1, "lnr")
    return np.select([told & printed, told & after_sonorant], [-_FIRM, _FIRM], syllabic)


def numerals_and_abbreviations(passage: Passage, tagging: Tagging) -> Flags:
    """*VI* is a numeral, and *vi* only if the tagger says so."""
    text, ends = characters(passage.string), passage.spans[:, 1]
    forms, ids = passage.distinct_words()
    may_be_numeral = np.fromiter(map(_NUMERAL.fullmatch, forms), bool)[ids]
    numeral = np.strings.isupper(text[ends - 1])
    numeral &= numeral.mean() < 0.5  # unless the whole text is in capitals
    numeral[tagging.hosts[tagging.has("NumForm=Roman", "NUM")].clip(max=len(ends) - 1)] = True
    stopped = (text[ends] == ".") & (text[ends + 1] != ".")
    stopped[passage.sentence_starts[1:] - 1] = False
    found: Flags = may_be_numeral & numeral | stopped
    return found

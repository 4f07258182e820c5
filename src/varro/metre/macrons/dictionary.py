"""What a dictionary of stems and endings says of each letter of a word with a known grammar."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from varro.grammar import Tag
from varro.grammar.tagger.keys import Spellings, join, salted
from varro.support.arrays import Hashes, Ints
from varro.text.ragged import offsets, stretches

LONGEST_ENDING = 12

# The categories of grammar, in the dictionary's terms. An analysis is one bit for each value.
CATEGORIES = (
    ("noun", "adjective", "verb", "adverbial", "particle"),
    ("nom", "voc", "acc", "gen", "dat", "abl"),
    ("sg", "pl"),
    ("pres", "imperf", "fut", "perf", "plup", "futperf"),
    ("ind", "subj", "imperat", "inf", "part", "gerundive"),
    ("act", "pass"),
    ("masc", "fem", "neut"),
    ("name", "common"),
)
_BIT = {value: 1 << n for n, value in enumerate(v for values in CATEGORIES for v in values)}
_TERMS = {  # for each of a tag's marks
    **dict.fromkeys(("ADJ", "DET", "PRON", "NUM"), "adjective"),
    **dict.fromkeys(("ADP", "CCONJ", "SCONJ", "PART", "INTJ"), "particle"),
    "NOUN": "noun common",
    "PROPN": "noun name",
    "VERB": "verb common",
    "AUX": "verb",
    "ADV": "adverbial",
    **{f"Case={case.title()}": case for case in CATEGORIES[1]},
    **{f"Gender={gender.title()}": gender for gender in ("masc", "fem", "neut")},
    "Case=Loc": "abl",
    "Number=Sing": "sg",
    "Number=Plur": "pl",
    "Mood=Ind": "ind",
    "Mood=Sub": "subj",
    "Mood=Imp": "imperat",
    "VerbForm=Inf": "inf",
    "VerbForm=Part": "part",
    "VerbForm=Gdv": "gerundive",
    "VerbForm=Ger": "gerundive",
    "Voice=Act": "act",
    "Voice=Pass": "pass",
}
_TENSES = {  # by aspect and tense
    ("Imp", None): "pres",
    ("Imp", "Pres"): "pres",
    ("Imp", "Past"): "imperf",
    ("Imp", "Fut"): "fut",
    ("Perf", None): "perf",
    ("Perf", "Past"): "perf",
    ("Perf", "Pqp"): "plup",
    ("Perf", "Fut"): "futperf",
}


class Letter(IntEnum):
    """How the dictionary writes a letter."""

    UNMARKED = 0
    LONG = 1
    SHORT = 2
    CONSONANT = 3  # v or j


def analysis_of(terms: Iterable[str]) -> int:
    """The bits of those terms that are in ``CATEGORIES``."""
    return sum(_BIT.get(term, 0) for term in set(terms))


def analysis_of_tag(tag: Tag) -> int:
    features = tag.features
    tense = _TENSES.get((features.get("Aspect", ""), features.get("Tense")), "")
    return analysis_of([tense, *" ".join(_TERMS.get(mark, "") for mark in tag.marks).split()])


def disagreements(one: Ints, other: Ints) -> Ints:
    """In how many categories two analyses both have a value, and share none."""
    count = np.zeros(len(one), np.int8)
    for bits in map(analysis_of, CATEGORIES):
        count += (one & bits > 0) & (other & bits > 0) & (one & other & bits == 0)
    return count


def narrowed(one: Ints, other: Ints) -> Ints:
    """What two analyses that agree say together."""
    both = one & other
    for bits in map(analysis_of, CATEGORIES):
        both |= (one | other) & bits * (both & bits == 0)
    return both


class Entries(NamedTuple):
    """Stems or endings, in the order of their keys."""

    keys: Hashes  # of the letters, and for an ending of its paradigm too
    paradigms: Ints
    letters: Ints  # two bits a ``Letter``, the first lowest
    analyses: Ints


class Evidence(NamedTuple):
    """For each word, a column for each ``Letter``: bit 2n is set if letter n may be such."""

    fitting: Ints  # in the analyses that are nearest to the word's own
    possible: Ints  # in any analysis
    agrees: Ints  # for each word, 1 if some analysis is its own


class Dictionary(NamedTuple):
    stems: Entries
    endings: Entries

    def look_up(self, spellings: Spellings, form: Ints, analysis: Ints) -> Evidence:
        """The evidence for words, each a ``form`` among the spellings with an ``analysis``."""
        of_form, letters, analyses = self._parses(spellings)
        counts = np.bincount(of_form, minlength=len(spellings))
        parse = stretches(offsets(counts)[form], counts[form])
        word = np.repeat(np.arange(len(form)), counts[form])
        distance = disagreements(analysis[word], analyses[parse])
        least = np.full(len(form), len(CATEGORIES), np.int8)
        np.minimum.at(least, word, distance)
        nearest = distance == least[word]
        return Evidence(
            _kinds(letters[parse[nearest]], word[nearest], len(form)),
            _kinds(letters, of_form, len(spellings))[form],
            (least == 0).astype(np.int64),
        )

    def _parses(self, spellings: Spellings) -> tuple[Ints, Ints, Ints]:
        """Every way to read a form as a stem and its ending: the form, its letters and analysis."""
        form, stem_keys, ending_keys = spellings.cuts(LONGEST_ENDING)
        cut, stem = join(self.stems.keys, stem_keys)
        match, ending = join(
            self.endings.keys, salted(ending_keys[cut], self.stems.paradigms[stem])
        )
        cut, stem = cut[match], stem[match]
        stem_length = spellings.lengths[form[cut]] - (cut - np.searchsorted(form, form[cut]))
        letters = self.endings.letters[ending].astype(np.int64) << 2 * stem_length
        of_stem, of_ending = (
            self.stems.analyses[stem].astype(np.int64),
            self.endings.analyses[ending],
        )
        fits = disagreements(of_stem, of_ending) == 0
        return (
            form[cut][fits],
            (letters | self.stems.letters[stem])[fits],
            narrowed(of_stem, of_ending)[fits],
        )


def _kinds(letters: Ints, word: Ints, words: int) -> Ints:
    kinds = np.zeros((len(Letter), words), np.int64)
    low, high = letters, letters >> 1
    for row, bits in zip(kinds, (~low & ~high, low & ~high, ~low & high, low & high), strict=True):
        np.bitwise_or.at(row, word, bits)
    return kinds.T

"""What follows by rule once it is known which vowel letters of a word make syllables."""

import numpy as np

from varro.languages.greek import prosody as greek
from varro.languages.latin import prosody as latin
from varro.metre.prosody.letters import ACUTE, CIRCUMFLEX, Vowels
from varro.support.arrays import Flags, Ints
from varro.text.ragged import offsets, row_sums, rows_and_places


class Divisions:
    """Ways to divide forms into syllables.

    Division ``d`` is of ``form[d]``, and two bits of ``syllabic[d]`` for each of its vowel letters
    are 1 where that letter makes a syllable. Any other vowel letter is a consonant (the i of
    *iam*), closes a diphthong (the e of *aetas*) or runs into the next vowel (the ε of -εω).
    """

    def __init__(self, vowels: Vowels, form: Ints, syllabic: Ints) -> None:
        self.vowels, self.form, self.syllabic = vowels, form, syllabic
        letters = vowels.letters
        rows = offsets(vowels.counts[form])
        division, index = rows_and_places(vowels.counts[form])
        vowel = vowels.starts[form][division] + index
        at = vowels.at[vowel]
        nucleus = (syllabic[division] >> 2 * index & 1).astype(bool)
        glide, closes, runs_on, regular = _roles(vowels, vowel, nucleus)
        lost_diphthong = np.roll(runs_on & regular, -1) & np.roll(nucleus, -2)  # pr(ae)optarit
        stranded = runs_on & ~(vowels.touches_next[vowel] & (np.roll(nucleus, -1) | lost_diphthong))
        runs_on &= ~stranded
        stranded |= glide & ~np.roll(nucleus | runs_on, -1)

        # For each division
        self.counts = row_sums(nucleus, rows)
        self.starts = offsets(self.counts)
        self.possible = row_sums(stranded, rows) == 0
        self.synizesis = row_sums(runs_on | (closes & ~regular), rows) > 0
        bit = 1 << np.minimum(at - letters.starts[form][division], 62)
        self.glides = row_sums(bit * glide, rows)  # one bit a letter, the first lowest
        after_consonant = ~vowels.touches_previous[vowel] & (index > 0)
        self.glides_after_consonants = row_sums(bit * (glide & after_consonant), rows)
        self.vowel_starts = row_sums(bit * ((runs_on | nucleus) & ~np.roll(runs_on, 1)), rows)
        self.vowel_ends = row_sums(bit * (closes | (nucleus & ~np.roll(closes, -1))), rows)

        # The u of lingua and suauis is only a rounding of the lips.
        counted = glide & ~(letters.among(at, "u") & letters.among(at - 1, "gs"))
        consonants = offsets(vowels.consonants_after[vowel] + counted)
        row = np.flatnonzero(nucleus)
        following = np.append(row, len(nucleus))
        first = np.minimum(following[self.starts[:-1]], rows[1:])
        self.onset = vowels.initial_consonants[form] + consonants[first] - consonants[rows[:-1]]

        # For each syllable
        self.division, self.index = rows_and_places(self.counts)
        self.vowel = vowel[row]
        stop = np.minimum(following[1:], rows[1:][self.division])
        self.consonants = consonants[stop] - consonants[row]
        self.diphthong = (np.roll(closes, -1) | np.roll(runs_on, 1))[row]
        elided = letters.among(letters.ends[form] - 1, "'")
        self.has_ending = (self.counts > 0) & ~elided  # a syllable that the next word may affect
        self.final = (self.index == self.counts[self.division] - 1) & ~elided[self.division]
        self.may_close = self._may_close(np.roll(glide, -1)[row] & vowels.touches_next[self.vowel])
        self.closed = (self.consonants > 1) & ~self.may_close
        # A diphthong may be shortened before a vowel, as in τοιοῦτος and praeacutus.
        self.surely_long = self.diphthong & ((self.consonants > 0) | self.final)

        accented = np.flatnonzero(vowels.marks[vowel] & (ACUTE | CIRCUMFLEX))[::-1]
        syllable = (np.cumsum(nucleus) - 1 + runs_on)[accented]
        self.accent = np.full(len(form), -1)  # the syllable with the first written accent
        self.accent[division[accented]] = syllable - self.starts[division[accented]]

    def _may_close(self, before_glide: Flags) -> Flags:
        """Syllables whose short vowel may or may not be followed by a closing consonant."""
        letters, after = self.vowels.letters, self.vowels.at[self.vowel] + 1
        pair = (self.consonants == 2) & ~self.final
        self.mute_and_liquid = pair & letters.mute_and_liquid(after)
        seldom = letters.among(after, latin.MUTES) & letters.among(after + 1, latin.NASALS)
        seldom |= letters.pair_among(after, after + 1, greek.HEAVY_PAIRS)
        unwritten = letters.among(after, "bdn") & letters.spell(after + 1, "ic")  # ab-(i)icio
        doubled = before_glide | letters.spell(after, "c\n")  # mai(i)or, hoc(c)
        single = (self.consonants == 1) & (unwritten | doubled)
        return self.mute_and_liquid | (pair & seldom) | single


def _roles(vowels: Vowels, vowel: Ints, nucleus: Flags) -> tuple[Flags, Flags, Flags, Flags]:
    """Which letters are consonants, close a diphthong, run on, and could close a regular one."""
    letters, at = vowels.letters, vowels.at
    semivowel = (letters.among(at, latin.SEMIVOWELS) & vowels.touches_next)[vowel]
    regular = letters.pair_among(at - 1, at, latin.DIPHTHONGS + greek.DIPHTHONGS)[vowel]
    glide = ~nucleus & semivowel
    after_nucleus = vowels.touches_previous[vowel] & np.roll(nucleus, 1)
    closes = ~nucleus & ~glide & after_nucleus & (regular | ~vowels.touches_next[vowel])
    return glide, closes, ~nucleus & ~glide & ~closes, regular

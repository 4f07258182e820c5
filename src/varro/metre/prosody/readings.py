"""The ways in which each word may be pronounced, and how unlikely each way is.

A cost, here and in the search, is the negative logarithm of a probability.
"""

import math
from collections.abc import Sequence

import numpy as np

from varro.languages.greek import prosody as greek
from varro.languages.latin import prosody as latin
from varro.metre.prosody.beam import combinations, costs_of
from varro.metre.prosody.junctions import BIT, Ending, Onset
from varro.metre.prosody.letters import BREVE, DIACRITICS, MACRON, Letters, Vowels
from varro.metre.prosody.quantities import Features, QuantityModel, Question
from varro.metre.prosody.syllables import Divisions
from varro.support.arrays import Flags, Floats, Ints
from varro.text.prosody import Prosody
from varro.text.ragged import offsets

SHORT, LONG, CLOSED = range(3)  # a short open syllable, a long vowel, a short vowel closed
MOST_VOWELS, MOST_LETTERS = 14, 40  # a longer word has no reading
MOST_READINGS = 48
PREFIX_ELIDED_LOG_ODDS = 2.0  # against: prae-optarit
DIPHTHONG_LOG_ODDS = 0.5  # the least, in drama, that one before a vowel is long
_EITHER_WAY = (0.0, 1.5)  # the limits of the log odds that a Greek mute and liquid make position
_SURPRISING = 4.0  # a quantity or a division that costs this much is named as a licence
_EVERY_SYLLABLE = int("01" * MOST_VOWELS, 2)


class Readings:
    """The readings of many forms, those of a form together and the likeliest first.

    A reading's ``vowels`` has two bits a syllable, the first lowest: SHORT, LONG or CLOSED.
    Its ``body`` has a bit a syllable, the first highest, for the weight of all but the ending.
    """

    def __init__(self, forms: Sequence[str], model: QuantityModel, budget: float) -> None:
        self.model = model
        vowels = Vowels(Letters(forms))
        features = Features(vowels, model.language)
        self.divisions, division_costs = _divide(vowels, features, model, budget)
        self._costs = _syllable_costs(self.divisions, features, model)
        division, choices, cost = combinations(
            self.divisions.starts, self._costs, division_costs, budget, MOST_READINGS
        )
        form = self.divisions.form[division]
        order = np.argsort(form * (budget + 1) + cost, kind="stable")
        self.division, self.vowels, self.cost = division[order], choices[order], cost[order]
        self.form = form[order]
        self.starts = offsets(np.bincount(form, minlength=len(forms)))

        counts = self.divisions.counts[self.division]
        self.body_length = counts - self.divisions.has_ending[self.division]
        self.body = np.zeros_like(self.vowels)
        for index in range(self.body_length.max(initial=0)):
            heavy = self.vowels >> 2 * index & 3 != SHORT
            self.body = np.where(index < self.body_length, self.body << 1 | heavy, self.body)
        last_vowel = self.vowels >> 2 * np.maximum(counts - 1, 0) & 3
        self.ending = endings(self.divisions, model.is_dramatic)[self.division, last_vowel]
        self.onset = onsets(self.divisions, model.prosody, model.is_dramatic)[self.division]
        self.licences = self._licences(division_costs)

        whole_costs = math.ceil(budget) + 1
        cell = self.form * whole_costs + self.cost.astype(np.int64)
        tallies = np.bincount(cell, minlength=len(forms) * whole_costs)
        self._within = tallies.reshape(-1, whole_costs).cumsum(axis=1, dtype=np.int16)

    def within(self, form: Ints, remaining: Floats) -> Ints:
        """How many of each form's readings may cost less than what remains of the budget."""
        return self._within[form, remaining.astype(np.int64)]

    def is_one_of(self, words: frozenset[str], reading: Ints) -> Flags:
        return self.divisions.vowels.letters.is_one_of(words)[self.form[reading]]

    def stress(self, reading: Ints, elided: Flags | bool = False) -> Ints:
        """The syllable with the accent, or -1: as written, or else by the penultimate law.

        An enclitic is part of its word. As in Nagy's studies, an elided word that is left ending in
        a short syllable is stressed as if it ended there.
        """
        if self.model.prosody.writes_accents:
            return self.divisions.accent[self.division[reading]]
        count, vowels = self.divisions.counts[self.division[reading]], self.vowels[reading]

        def light(syllable: Ints) -> Flags:
            return vowels >> 2 * np.maximum(syllable, 0) & 3 == SHORT

        penult = count - 2 - (elided & light(count - 2))
        return np.select(
            [self.is_one_of(latin.UNSTRESSED, reading), self.is_one_of(latin.OXYTONES, reading)],
            [-1, count - 1],
            np.maximum(penult - light(penult), 0),
        )

    def _licences(self, division_costs: Floats) -> Ints:
        """The licences that each reading takes inside its word, as bits."""
        divisions = self.divisions

        def any_syllable(flags: Flags, choice: int) -> Flags:
            flagged, syllable = np.zeros(len(divisions.form), np.int64), np.flatnonzero(flags)
            np.add.at(flagged, divisions.division[syllable], 1 << 2 * divisions.index[syllable])
            differs = self.vowels ^ choice * _EVERY_SYLLABLE
            return flagged[self.division] & ~(differs | differs >> 1) > 0

        usual = divisions.counts[self.division[self.starts[self.form]]]
        resolved = divisions.counts[self.division] > usual
        unusual = self._costs > _SURPRISING
        unusual_long, unusual_short = unusual[:, LONG], unusual[:, SHORT] & unusual[:, CLOSED]
        doubtful = divisions.mute_and_liquid
        letters, at = divisions.vowels.letters, divisions.vowels.at[divisions.vowel]
        unusual_long |= (
            letters.among(at, greek.SHORT_VOWELS) & ~divisions.diphthong & ~divisions.closed
        )
        apostrophe = letters.among(letters.ends[divisions.form] - 1, "'")
        perfect = letters.spell(at, "erunt")
        perfect &= ~letters.is_one_of(latin.SHORT_ERUNT)[divisions.form[divisions.division]]
        found = {
            "elision": apostrophe[self.division],
            "synizesis": (divisions.synizesis & ~_interjections(divisions))[self.division],
            "diaeresis": resolved & (division_costs[self.division] > _SURPRISING / 2),
            "metrical lengthening": any_syllable(unusual_long, LONG),
            "metrical shortening": any_syllable(unusual_short & ~perfect, SHORT),
            "systole": any_syllable(perfect, SHORT),
            "correption": any_syllable(divisions.diphthong, SHORT),
            "mute and liquid make position": any_syllable(doubtful, CLOSED),
            "mute and liquid make no position": any_syllable(doubtful, SHORT)
            & self.model.prosody.mute_and_liquid_make_position,
        }
        licences = _unusual_glides(divisions)[self.division]
        for name, flags in found.items():
            licences[flags] |= BIT[name]
        return licences


def _unusual_glides(divisions: Divisions) -> Ints:
    licences = np.zeros(len(divisions.form), np.int64)
    for division in np.flatnonzero(divisions.glides_after_consonants).tolist():
        form = divisions.vowels.letters.bare[divisions.form[division]]
        at = int(divisions.glides_after_consonants[division]).bit_length() - 1
        if not latin.REGULAR_GLIDE.search(f"{form[:at]}|{form[at:]}"):
            licences[division] = BIT[f"consonantal {form[at]}"]
    return licences


def _divide(
    vowels: Vowels, features: Features, model: QuantityModel, budget: float
) -> tuple[Divisions, Floats]:
    """The affordable divisions of every form into syllables, and their costs."""
    letters = vowels.letters
    doubtful = vowels.touches_next | vowels.touches_previous
    binding = sum(DIACRITICS[mark] for mark in model.prosody.quantity_marks)
    doubtful &= (vowels.marks & binding == 0) & ~_perfect_of_langueo(vowels)
    log_odds = np.full(len(doubtful), np.inf, np.float32)
    log_odds[doubtful] = model.log_odds(features, np.flatnonzero(doubtful), Question.SYLLABIC)
    prae = letters.spell(vowels.at - 3, "\nprae") & np.roll(vowels.touches_next, -1)
    log_odds[prae & doubtful] = PREFIX_ELIDED_LOG_ODDS
    readable = (vowels.counts <= MOST_VOWELS) & (letters.ends - letters.starts <= MOST_LETTERS)
    form, syllabic, cost = combinations(
        vowels.starts,
        np.column_stack(costs_of(log_odds)),
        np.where(readable, 0, np.inf).astype(np.float32),
        budget,
        MOST_READINGS // 4,
    )
    divisions = Divisions(vowels, form, syllabic)
    cost[~divisions.possible] = np.inf
    possible = np.bincount(form, np.exp(-cost), len(readable))
    return divisions, np.maximum(cost + np.log(possible[form] + 1e-30), 0).astype(np.float32)


def _perfect_of_langueo(vowels: Vowels) -> Flags:
    """The one u after ng that is a vowel: *re-lan-gu-it*, against *lan-guet* and *ex-stin-guit*."""
    letters, found = vowels.letters, np.zeros(len(vowels.at), bool)
    vowel = np.flatnonzero(letters.among(vowels.at - 1, "g"))
    vowel = vowel[letters.spell(vowels.at[vowel] - 4, "langu")]
    endings = ("i\n", "it", "is", "imu", "era", "eri", "ero", "eru")
    found[vowel] = np.any([letters.spell(vowels.at[vowel] + 1, e) for e in endings], axis=0)
    return found


def _syllable_costs(divisions: Divisions, features: Features, model: QuantityModel) -> Floats:
    """For each syllable, the costs of SHORT, LONG and CLOSED."""

    def ask(question: Question, syllables: Flags, otherwise: float) -> Floats:
        asked = np.zeros(len(divisions.vowels.at), bool)
        asked[divisions.vowel[syllables]] = True
        log_odds = np.zeros(len(asked), np.float32)
        log_odds[asked] = model.log_odds(features, np.flatnonzero(asked), question)
        return np.where(syllables, log_odds[divisions.vowel], np.float32(otherwise))

    long = ask(Question.LONG, ~divisions.surely_long & ~divisions.closed, np.inf)
    if model.is_dramatic:
        # The metre shows τοῐοῦτος whenever it is short, but seldom when it is long.
        long = np.where(divisions.diphthong, long.clip(min=DIPHTHONG_LOG_ODDS), long)
    closed = ask(Question.CLOSED, divisions.may_close, -np.inf)
    if model.prosody.mute_and_liquid_make_position and not model.is_dramatic:
        # The poet's choice more than the word's
        closed = np.where(divisions.mute_and_liquid, closed.clip(*_EITHER_WAY), closed)
    marks = divisions.vowels.marks[divisions.vowel] & (MACRON | BREVE)
    long[marks == MACRON] = np.inf
    long[marks == BREVE] = -np.inf
    # The length of a vowel in a closed syllable is nothing to the metre.
    long[divisions.closed & ~divisions.surely_long] = -np.inf
    closed[divisions.closed] = np.inf
    (short_cost, long_cost), (open_cost, closed_cost) = costs_of(long), costs_of(closed)
    return np.column_stack([short_cost + open_cost, long_cost, short_cost + closed_cost])


def _interjections(divisions: Divisions) -> Flags:
    return divisions.vowels.letters.is_one_of(latin.INTERJECTIONS)[divisions.form]


def endings(divisions: Divisions, dramatic: bool) -> Ints:
    """How each division ends if its last syllable is SHORT, LONG or CLOSED."""
    table = np.full((len(divisions.form), 3), Ending.NONE)
    syllable = np.flatnonzero(divisions.final)
    division, consonants = divisions.division[syllable], divisions.consonants[syllable]
    letters = divisions.vowels.letters
    last = letters.ends[divisions.form[division]] - 1
    open_vowel, m = consonants == 0, letters.among(last, "m") & (consonants == 1)
    monosyllable = divisions.counts[division] == 1
    weak_e = letters.is_one_of(latin.WEAK_E if dramatic else frozenset())[divisions.form[division]]
    cases = [
        (_interjections(divisions)[division], Ending.INTERJECTION, Ending.INTERJECTION),
        (letters.spell(last - 2, "que"), Ending.QUE, Ending.LONG_VOWEL),
        (weak_e, Ending.WEAK_E, Ending.LONG_VOWEL),
        (
            monosyllable & (divisions.diphthong[syllable] & open_vowel | m),
            *[Ending.MONOSYLLABLE] * 2,
        ),
        (monosyllable & open_vowel, Ending.SHORT_VOWEL, Ending.MONOSYLLABLE),
        (open_vowel & divisions.diphthong[syllable], Ending.DIPHTHONG, Ending.DIPHTHONG),
        (open_vowel, Ending.SHORT_VOWEL, Ending.LONG_VOWEL),
        ((consonants > 1) | letters.spell(last - 1, "'s"), Ending.LONG_CLOSED, Ending.LONG_CLOSED),
        (m, Ending.M, Ending.M),
        (letters.among(last, "s"), Ending.SHORT_S, Ending.LONG_CLOSED),
    ]
    conditions, if_short, if_long = zip(*cases, strict=True)
    table[division, SHORT] = np.select(conditions, if_short, Ending.SHORT_CLOSED)
    table[division, LONG] = np.select(conditions, if_long, Ending.LONG_CLOSED)
    table[division, CLOSED] = Ending.LONG_CLOSED
    return table


def onsets(divisions: Divisions, prosody: Prosody, dramatic: bool) -> Ints:
    """How each division begins. The empty form stands for the end of a line."""
    letters, form, consonants = divisions.vowels.letters, divisions.form, divisions.onset
    first = letters.starts[form]
    digamma = np.zeros(len(letters.starts), bool)
    if prosody.has_digamma and not dramatic:
        vowel_first = np.flatnonzero(divisions.vowels.initial_consonants == 0).tolist()
        digamma[vowel_first] = [prosody.has_digamma(letters.forms[f]) for f in vowel_first]
    cases = {
        Onset.LINE_END: letters.ends[form] == first,
        Onset.EST: letters.is_one_of(latin.PRODELIDED)[form],
        Onset.DIGAMMA: digamma[form],
        Onset.VOWEL: consonants == 0,
        Onset.MUTE_AND_LIQUID: (consonants == 2) & letters.mute_and_liquid(first),
        Onset.CLUSTER: consonants > 1,
        Onset.PROLONGED: letters.among(first, greek.PROLONGED),
    }
    return np.select(list(cases.values()), list(cases), Onset.CONSONANT)

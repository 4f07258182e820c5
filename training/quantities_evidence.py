"""What scanned lines and dictionary entries answer to each of the quantity model's questions."""

from collections.abc import Iterable, Sequence

import numpy as np

from training.morpheus import short_finals
from training.quantities_labels import Example
from varro.languages import LANGUAGES
from varro.metre.prosody.junctions import VOCALIC, Ending, Onset, Outcome
from varro.metre.prosody.letters import Letters, Vowels
from varro.metre.prosody.quantities import Features, Question
from varro.metre.prosody.readings import CLOSED, LONG, SHORT, endings, onsets
from varro.metre.prosody.syllables import Divisions
from varro.text.ragged import rows_and_places

VARIABLE, INFLECTED = 0.5, 0.1  # the weights of answers that may differ the next time
CERTAIN = 4.0  # and of an ending for which the dictionary allows one length
DICTIONARY_WEIGHT = 1.0  # of a dictionary form, where an occurrence in verse has 1


class Evidence:
    """Distinct examples, divided into syllables, and the order in which the verse has them."""

    def __init__(
        self,
        language: str,
        lines: Iterable[Sequence[Example | None]],
        entries: Iterable[Example] = (),
    ) -> None:
        ids = {Example("", 0, "", ""): 0}  # the end of a line
        tokens = []
        for examples in lines:
            if all(examples):
                tokens += [*(ids.setdefault(example, len(ids)) for example in examples), 0]
        listed = [ids.setdefault(entry, len(ids)) for entry in entries]
        self.language, self.tokens = language, np.array(tokens)

        forms: dict[str, int] = {}
        form = np.array([forms.setdefault(example.form, len(forms)) for example in ids])
        self.syllabic = np.array([example.syllabic for example in ids])
        self.vowels = Vowels(Letters(list(forms)))
        self.features = Features(self.vowels, language)
        self.divisions = divisions = Divisions(self.vowels, form, self.syllabic)
        self.lengths = np.array(list("".join(example.lengths for example in ids)))
        self.weights = np.array(list("".join(example.weights for example in ids)))
        misread = (self.weights == "u") & (divisions.closed | divisions.surely_long)
        if language == "greek":  # some of Hypotactic's Greek is a program's, with its mistakes
            misread |= (self.weights == "u") & (self.lengths == "-") & (divisions.consonants > 0)
        sound = divisions.possible.copy()
        sound[divisions.division[misread & ~divisions.final]] = False
        line = np.cumsum(self.tokens == 0) - (self.tokens == 0)
        kept = np.bincount(line, ~sound[self.tokens])[line] == 0  # one fault shifts the rest
        self.counts = np.bincount(self.tokens, kept, len(ids))
        self.counts[listed] += DICTIONARY_WEIGHT * sound[listed]

        pairs = np.column_stack([self.tokens[:-1], self.tokens[1:]])
        known = self.weights[divisions.starts[1:][pairs[:, 0]] - 1] != "?"
        self.left, self.right = pairs[kept[:-1] & known & (pairs[:, 0] > 0)].T
        self.last = divisions.starts[1:][self.left] - 1  # the syllable at each junction
        outcomes = [self.weights[self.last] == "e", self.weights[self.last] == "u"]
        self.outcome = np.select(outcomes, [Outcome.LOST, Outcome.SHORT], Outcome.LONG)
        self.outcome[(self.right == 0) & (self.outcome == Outcome.SHORT)] = Outcome.LONG
        self.onset = onsets(divisions, LANGUAGES[language].prosody, dramatic=False)[self.right]
        nature = np.where(((self.lengths == "-") | divisions.diphthong)[self.last], LONG, SHORT)
        nature[divisions.may_close[self.last] & (self.outcome == Outcome.LONG)] = CLOSED
        self.ending = endings(divisions, dramatic=False)[self.left, nature]
        self.certain = (self.lengths[self.last] != "?") & (self.ending != Ending.NONE)

    def answers(self, question: Question) -> tuple[np.ndarray, np.ndarray]:
        """How often each vowel of each form answers no, and how often yes."""
        ask = {
            Question.SYLLABIC: self._syllabic,
            Question.LONG: self._long,
            Question.CLOSED: self._closed,
            Question.HIDDEN: self._hidden,
        }
        tallies = np.zeros((2, len(self.vowels.at)))
        for vowel, answer, count in ask[question]():
            np.add.at(tallies, (answer.astype(int), vowel), count)
        return tallies[0], tallies[1]

    def trust(self, question: Question) -> np.ndarray:
        """How far a form's own occurrences settle the answer for each of its vowels.

        The length of an ending depends on its case, and a poet may divide a word as he needs.
        """
        trust = np.full(len(self.vowels.at), VARIABLE if question == Question.SYLLABIC else 1.0)
        if question == Question.LONG and self.language == "latin":
            letters, at = self.vowels.letters, self.vowels.at
            to_end = self.features.host_ends[self.vowels.form] - at
            before_s = (to_end == 2) & letters.among(at + 1, "s")
            trust[(to_end == 1) | before_s] = INFLECTED
            trust[before_s & letters.is_one_of(short_finals())[self.vowels.form]] = CERTAIN
        return trust

    def _syllabic(self):
        example, index = rows_and_places(self.vowels.counts[self.divisions.form])
        vowel = self.vowels.starts[self.divisions.form[example]] + index
        asked = (self.vowels.touches_next | self.vowels.touches_previous)[vowel]
        yield vowel, self.syllabic[example] >> 2 * index & 1, self.counts[example] * asked

    def _long(self):
        d = self.divisions
        # Inside a word an open syllable shows its vowel's length; elsewhere the spelling must.
        shown = ~d.final & np.isin(self.weights, ["-", "u"])
        shown &= ~d.closed & (~d.may_close | (self.weights == "u"))
        lengths = np.where(shown, self.weights, self.lengths)
        asked = (lengths != "?") & ~d.surely_long & ~d.closed & (self.weights != "e")
        yield d.vowel, lengths == "-", self.counts[d.division] * asked
        # Before mute and liquid a doubtful vowel is more often short, whatever its syllable is.
        hidden = d.mute_and_liquid & (lengths == "?") & (self.weights == "-")
        yield d.vowel, np.zeros_like(hidden), 0.2 * np.minimum(self.counts[d.division], 1) * hidden
        # A doubtful vowel at the end of a word shows its length before some words.
        single = np.isin(self.onset, [Onset.CONSONANT, Onset.PROLONGED])
        shown = (self.ending == Ending.SHORT_VOWEL) & single
        shown |= (self.ending == Ending.SHORT_CLOSED) & (self.onset == Onset.VOWEL)
        shown &= ~self.certain
        yield d.vowel[self.last[shown]], self.outcome[shown] == Outcome.LONG, 1

    def _hidden(self):
        d = self.divisions
        asked = d.closed & ~d.surely_long & (self.lengths != "?")
        yield d.vowel, self.lengths == "-", self.counts[d.division] * asked

    def _closed(self):
        d = self.divisions
        doubtful = d.may_close & (self.lengths != "-")
        asked = doubtful & ~d.final & (self.weights != "?")
        yield d.vowel, self.weights == "-", self.counts[d.division] * asked
        shown = (doubtful & d.final)[self.last] & np.isin(self.onset, VOCALIC)
        yield d.vowel[self.last[shown]], self.outcome[shown] == Outcome.LONG, 1

    def junctions(self) -> np.ndarray:
        """How often each ending has each outcome before each onset."""
        counts = np.zeros((len(Ending), len(Onset), len(Outcome)))
        np.add.at(counts, (self.ending, self.onset, self.outcome), self.certain)
        return counts

    def shares_long(self) -> dict[tuple[str, int], float]:
        """For a form and the number of a vowel letter in it: how often that is seen to be long."""
        short, long = self.answers(Question.LONG)
        forms, vowels = self.vowels.letters.forms, self.vowels
        return {
            (forms[form], vowel - vowels.starts[form]): long[vowel] / (short[vowel] + long[vowel])
            for vowel, form in enumerate(vowels.form.tolist())
            if short[vowel] + long[vowel] >= 1
        }

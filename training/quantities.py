"""Rebuilds the shipped quantity models: python -m training.quantities [latin] [greek]"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import starmap

import numpy as np
from scipy import optimize, sparse, special

from training import hypotactic, morpheus
from training.hypotactic import Line
from training.quantities_greek import model_scanned_lines, reliable_lines, respellings
from training.quantities_labels import Example, dictionary_example, greek_example, latin_example
from varro.metre.prosody.junctions import IMPOSSIBLE, Ending, Onset, Outcome, junction_licences
from varro.metre.prosody.letters import Letters, Vowels
from varro.metre.prosody.quantities import (
    KIND,
    SLOT_BITS,
    WEIGHT_UNIT,
    Features,
    QuantityModel,
    Question,
)
from varro.metre.prosody.readings import CLOSED, LONG, SHORT, endings, has_digamma, onsets
from varro.metre.prosody.syllables import Divisions
from varro.models import Manifest, ModelFile, save_model, shipped
from varro.text.ragged import rows_and_places

FEATURES = {"latin": 900_000, "greek": 500_000}
PENALTY = 0.15
VARIABLE, INFLECTED = 0.5, 0.1  # the weights of answers that may differ the next time
DICTIONARY_WEIGHT = 1.0  # of a dictionary form, where an occurrence in verse has 1
HYPOTACTIC = "Hypotactic, scanned by David Chamberlain (hypotactic.com), CC BY 4.0"
TESSERAE = "Greek verse from the Tesserae Project (UB Public License 1.0), model-labelled"
MORPHEUS = "Morpheus stems and endings, Perseus Project, CC BY-SA 3.0 US"


class Evidence:
    """Distinct examples, divided into syllables, and the order in which the verse has them."""

    def __init__(self, language: str, lines: Iterable[Line], entries: Iterable[Example]) -> None:
        label = latin_example if language == "latin" else greek_example
        ids = {Example("", 0, "", ""): 0}  # the end of a line
        tokens = []
        for line in lines:
            examples = [label(word) for word in line.words]
            if all(examples):
                tokens += [*(ids.setdefault(example, len(ids)) for example in examples), 0]
        listed = [ids.setdefault(entry, len(ids)) for entry in entries]
        self.language, self.tokens = language, np.array(tokens)
        self.counts = np.bincount(tokens, minlength=len(ids)).astype(float)
        self.counts[listed] += DICTIONARY_WEIGHT

        forms: dict[str, int] = {}
        form = np.array([forms.setdefault(example.form, len(forms)) for example in ids])
        self.syllabic = np.array([example.syllabic for example in ids])
        self.vowels = Vowels(Letters(list(forms)))
        self.features = Features(self.vowels, language)
        self.divisions = divisions = Divisions(self.vowels, form, self.syllabic)
        self.lengths = np.array(list("".join(example.lengths for example in ids)))
        self.weights = np.array(list("".join(example.weights for example in ids)))
        misread = (self.weights == "u") & divisions.closed & ~divisions.final
        self.counts[divisions.division[misread]] = 0
        self.counts[~divisions.possible] = 0

        pairs = np.column_stack([self.tokens[:-1], self.tokens[1:]])
        known = self.weights[divisions.starts[1:][pairs[:, 0]] - 1] != "?"
        self.left, self.right = pairs[(self.counts[pairs] > 0).all(axis=1) & known].T
        self.last = divisions.starts[1:][self.left] - 1  # the syllable at each junction
        outcomes = [self.weights[self.last] == "e", self.weights[self.last] == "u"]
        self.outcome = np.select(outcomes, [Outcome.LOST, Outcome.SHORT], Outcome.LONG)
        self.outcome[(self.right == 0) & (self.outcome == Outcome.SHORT)] = Outcome.LONG
        self.onset = onsets(divisions, np.zeros(len(forms), bool))[self.right]
        nature = np.where(((self.lengths == "-") | divisions.diphthong)[self.last], LONG, SHORT)
        nature[divisions.may_close[self.last] & (self.outcome == Outcome.LONG)] = CLOSED
        self.ending = endings(divisions)[self.left, nature]
        self.certain = (self.lengths[self.last] != "?") & (self.ending != Ending.NONE)

    def answers(self, question: Question) -> tuple[np.ndarray, np.ndarray]:
        """How often each vowel of each form answers no, and how often yes."""
        ask = {
            Question.SYLLABIC: self._syllabic,
            Question.LONG: self._long,
            Question.CLOSED: self._closed,
            Question.HIDDEN: self._hidden,
            Question.DIGAMMA: self._digamma,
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
            trust[(to_end == 1) | ((to_end == 2) & letters.among(at + 1, "s"))] = INFLECTED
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
        shown = (doubtful & d.final)[self.last] & (self.onset <= Onset.EST)
        yield d.vowel[self.last[shown]], self.outcome[shown] == Outcome.LONG, 1

    def _digamma(self):
        if self.language == "greek":
            lengthened = (self.ending == Ending.SHORT_CLOSED) & (self.outcome == Outcome.LONG)
            felt = self.certain & (lengthened | (self.ending == Ending.SHORT_VOWEL))
            long = np.isin(self.ending, [Ending.LONG_VOWEL, Ending.DIPHTHONG])
            ignored = long & (self.outcome == Outcome.SHORT)
            ignored |= (self.ending == Ending.NONE) & (self.left > 0)
            form = self.divisions.form[self.right]
            shown = (felt | ignored) & (self.onset == Onset.VOWEL) & (self.vowels.counts[form] > 0)
            yield self.vowels.starts[form[shown]], felt[shown], 1

    def junction_costs(self, model: QuantityModel) -> np.ndarray:
        digamma = has_digamma(self.vowels, self.features, model)
        onset = onsets(self.divisions, digamma)[self.right]
        possible = junction_licences(self.language) != IMPOSSIBLE
        counts = np.zeros(possible.shape)
        np.add.at(counts, (self.ending, onset, self.outcome), self.certain)
        # A rare junction borrows from the same ending before any vowel, or any consonant.
        alike = [Onset.VOWEL] * 3 + [Onset.CONSONANT] * 4 + [Onset.LINE_END]
        usual = counts[:, alike] / (counts[:, alike].sum(axis=2, keepdims=True) + 1)
        counts = (counts + 2 * usual + 0.1) * possible
        with np.errstate(divide="ignore"):
            return -np.log(counts / counts.sum(axis=2, keepdims=True)).astype(np.float32)


def fit(design, no, yes, start, iterations):
    """Logistic regression on counts, with a Gaussian prior on the weights."""
    total = no + yes
    scale = (design.power(2).T @ total * 0.02 + PENALTY) ** -0.5  # evens out the curvature

    def loss(scaled):
        weights = scaled * scale
        odds = design @ weights
        value = total @ np.logaddexp(0, odds) - yes @ odds + PENALTY / 2 * weights @ weights
        return value, (design.T @ (total * special.expit(odds) - yes) + PENALTY * weights) * scale

    options = {"maxiter": iterations, "maxcor": 5}
    return (
        optimize.minimize(loss, start / scale, jac=True, method="L-BFGS-B", options=options).x
        * scale
    )


def feature_table(evidence: Evidence) -> dict[str, np.ndarray]:
    """Fit every feature, keep those that matter most and have a slot, and fit those again."""
    hashes, counts = [], []
    for question in Question:
        no, yes = evidence.answers(question)
        vowel = np.flatnonzero(no + yes)
        hashes.append(evidence.features.of(vowel, question).T)
        # A word's hundredth occurrence says less about other words than its first.
        tallies = np.array([no[vowel], yes[vowel]]) / (no + yes)[vowel] ** 0.3
        counts.append(tallies * evidence.trust(question)[vowel])
    rows, (no, yes) = np.concatenate(hashes), np.concatenate(counts, axis=1)
    keys, columns = np.unique(rows.ravel(), return_inverse=True)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    design = sparse.csr_array((np.ones(rows.size), columns.astype(np.int32), starts))
    weights = fit(design, no, yes, np.zeros(len(keys)), 40)

    ranked = np.argsort(-np.abs(weights))[: FEATURES[evidence.language]]
    slots, first = np.unique(keys[ranked] >> 8, return_index=True)
    kept = ranked[first]
    weights = fit(design[:, kept], no, yes, weights[kept], 60)
    steps = np.clip(np.round(weights / WEIGHT_UNIT), -127, 127).astype(np.int16)
    taken = np.zeros(1 << SLOT_BITS, bool)
    taken[slots[steps != 0]] = True
    entries = steps << 8 | (keys[kept] & 255).astype(np.int16)
    return {"slots": np.packbits(taken), "entries": entries[steps != 0]}


def fit_model(language: str, lines: Sequence[Line]) -> ModelFile:
    latin = language == "latin"
    if latin:
        entries = starmap(dictionary_example, morpheus.sample_forms())
    else:
        entries = map(greek_example, respellings(lines))
    evidence = Evidence(language, lines, filter(None, entries))
    manifest = Manifest(
        KIND,
        {"language": language, "lines": dict(Counter(line.poet for line in lines))},
        [HYPOTACTIC, MORPHEUS if latin else TESSERAE],
        "CC BY-SA 4.0" if latin else "CC BY 4.0",
    )
    arrays = {**feature_table(evidence), "junction_costs": np.zeros(0)}
    file = ModelFile(f"quantities-{language}", manifest, arrays)
    arrays["junction_costs"] = evidence.junction_costs(QuantityModel(file))
    return file


def train(language: str, lines: Iterable[Line]) -> ModelFile:
    if language == "latin":
        return fit_model(language, list(lines))
    # Hypotactic has little drama, so a first model scans more for a second to learn from.
    sound = list(reliable_lines(lines))
    drama = model_scanned_lines(QuantityModel(fit_model(language, sound)))
    return fit_model(language, [*sound, *drama])


if __name__ == "__main__":
    for language in sys.argv[1:] or FEATURES:
        model = train(language, hypotactic.lines(language))
        save_model(shipped(model.name), model.manifest, model.arrays)

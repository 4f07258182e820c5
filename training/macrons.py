"""Rebuilds the shipped macron model: python -m training.macrons"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from training import hypotactic
from training.hypotactic import Line
from training.macrons_dictionary import dictionary
from training.macrons_labels import as_prose, labelled_words, usable
from training.quantities import HYPOTACTIC, MORPHEUS, fit
from training.works import works
from varro.grammar import tag_passage
from varro.metre.macrons.dictionary import Dictionary, Letter, analysis_of, analysis_of_tag
from varro.metre.macrons.model import KIND, WEIGHT_UNIT, Clues
from varro.metre.prosody.quantities import Question
from varro.models import Manifest, ModelFile, save_model, shipped
from varro.text import Passage
from varro.text.ragged import numbered

FEATURES = 170_000
VERSE_WEIGHT, PROSE_WEIGHT = 0.2, 0.1  # of an example, against the penalty on the weights
# Dactyls cannot hold *longissimē* or *cīuitātēs*, so some prose supplies such words.
PROSE = ("cicero/de-oratore", "cicero/letters-to-friends", "caesar/civil-war")
_LONG, _SHORT, _UNMARKED = (1 << kind for kind in (Letter.LONG, Letter.SHORT, Letter.UNMARKED))


class Examples(NamedTuple):
    features: np.ndarray  # a row for each letter asked about
    no: np.ndarray  # the weight of each answer
    yes: np.ndarray


def _distinct_words(passage: Passage, words: Dictionary) -> tuple[Clues, list[str], np.ndarray]:
    """Each form with each analysis that the tagger gives it, and which of those each word is."""
    tagging = tag_passage(passage)
    host = np.searchsorted(tagging.hosts, np.arange(len(passage.word_ids)))
    analyses = np.array(list(map(analysis_of_tag, tagging.tag_table)))[tagging.tag_ids[host]]
    pairs, ids = numbered(zip(tagging.form_ids[host].tolist(), analyses.tolist(), strict=True))
    forms = [form if form.isascii() else "" for form in tagging.form_table]
    clues = Clues(forms, *np.array(pairs).T, words)
    return clues, [forms[form][: clues.lengths[form]] for form, _ in pairs], ids


def _examples(clues: Clues, question: Question, answers: Counter, weight: float) -> Examples:
    cases, case = numbered(key[:2] for key in answers)
    tally = np.zeros((2, len(cases)))
    tally[[int(key[2]) for key in answers], case] = list(answers.values())
    # A word's hundredth occurrence says less about other words than its first.
    no, yes = weight * tally / tally.sum(axis=0) ** 0.3
    return Examples(clues.features(*np.array(cases).T, question).T, no, yes)


def _from_verse(lines: Sequence[Line], words: Dictionary) -> Iterator[Examples]:
    """The tags are the tagger's own, so that the odds allow for its mistakes."""
    clues, forms, ids = _distinct_words(as_prose(lines), words)
    # Poets may shorten the -ō of *uolō*, *homō* and *ergō*, but a dictionary does not.
    last = np.maximum(clues.lengths[clues.form] - 1, 0)
    keeps_o = clues.kinds(np.arange(len(forms)), last)[0] == _LONG
    keeps_o |= clues.analysis & analysis_of(["noun", "verb"]) > 0
    syllabic, long = Counter(), Counter()
    labelled = Counter(zip(ids.tolist(), labelled_words(lines), strict=True))
    for (word, vowels), count in labelled.items():
        letters, form = {vowel.letter for vowel in vowels}, forms[word]
        for vowel in (vowel for vowel in vowels if vowel.letter < len(form)):
            if not vowel.syllabic or letters & {vowel.letter - 1, vowel.letter + 1}:
                syllabic[word, vowel.letter, vowel.syllabic] += count
            if vowel.long is not None:
                licence = keeps_o[word] and form[vowel.letter :] == "o"
                long[word, vowel.letter, bool(vowel.long or licence)] += count
    yield _examples(clues, Question.SYLLABIC, syllabic, VERSE_WEIGHT)
    yield _examples(clues, Question.LONG, long, VERSE_WEIGHT)


def _from_prose(passage: Passage, words: Dictionary) -> Examples:
    """Each vowel that the dictionary marks one way, in an analysis that is the tagger's."""
    clues, forms, ids = _distinct_words(passage, words)
    vowels = [
        (word, letter, letter == len(form) - 1 and vowel in "ae")  # where no mark means short
        for word, form in enumerate(forms)
        for letter, vowel in enumerate(form)
        if vowel in "aeiouy" and clues.evidence.agrees[word]
    ]
    word, letter, plain_ending = np.array(vowels).T
    fitting, _ = clues.kinds(word, letter)
    marked = np.isin(fitting, [_LONG, _SHORT]) | (plain_ending > 0) & (fitting == _UNMARKED)
    cases = zip(word[marked], letter[marked], fitting[marked] == _LONG, strict=True)
    answers = Counter(dict(zip(cases, np.bincount(ids)[word[marked]], strict=True)))
    return _examples(clues, Question.LONG, answers, PROSE_WEIGHT)


def train(lines: Sequence[Line]) -> ModelFile:
    lines, words = usable(lines), dictionary()
    prose = (_from_prose(work.load(), words) for work in works() if work.id in PROSE)
    rows, no, yes = map(np.concatenate, zip(*_from_verse(lines, words), *prose, strict=True))
    keys, columns = np.unique(rows.ravel(), return_inverse=True)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    design = sparse.csr_array((np.ones(rows.size), columns.astype(np.int32), starts))
    weights = fit(design, no, yes, np.zeros(len(keys)), 30)
    kept = np.sort(np.argsort(-np.abs(weights))[:FEATURES])
    weights = fit(design[:, kept], no, yes, weights[kept], 40)
    arrays = {
        "keys": keys[kept],
        "weights": np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8),
    }
    for part, entries in words._asdict().items():
        arrays |= {f"{part}.{name}": array for name, array in entries._asdict().items()}
    manifest = Manifest(
        KIND,
        {"lines": dict(Counter(line.poet for line in lines)), "prose": PROSE},
        [
            HYPOTACTIC,
            MORPHEUS,
            "Prose from the Perseus Digital Library, CC BY-SA 4.0, model-labelled",
        ],
        "CC BY-SA 4.0",
    )
    return ModelFile(KIND, manifest, arrays)


if __name__ == "__main__":
    model = train(list(hypotactic.lines("latin")))
    save_model(shipped(KIND), model.manifest, model.arrays)

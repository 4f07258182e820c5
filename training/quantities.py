"""Rebuilds the shipped quantity models: python -m training.quantities [latin] [greek]"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import starmap

import numpy as np
from scipy import optimize, sparse, special

from training import hypotactic, morpheus
from training.hypotactic import Line
from training.quantities_drama import expected_junctions, model_scanned_lines, plays
from training.quantities_evidence import Evidence
from training.quantities_greek import inferred_lengths, respellings
from training.quantities_labels import Example, dictionary_example, greek_example, latin_example
from varro.metre.prosody.junctions import BIT, IMPOSSIBLE, VOCALIC, Onset, junction_licences
from varro.metre.prosody.quantities import (
    DRAMATIC,
    KIND,
    SLOT_BITS,
    WEIGHT_UNIT,
    QuantityModel,
    Question,
)
from varro.models import Manifest, ModelFile, save_model, shipped
from varro.text import Passage

FEATURES, DRAMATIC_FEATURES = {"latin": 900_000, "greek": 600_000}, 120_000
PENALTY, DRAMATIC_PENALTY = 0.15, 1.0
STEPS = 4  # of expectation-maximisation
TEMPERING = 0.6  # drama's junctions start from the usual costs times this, so that rare ones show
MOST_LENGTHENING = 0.005  # of the syllables in drama that are open to it
HYPOTACTIC = "Hypotactic, scanned by David Chamberlain (hypotactic.com), CC BY 4.0"
TESSERAE = "Drama from the Tesserae Project (UB Public License 1.0), model-labelled"
MORPHEUS = "Morpheus stems and endings, Perseus Project, CC BY-SA 3.0 US"
GLAUX = "Lemmas and tags from GLAUx, by Alek Keersmaekers, CC BY-SA 4.0"


def fit(design, no, yes, start, iterations, offset=0.0, penalty=PENALTY):
    """Logistic regression on counts, with a Gaussian prior on the weights."""
    total = no + yes
    scale = (design.power(2).T @ total * 0.02 + penalty) ** -0.5  # evens out the curvature

    def loss(scaled):
        weights = scaled * scale
        odds = design @ weights + offset
        value = total @ np.logaddexp(0, odds) - yes @ odds + penalty / 2 * weights @ weights
        return value, (design.T @ (total * special.expit(odds) - yes) + penalty * weights) * scale

    options = {"maxiter": iterations, "maxcor": 5}
    return (
        optimize.minimize(loss, start / scale, jac=True, method="L-BFGS-B", options=options).x
        * scale
    )


def feature_table(evidence: Evidence, usual: QuantityModel | None = None) -> dict[str, np.ndarray]:
    """Fit every feature, keep those that matter most and have a slot, and fit those again.

    Given a ``usual`` model, the weights are what must be added to its own.
    """
    hashes, counts, offsets = [], [], []
    for question in Question:
        if usual and question == Question.HIDDEN:
            continue
        no, yes = evidence.answers(question)
        vowel = np.flatnonzero(no + yes)
        hashes.append(evidence.features.of(vowel, question).T)
        if usual:
            offsets.append(usual.log_odds(evidence.features, vowel, question))
        # A word's hundredth occurrence says less about other words than its first.
        tallies = np.array([no[vowel], yes[vowel]]) / (no + yes)[vowel] ** 0.3
        counts.append(tallies * evidence.trust(question)[vowel])
    rows, (no, yes) = np.concatenate(hashes), np.concatenate(counts, axis=1)
    keys, columns = np.unique(rows.ravel(), return_inverse=True)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    design = sparse.csr_array((np.ones(rows.size), columns.astype(np.int32), starts))
    prior = (np.concatenate(offsets), DRAMATIC_PENALTY) if usual else ()
    weights = fit(design, no, yes, np.zeros(len(keys)), 40, *prior)

    ranked = np.argsort(-np.abs(weights))[
        : DRAMATIC_FEATURES if usual else FEATURES[evidence.language]
    ]
    slots, first = np.unique(keys[ranked] >> 8, return_index=True)
    kept = ranked[first]
    weights = fit(design[:, kept], no, yes, weights[kept], 60, *prior)
    steps = np.clip(np.round(weights / WEIGHT_UNIT), -127, 127).astype(np.int16)
    taken = np.zeros(1 << SLOT_BITS, bool)
    taken[slots[steps != 0]] = True
    entries = steps << 8 | (keys[kept] & 255).astype(np.int16)
    return {"slots": np.packbits(taken), "entries": entries[steps != 0]}


def _junction_costs(counts: np.ndarray, language: str) -> np.ndarray:
    counts = counts * (junction_licences(language) != IMPOSSIBLE)
    with np.errstate(divide="ignore"):
        return -np.log(counts / counts.sum(axis=2, keepdims=True)).astype(np.float32)


def _smoothed(counts: np.ndarray) -> np.ndarray:
    """A rare junction borrows from the same ending before any vowel, or any consonant."""
    alike = [Onset.VOWEL if onset in VOCALIC else Onset.CONSONANT for onset in Onset]
    alike[Onset.LINE_END] = Onset.LINE_END
    return counts + 2 * counts[:, alike] / (counts[:, alike].sum(axis=2, keepdims=True) + 1) + 0.1


def fit_usual(evidence: Evidence, lines: Sequence[Line]) -> ModelFile:
    """A model whose prosody of drama is only a first guess."""
    language = evidence.language
    sources = [HYPOTACTIC, MORPHEUS if language == "latin" else GLAUX, TESSERAE]
    settings = {"language": language, "lines": dict(Counter(line.poet for line in lines))}
    costs = _junction_costs(_smoothed(evidence.junctions()), language)
    arrays = feature_table(evidence) | {"junction_costs": costs}
    arrays[f"{DRAMATIC}slots"] = np.zeros_like(arrays["slots"])
    arrays[f"{DRAMATIC}entries"] = np.zeros(0, np.int16)
    arrays[f"{DRAMATIC}junction_costs"] = _dramatic_costs(np.zeros(costs.shape), costs, language)
    manifest = Manifest(KIND, settings, sources, "CC BY-SA 4.0")
    return ModelFile(f"quantities-{language}", manifest, arrays)


def _dramatic_costs(counts: np.ndarray, usual: np.ndarray, language: str) -> np.ndarray:
    prior = 3 * np.exp(-TEMPERING * usual)
    prior[:, Onset.VOWEL_AFTER_PAUSE] = prior[:, Onset.VOWEL]
    counts = counts + prior
    # Left free, lengthening would become the excuse for every line that does not scan.
    lengthened = junction_licences(language) & BIT["metrical lengthening"] > 0
    most = MOST_LENGTHENING * counts.sum(axis=2, keepdims=True)
    costs = _junction_costs(np.where(lengthened, np.minimum(counts, most), counts), language)
    costs[:, Onset.LINE_END] = usual[:, Onset.LINE_END]
    return costs


def with_dramatic_words(file: ModelFile, lines: Iterable[Sequence[Example | None]]) -> ModelFile:
    usual = QuantityModel(file)
    table = feature_table(Evidence(usual.language, lines), usual)
    return replace(file, arrays={**file.arrays, **{DRAMATIC + k: v for k, v in table.items()}})


def with_dramatic_junctions(file: ModelFile, passages: Sequence[Passage]) -> ModelFile:
    """Each step takes another third of the plays, for speed."""
    for step in range(STEPS):
        model = QuantityModel(file)
        counts = expected_junctions(passages[step % 3 :: 3], model)
        costs = _dramatic_costs(counts, model.junction_costs, model.language)
        file = replace(file, arrays={**file.arrays, f"{DRAMATIC}junction_costs": costs})
    return file


def fit_latin(lines: Sequence[Line]) -> ModelFile:
    """Without the prosody of drama."""
    entries = filter(None, starmap(dictionary_example, morpheus.sample_forms()))
    examples = (list(map(latin_example, line.words)) for line in lines)
    return fit_usual(Evidence("latin", examples, entries), lines)


def learn_drama(
    file: ModelFile, known: list, passages: Sequence[Passage]
) -> tuple[ModelFile, list]:
    """From some scanned lines and some unscanned plays. Also returns all the lines as scanned."""
    file = with_dramatic_junctions(file, passages)
    lines = [*known, *model_scanned_lines(passages, QuantityModel(file))]
    return with_dramatic_words(file, lines), lines


def greek_examples(lines: Sequence[Line]) -> tuple[list, list]:
    """Those of dactyls and of drama whose scansion fits their metre. Lyric has other rules.

    Outside Aeschylus, Hypotactic's weights at an anceps often differ from the dictionaries'.
    """
    fitting, dactyls, drama = hypotactic.metres_fitting("greek", lines), [], []
    for line in lines:
        if marked := fitting[line.quantities].get(line.metre):
            words, signs = line.words, iter(marked)
            if (
                not (dactylic := line.metre in ("hexameter", "pentameter"))
                and line.poet != "aeschylus"
            ):
                hidden = ("".join(w if w == "e" else next(signs) for w in x.weights) for x in words)
                words = [x._replace(weights=h) for x, h in zip(words, hidden, strict=True)]
            (dactyls if dactylic else drama).append(list(map(greek_example, words)))
    return dactyls, drama


def train_greek(lines: Sequence[Line], passages: Sequence[Passage]) -> ModelFile:
    """A first model scans the drama; the second knows each lemma from all the verse."""
    dactyls, drama = greek_examples(lines)
    sung = (line for line in lines if line.metre in ("hexameter", "pentameter"))
    entries = list(filter(None, map(greek_example, respellings(sung))))
    first = with_dramatic_words(fit_usual(Evidence("greek", dactyls, entries), lines), drama)
    first, scanned = learn_drama(first, drama, passages)
    entries += inferred_lengths(Evidence("greek", [*dactyls, *scanned]).shares_long())
    second = with_dramatic_words(fit_usual(Evidence("greek", dactyls, entries), lines), scanned)
    return learn_drama(second, drama, passages)[0]


def train(language: str, lines: Iterable[Line], left_out: tuple[str, ...] = ()) -> ModelFile:
    """``left_out`` names dramatists or plays that the model is not to scan and learn from."""
    if language == "greek":
        return train_greek(list(lines), plays(language, left_out))
    return learn_drama(fit_latin(list(lines)), [], plays(language, left_out))[0]


if __name__ == "__main__":
    for language in sys.argv[1:] or FEATURES:
        model = train(language, hypotactic.lines(language))
        save_model(shipped(model.name), model.manifest, model.arrays)

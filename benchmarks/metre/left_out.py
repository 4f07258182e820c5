"""Greek verse and Latin lyric against Hypotactic, on poets left out of training.

python -m benchmarks.metre.left_out [--development | --record]

It trains a model without the poets to be scored, which takes a few minutes. --record
writes the figures into the manifests of the shipped models.
"""

import sys
import unicodedata
from collections import Counter
from dataclasses import replace
from itertools import cycle, groupby

import numpy as np

from benchmarks.metre import drama
from training import hypotactic
from training.quantities import train
from varro.metre import scan_passage
from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.quantities import QuantityModel, shipped_model
from varro.models import save_model, shipped
from varro.readers import parse

TEST = (
    ("latin", ("catullus", "horace", "phaedrus")),
    ("greek", ("apollonius", "aratus", "callimachus", "solon", "aeschylus")),
    ("greek", ("nonnus",)),
)
DEVELOPMENT = (
    ("latin", ("martial", "statius", "petronius")),
    ("greek", ("hesiod", "theocritus", "nicander", "theognis", "lycophron", "semonides")),
)
_TEST_POETS = (*TEST[0][1], *TEST[1][1])
GROUPS = {
    "hexameter": "hexameter",
    "pentameter": "pentameter",
    "trimeter": "trimeter",
    "choliamb": "choliamb",
    "hendecasyllable": "hendecasyllable",
    "senarius": "senarius",
    "trochaic tetrameter": "trochaic tetrameter",
    **dict.fromkeys(("anapaestic dimeter", "anapaestic monometer", "paroemiac"), "anapaests"),
    "": "unknown",
}


def gold_metres(language, poem, fitting):
    """Greek lines are labelled. A Latin poem is of the kind that most of its scansions fit."""
    if language == "greek":
        return [line.metre if line.metre in GROUPS else "" for line in poem]
    repertoire = shipped_repertoire(language)
    fits = [list(fitting[line.quantities]) for line in poem]

    def follow(kind):
        """The stanza's metres in turn, picking up again after lost lines."""
        turns, metres = cycle(kind.metres), []
        for names in fits:
            wanted = next(turns)
            while wanted not in names and set(names) & set(kind.metres):
                wanted = next(turns)
            metres.append(wanted)
        in_step = sum(m in names for m, names in zip(cycle(kind.metres), fits, strict=False))
        return sum(m in names for m, names in zip(metres, fits, strict=True)), in_step, metres

    if poem[0].poet == "phaedrus":
        return ["senarius"] * len(poem)
    early = {metre.name for metre in repertoire.metres if metre.early}
    kinds = [kind for kind in repertoire.poems if early.isdisjoint(kind.metres)]
    found, _, metres = max(map(follow, kinds))
    return metres if found > 0.7 * len(poem) else [""] * len(poem)


def is_sound(line, metre, fitting):
    """Whether Hypotactic's scansion fits the metre, and leaves η, ω and diphthongs long."""
    shortened = any(
        weight == "u" and (len(vowels) > 1 or vowels in "ηω")
        for word in line.words
        for weight, vowels in zip(word.weights, word.vowels[:-1], strict=False)
    )
    return not metre or (metre in fitting[line.quantities] and not shortened)


def unmarked(text):
    letters = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", letters.replace("\u0304", "").replace("\u0306", ""))


def scan_poems(language, poems, model):
    rows = (
        f"<poem {number}.{at}> {unmarked(line.text)}"
        for number, poem in enumerate(poems, 1)
        for at, line in enumerate(poem, 1)
    )
    passage = parse("\n".join(rows), language=language, form="verse", input_format="tess")
    return scan_passage(passage, model=model)


def score(language, lines, model):
    """Print the figures, and return the right metres and which lines are right."""
    poems = [list(poem) for _, poem in groupby(lines, lambda line: line.poem)]
    books = groupby(poems, lambda poem: poem[0].poet)
    scansions = [scan_poems(language, book, model) for _, book in books]
    found, quantities, confidence = (
        np.concatenate([getattr(scansion, name) for scansion in scansions])
        for name in ("kind", "quantities", "confidence")
    )
    fitting = hypotactic.metres_fitting(language, lines)
    metres = np.array([metre for poem in poems for metre in gold_metres(language, poem, fitting)])
    known = metres != ""
    agree = quantities == [line.quantities for line in lines]
    right = (found == metres) & (agree | ~known)
    groups = np.array([GROUPS.get(metre, "other lyric") for metre in metres])
    poets = np.array([line.poet for line in lines])
    sound = np.array([is_sound(*pair, fitting) for pair in zip(lines, metres, strict=True)])
    for group, count in Counter(groups).items():
        ours = groups == group
        print(f"  {group}: {right[ours].mean():.2%} of {count:,} lines", end="")
        print(f" ({right[ours & sound].mean():.2%} of {sum(ours & sound):,} sound in the source)")
        for poet, count in Counter(poets[ours]).items():
            print(f"    {poet}: {right[ours & (poets == poet)].mean():.2%} of {count:,}")

    cuts = np.cumsum([len(poem) for poem in poems])[:-1]
    named = [np.mean(poem) > 0.5 for poem in np.split(found == metres, cuts)]
    print(f"  poems whose metre is recognised: {sum(named)} of {len(named)}")
    errors = ~right[known][np.argsort(confidence[known], kind="stable")]
    held = errors[: len(errors) // 50].sum()
    print(f"  errors in the least confident 2% of lines: {held} of {errors.sum()}")
    for low, high in ((0.01, 0.7), (0.7, 0.9), (0.9, 1.01)):
        if (band := (groups == "senarius") & (confidence >= low) & (confidence < high)).any():
            stated = confidence[band].mean()
            print(
                f"  {band.sum()} senarii at confidence {stated:.1%}: {right[band].mean():.1%} agree"
            )
    return metres, right


def main(folds):
    figures = {}
    for language, poets in folds:
        lines = list(hypotactic.lines(language))
        unseen = {*poets, *_TEST_POETS}
        kept = [line for line in lines if line.poet not in unseen]
        model = QuantityModel(train(language, kept, left_out=("euripides",)))
        print(f"Without {', '.join(poets)}:")
        # The Persians is development data, so it is scored only with those.
        development = folds is DEVELOPMENT and language == "greek"
        scored = [
            line
            for line in lines
            if (development if line.poem.startswith("persians") else line.poet in poets)
        ]
        metres, right = score(language, scored, model)
        if "phaedrus" in poets:
            drama.phaedrus(model)
        if "aeschylus" in poets:
            drama.euripides(model)
        agreement = {
            metre: round(right[metres == metre].mean(), 4)
            for metre in GROUPS
            if metre and metre in metres
        }
        figures.setdefault(language, {})[f"retrained without {', '.join(poets)}"] = agreement
    return figures


def record(figures):
    for language, accuracy in figures.items():
        file = shipped_model(language).file
        save_model(shipped(file.name), replace(file.manifest, accuracy=accuracy), file.arrays)


if __name__ == "__main__":
    measured = main(DEVELOPMENT if "--development" in sys.argv else TEST)
    if "--record" in sys.argv:
        record(measured)

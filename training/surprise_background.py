"""Rebuilds the letter tables against which runs of unexpected lines are judged.

    python -m training.surprise_background

Homer, Hesiod and Apollonius are left out, since the search for runs is measured on them.
"""

import numpy as np

from training.data import collection
from varro.models import Manifest, save_model, shipped
from varro.readers import load
from varro.surprisal.characters.background import ALPHABETS, KIND, ORDER, STEPS_A_BIT, table_places
from varro.surprisal.characters.letters import Letters

AUTHORS = {
    ("greek", "verse"): "aeschylus bacchylides bion_of_phlossa callimachus euripides lycophron "
    "nonnus_of_panopolis pindar sophocles theocritus",
    ("greek", "prose"): "aristotle demosthenes herodotus isocrates lucian lysias pausanias plato "
    "plutarch thucydides xenophon",
    ("latin", "verse"): "ausonius catullus claudian dracontius horace juvenal lucan lucretius "
    "manilius martial ovid persius propertius silius_italicus statius tibullus valerius_flaccus "
    "vergil",
    ("latin", "prose"): "ammianus apuleius caesar cicero columella curtius_rufus gellius livy "
    "nepos pliny_the_younger quintilian sallust suetonius tacitus",
}
WORDS_AN_AUTHOR = 120_000
SMOOTHING = 10  # how many observations the shorter context is worth


def sample(language, author):
    """An author's first files, up to the allowance of words."""
    passages, words = [], 0
    for file in sorted(collection(f"tesserae-{language}").rglob(f"{author}.*.tess")):
        if words < WORDS_AN_AUTHOR:
            passages.append(load(file, language=language))
            words += len(passages[-1].word_ids)
    return Letters.of(passages)


def table(language, authors):
    shape = (len(ALPHABETS[language]) + 1,) * ORDER
    places = np.concatenate([table_places(sample(language, a), language) for a in authors])
    counts = np.bincount(places, minlength=np.prod(shape)).reshape(shape)
    probability = 1 / shape[0]
    for forgotten in reversed(range(ORDER)):
        seen = counts.sum(axis=tuple(range(forgotten)))
        probability = (seen + SMOOTHING * probability) / (seen.sum(-1, keepdims=True) + SMOOTHING)
    return np.rint(-np.log2(probability) * STEPS_A_BIT).clip(max=255).astype(np.uint8)


def main():
    tables = {"-".join(kind): table(kind[0], names.split()) for kind, names in AUTHORS.items()}
    manifest = Manifest(
        KIND,
        {"order": ORDER, "authors": {"-".join(k): names.split() for k, names in AUTHORS.items()}},
        ["Tesserae Project, CLTK edition (cltk/lat_text_tesserae, cltk/grc_text_tesserae)"],
        "UB Public License 1.0",
    )
    save_model(shipped(KIND), manifest, tables)


if __name__ == "__main__":
    main()

"""The space of a network's syllable embeddings: neighbours, probes and a map."""

import warnings
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

import numpy as np

from varro.errors import VarroError
from varro.languages.latin.sounds import pronounce
from varro.neural.encoding.grids import RESERVED, WHOLE
from varro.neural.encoding.syllables import parts
from varro.neural.networks.model import Model
from varro.readers import normalise
from varro.support.arrays import Array, Floats
from varro.text import WORD

COMMON = 20  # uses; a rarer token has hardly moved from where it started
FOLDS = 5
MAP_NEIGHBOURS = 50
FLAGS = {
    "long": "L",
    "stressed": "S",
    "ictus": "A",
    "strong caesura": "SC",
    "weak caesura": "WC",
    "diaeresis": "DI",
    "elision": "SY",
}


class Probe(NamedTuple):
    feature: str
    syllables: int
    accuracy: float  # with every class weighing the same
    chance: float


class Space:
    def __init__(self, model: Model) -> None:
        prefix = WHOLE if model.design.kind == "additive" else ""
        vocabulary = model.encoder.vocabulary
        ids = [i for i in range(len(RESERVED), len(vocabulary)) if vocabulary[i].startswith(prefix)]
        self.tokens = [vocabulary[i].removeprefix(prefix) for i in ids]  # commonest first
        self.sounds = [token.partition("+")[0] for token in self.tokens]
        self.vectors = model.network.get_parameter("embedding.weight").numpy()[ids]
        self.directions = self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True)
        self.uses = model.uses[:, ids].sum(0)
        rates = model.uses[:, ids] / model.uses[:, ids].sum(1, keepdims=True)
        self.favoured_by = np.array(model.authors)[rates.argmax(0)]
        self.common = np.flatnonzero(self.uses >= COMMON)

    @cached_property
    def features(self) -> dict[str, Array]:
        flags = [token.split("+")[1:] for token in self.tokens]
        split = [parts(sound) for sound in self.sounds]
        return {
            "the poet who uses it most": self.favoured_by,
            **{name: np.array([flag in f for f in flags]) for name, flag in FLAGS.items()},
            "open": np.array([part.coda in ("", "m") for part in split]),
            "vowel": np.array([part.nucleus for part in split]),
            "first consonant": np.array([part.onset[:1] for part in split]),
        }

    def find(self, name: str) -> int:
        """A token, or else the commonest token with this sound, or with that of this spelling."""
        sound = "".join(pronounce(normalise(name))) if WORD.fullmatch(name) else name
        for wanted, names in ((name, self.tokens), (name, self.sounds), (sound, self.sounds)):
            if wanted in names:
                return names.index(wanted)
        raise VarroError(
            f"The network knows no syllable '{name}'. Give one syllable, such as que, or a token, "
            f"such as {self.tokens[0]}."
        )

    def nearest(self, token: int, count: int) -> list[tuple[int, float]]:
        """Common tokens, with the cosine of their angle to this one."""
        others = self.common[self.common != token]
        cosines = self.directions[others] @ self.directions[token]
        return [(int(others[i]), float(cosines[i])) for i in np.argsort(-cosines)[:count]]

    def probes(self) -> Iterator[Probe]:
        """How well a linear model reads each feature off the embeddings of sounds new to it."""
        from sklearn.linear_model import RidgeClassifier
        from sklearn.metrics import balanced_accuracy_score
        from sklearn.model_selection import GroupKFold, cross_val_predict

        for name, values in self.features.items():
            classes, counts = np.unique(values[self.common], return_counts=True)
            classes = classes[counts >= 2 * FOLDS]
            kept = self.common[np.isin(values[self.common], classes)]
            sounds = np.array(self.sounds)[kept]
            if len(classes) > 1 and len(set(sounds)) >= FOLDS:
                probe, truth = RidgeClassifier(class_weight="balanced"), values[kept]
                guesses = cross_val_predict(
                    probe, self.directions[kept], truth, groups=sounds, cv=GroupKFold(FOLDS)
                )
                accuracy = balanced_accuracy_score(truth, guesses)
                yield Probe(name, len(kept), accuracy, 1 / len(classes))

    def flatten(self, seed: int) -> Floats:
        """The paper's UMAP. Its Mahalanobis distance is the ordinary one after whitening."""
        from sklearn.decomposition import PCA
        from sklearn.neighbors import NearestNeighbors

        white = PCA(whiten=True).fit_transform(self.vectors)
        count = min(MAP_NEIGHBOURS, len(white) - 1)
        distances, neighbours = NearestNeighbors(n_neighbors=count).fit(white).kneighbors(white)
        with warnings.catch_warnings(action="ignore"):  # of features of UMAP's that are not used
            umap = import_module("umap").UMAP(
                count, min_dist=0, precomputed_knn=(neighbours, distances), random_state=seed
            )
            return umap.fit_transform(white)

"""How far apart texts are in grammar and metre, and which of them are by one hand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.authorship.learning.weights import Scorer
from varro.features.traits import SOUND, VOCABULARY, channels
from varro.support.arrays import Array, Ints

SHORTEST_PART = 2  # standard windows


class Cuts(NamedTuple):
    """Distances, from pairs of works in one genre."""

    together: float  # few works by two authors are nearer
    likeliest: float  # it is as often wrong for one author's works as for two authors'
    apart: float  # few works by one author are further


def distances(scorer: Scorer, counts: Callable[[str], csr_array], sizes: Array) -> Array:
    """Texts x texts, from rows that are each text's first half and then its second.

    The difference between two texts' first halves is multiplied by that between their second
    halves. Chance cancels, so the distance does not depend on their length: this is the
    cross-validated squared distance (Walther et al. 2016). Vocabulary, which follows the subject,
    is left out.
    """
    profiles, products = scorer.profiles, []
    of_trait, windows = (
        channels(profiles.language, profiles.form),
        sizes / STANDARD_WINDOW[profiles.form],
    )
    for trait, ridge in scorer.ridges.items():
        if of_trait[trait] not in (SOUND, VOCABULARY):
            rows = ridge.standardised(counts(trait).toarray(), windows)
            products.append(rows[::2] @ rows[1::2].T)
    product = np.mean(products, axis=0, dtype=float)
    own = np.diag(product)
    return (own[:, None] + own - product - product.T).clip(0)


def hands_at(apart: Array, cuts: Sequence[float]) -> tuple[list[Ints], Ints]:
    """For each cut, each text's hand, by average linkage; and the texts in their tree's order."""
    from scipy.cluster.hierarchy import fcluster, leaves_list, linkage

    tree = linkage(apart[np.triu_indices(len(apart), 1)], "average")
    return [fcluster(tree, cut, "distance") for cut in cuts], leaves_list(tree)

"""Trees of texts: one from a table of distances, or the consensus of many."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.stylometry.distances import Distance
from varro.stylometry.table import FeatureTable
from varro.support.arrays import Floats
from varro.support.cores import parallel_map

BANDS, RESAMPLINGS = 9, 100


class Fork(NamedTuple):
    children: Sequence[int]  # a text's row, or the number of texts plus an earlier fork's place
    height: float
    support: float | None = None  # the share of trees that have it


class Tree(NamedTuple):
    names: Sequence[str]
    forks: Sequence[Fork]  # children before parents

    @property
    def heights(self) -> list[float]:
        return [0.0] * len(self.names) + [fork.height for fork in self.forks]

    def leaves(self) -> list[list[int]]:
        """The texts below each node, from left to right."""
        below = [[row] for row in range(len(self.names))]
        for fork in self.forks:
            below.append([row for child in fork.children for row in below[child]])
        return below

    def newick(self) -> str:
        """With branch lengths or, in a consensus, the percentage of trees at each fork."""
        nodes, heights = dict(enumerate(map(_quoted, self.names))), self.heights
        for node, fork in enumerate(self.forks, len(self.names)):
            if fork.support is None:
                parts = [f"{nodes.pop(c)}:{fork.height - heights[c]:.6g}" for c in fork.children]
                nodes[node] = f"({','.join(parts)})"
            else:
                nodes[node] = f"({','.join(map(nodes.pop, fork.children))}){100 * fork.support:.0f}"
        return f"{nodes.popitem()[1]};\n"


def cluster(names: Sequence[str], distances: Floats) -> Tree:
    """Ward's method on the distances unsquared: R's ward.D, which stylo uses."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    merges = linkage(squareform(distances, checks=False) ** 0.5, "ward").tolist()
    return Tree(names, [Fork((int(a), int(b)), height**2) for a, b, height, _ in merges])


def varied(table: FeatureTable, distance: Distance, seed: int) -> list[Tree]:
    """Trees from ever longer stretches of a word list or, for other features, from resamplings."""
    count, random = len(table.features), np.random.default_rng(seed)
    if table.ranked:
        choices = [np.arange(np.ceil(n), dtype=int) for n in np.linspace(count / 5, count, BANDS)]
    else:
        choices = [np.sort(random.integers(count, size=count)) for _ in range(RESAMPLINGS)]
    names, figures = table.names, replace(table, rows=())
    seconds = len(names) ** 2 * sum(40 + len(columns) / 2 for columns in choices) / 1e9

    def tree(columns: NDArray[np.int64]) -> Tree:
        return cluster(names, distance.matrix(figures.keep(columns)))

    return list(parallel_map(tree, choices, "Growing trees", seconds))


def consensus(trees: Sequence[Tree]) -> Tree:
    """The groups of texts that more than half of the trees have."""
    names = trees[0].names
    votes = Counter(frozenset(clade) for tree in trees for clade in tree.leaves()[len(names) :])
    tops, heights, forks = list(range(len(names))), [0.0] * len(names), []
    for clade in sorted((clade for clade, n in votes.items() if 2 * n > len(trees)), key=len):
        children = list(dict.fromkeys(tops[row] for row in sorted(clade)))
        for row in clade:
            tops[row] = len(heights)
        heights.append(1 + max(heights[child] for child in children))
        forks.append(Fork(children, heights[-1], votes[clade] / len(trees)))
    return Tree(names, forks)


def _quoted(name: str) -> str:
    return "'" + name.replace("'", "''") + "'" if re.search(r"[\s()\[\]':;,]", name) else name

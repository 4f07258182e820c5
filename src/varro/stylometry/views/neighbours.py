"""The views that start from the distances between every two texts."""

from typing import Literal

import numpy as np

from varro.errors import VarroError
from varro.report import Block, Table
from varro.stylometry import trees
from varro.stylometry.distances import Distance
from varro.stylometry.study import Finding
from varro.stylometry.table import FeatureTable, named_columns
from varro.stylometry.views import maps
from varro.stylometry.views.colours import groups_of
from varro.stylometry.views.dendrogram import dendrogram
from varro.support.arrays import Floats, Ints
from varro.support.phrasing import some


def overview(
    table: FeatureTable,
    distance: Distance,
    view: Literal["tree", "consensus", "pca", "mds"] | None,
    seed: int,
) -> Finding:
    """The distances and one view of them or, without a ``view``, the tree and both maps."""
    distances, count = distance.matrix(table), len(table.rows)
    if count == 2 and view:
        raise VarroError(f"--view {view} needs three texts or more. Add one, or give --sample.")
    tree, matrix = trees.cluster(table.names, distances), _distances(table.names, distances)
    if count == 2:
        headline = f"They are {distances[0, 1]:.3g} apart."
        return Finding(headline, {}, [matrix, _differences(table)], tree)
    groups = groups_of(table.rows)
    blocks: list[Block] = [matrix]
    if view == "consensus":
        tree, chart = _consensus(table, distance, seed)
        blocks.append(chart)
    if view in (None, "tree"):
        axis = f"Ward's criterion on {distance.title}"
        blocks.append(dendrogram(tree, groups, axis, name="tree", title="Dendrogram"))
    blocks += maps.pca(table) if view in (None, "pca") else []
    blocks += maps.mds(table.rows, distances) if view in (None, "mds") else []
    names, to_others = np.array(table.names), np.where(np.eye(count), np.inf, distances)
    nearest, apart = to_others.argmin(axis=1), to_others.min(axis=1)
    columns = {"text": names, "nearest": names[nearest], "distance": apart}
    blocks.append(Table("neighbours", columns, "Nearest neighbours"))
    # The pictures lead, and the distances are the first table.
    blocks.sort(key=lambda block: isinstance(block, Table))
    return Finding(_headline(table, groups, apart, nearest), {}, blocks, tree)


def _consensus(table: FeatureTable, distance: Distance, seed: int) -> tuple[trees.Tree, Block]:
    varied = trees.varied(table, distance, seed)
    tree, count = trees.consensus(varied), len(table.features)
    basis = (
        f"on the {-(-count // 5)} to {count} most frequent features"
        if table.ranked
        else "on features drawn with replacement"
    )
    caption = f"The groups that most of {len(varied)} trees have, {basis}, with their percentage."
    about = {"name": "consensus", "title": "Consensus tree", "caption": caption}
    return tree, dendrogram(tree, groups_of(table.rows), None, **about)


def _distances(names: list[str], distances: Floats) -> Table:
    columns = named_columns("text", names, names, distances)
    return Table(
        "distances",
        columns,
        "Distances",
        formats=dict.fromkeys(columns, ".3f"),
        terminal_rows=None if len(names) <= 6 else 0,
        in_page=len(names) <= 100,
    )


def _differences(table: FeatureTable) -> Table:
    one, other = table.values
    gaps = np.abs(one - other) / (1 if table.ranked else one + other)
    differing = table.keep(np.argsort(-gaps, kind="stable"))
    columns = named_columns("feature", differing.features, table.names, differing.values)
    return Table("differences", columns, "Where they differ most")


def _headline(table: FeatureTable, groups: list[str], apart: Floats, nearest: Ints) -> str:
    own = np.array(groups)
    has_company = (own[:, None] == own).sum(axis=1) > 1
    if has_company.any() and len(set(groups)) > 1:
        kept = (own[nearest] == own).sum()
        return (
            f"For {kept:,} of {has_company.sum():,}, the nearest neighbour is of the same group "
            f"({some(list(dict.fromkeys(own[has_company].tolist())), 4)})."
        )
    first = apart.argmin()
    return f"The closest are {table.names[first]} and {table.names[nearest[first]]}."

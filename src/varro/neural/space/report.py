"""What ``varro embeddings`` shows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from varro.neural.space.vectors import COMMON, Probe, Space
from varro.report import Block, Chart, Report, Table
from varro.report.blocks import Columns
from varro.support.arrays import Floats

NEIGHBOURS = 8
EXAMPLES = 4  # the commonest syllables, where none is asked for
MAPPED = ("long", "stressed", "open", "strong caesura", "weak caesura", "diaeresis")
BINS = 30


def space_report(
    space: Space, near: Sequence[str] | None, seed: int | None, signature: Mapping[str, Any]
) -> Report:
    """There is a map if there is a ``seed`` for it."""
    asked = [space.find(name) for name in near] if near else range(len(space.tokens))[:EXAMPLES]
    probes = list(space.probes())
    blocks: list[Block] = [_probes(probes), _nearest(space, asked)]
    if near:
        blocks.reverse()
    if seed is not None:
        blocks += _map(space, space.flatten(seed))
    best = max(probes, key=lambda p: (p.accuracy - p.chance) / (1 - p.chance), default=None)
    finding = (
        f"What they encode best is '{best.feature}': {best.accuracy:.0%} right, where chance is "
        f"{best.chance:.0%}."
        if best
        else "Too few are common enough to probe."
    )
    return Report(
        "Syllable embeddings",
        f"The network has embeddings for {len(space.tokens):,} syllables. {finding}",
        {"syllables": len(space.tokens), "best_encoded": best and best.feature},
        blocks,
        signature,
    )


def _probes(probes: Sequence[Probe]) -> Table:
    return Table(
        "probes",
        {name: [getattr(probe, name) for probe in probes] for name in Probe._fields},
        "What the embeddings encode",
        f"A linear model guesses each feature of the syllables used {COMMON} times or more, and is "
        "tested on sounds that it has not seen. Every value of a feature weighs the same.",
        {"accuracy": ".0%", "chance": ".0%"},
    )


def _nearest(space: Space, asked: Sequence[int]) -> Table:
    found = [(token, *pair) for token in asked for pair in space.nearest(token, NEIGHBOURS)]
    columns: Columns = {
        "syllable": [space.tokens[token] for token, _, _ in found],
        "neighbour": [space.tokens[other] for _, other, _ in found],
        "similarity": [cosine for _, _, cosine in found],
        "uses": [space.uses[other] for _, other, _ in found],
        "favoured_by": [space.favoured_by[other] for _, other, _ in found],
    }
    return Table("nearest", columns, "Nearest syllables", terminal_rows=None)


def _map(space: Space, points: Floats) -> tuple[Table, Chart]:
    from scipy.ndimage import gaussian_filter

    extent = np.percentile(points, [0.5, 99.5], axis=0).T
    groups = {name: space.features[name] for name in MAPPED}
    groups |= {
        f"most in {name}": space.favoured_by == name for name in np.unique(space.favoured_by)
    }
    counts = (
        np.histogramdd(points[chosen], BINS, extent.tolist())[0] for chosen in groups.values()
    )
    densities = np.array([gaussian_filter(count, 1) for count in counts])
    densities /= densities.max((1, 2), keepdims=True) + 1e-12
    group, x, y = np.nonzero(densities > 0.04)
    binned = {"type": "ordinal", "axis": None, "scale": {"domain": list(range(BINS))}}
    spec = {
        "mark": "rect",
        "width": 5 * BINS,
        "height": 5 * BINS,
        "encoding": {
            "facet": {
                "field": "feature",
                "columns": 3 if len(groups) % 3 == 0 else 4,
                "sort": list(groups),
                "title": None,
            },
            "x": {"field": "x", **binned},
            "y": {"field": "y", **binned},
            "color": {"field": "density", "type": "quantitative", "legend": None},
        },
    }
    data = {
        "feature": np.array(list(groups))[group],
        "x": x,
        "y": y,
        "density": densities[group, x, y],
    }
    columns = {"syllable": space.tokens, "x": points[:, 0], "y": points[:, 1], "uses": space.uses}
    caption = (
        "Every panel is the same UMAP projection, darker where the syllables named are denser."
    )
    table = Table("map", columns, "The map", terminal_rows=0, in_page=False)
    return table, Chart("map", spec, data, "Where each kind of syllable lies", caption)

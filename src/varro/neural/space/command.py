"""``varro embeddings``."""

import os

from varro.errors import VarroError
from varro.report import Report, sign
from varro.support.extras import require
from varro.support.options import chosen_seed


def embeddings(
    model: str | os.PathLike[str],
    *,
    near: list[str] | None = None,
    map: bool = True,
    seed: int = 0,
) -> Report:
    """Show what a network has learned of single syllables.

    Args:
        model: A network made by `varro train`, with the encoding 'syllables'.
        near: Find the neighbours of these: a syllable such as que, or a token such as ar+A+L+S.
        map: Draw the syllables in two dimensions, which takes about half a minute.
        seed: For the map.
    """
    seed = chosen_seed(seed)
    require("neural", *["umap"] * map)
    from varro.neural.networks.model import open_model
    from varro.neural.space.report import space_report
    from varro.neural.space.vectors import Space

    network, file = open_model(model)
    if network.design.encoding != "syllables":
        raise VarroError(
            f"{model} was trained with the encoding '{network.design.encoding}', and so has no "
            "embeddings of whole syllables. Train one with 'syllables'."
        )
    signature = sign("embeddings", [], {"near": near, "map": map}, [file], seed)
    return space_report(Space(network), near, seed if map else None, signature)

"""The commands that use a trained network. They check their options before importing PyTorch."""

import os
from typing import Unpack

from varro.errors import VarroError
from varro.models import ModelFile
from varro.neural.explaining.choice import Method, chosen_method
from varro.readers import Reading, TextSource, load
from varro.report import Report, sign
from varro.support.extras import require
from varro.support.options import check_range, chosen_seed
from varro.text import Passage


def explain(
    *texts: TextSource,
    model: str | os.PathLike[str],
    method: Method | None = None,
    author: str | None = None,
    compare: bool = False,
    patterns: bool = False,
    top: int = 15,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Show which syllables sway a network, and test how far the map can be trusted.

    Args:
        texts: A passage of Latin hexameters or elegiacs; with --patterns, several poets' verse.
        model: A network made by `varro train additive`, `cnn` or `lstm`.
        method: How the score is shared out. By default, the most faithful way for this network.
        author: Whose score to explain. By default, that of the poet whom the network puts first.
        compare: Test the faithfulness of every method that suits the network.
        patterns: Sum over a poet: list the patterns that mark --author off from the others.
        top: How many patterns to list.
        seed: For SmoothGrad's noise, and the syllables removed at random.
    """
    if patterns and author is None:
        raise VarroError("--patterns needs --author: whose patterns should Varro look for?")
    if patterns and compare:
        raise VarroError("--compare tests the maps of one passage. Leave it out with --patterns.")
    if not patterns and len(texts) != 1:
        raise VarroError(
            "Give one text to explain, or several poets' with --patterns --author NAME."
        )
    check_range("top", top, 1, 200)
    seed = chosen_seed(seed)
    require("neural", "captum")
    import torch

    from varro.neural.encoding.corpus import read_training_verse
    from varro.neural.encoding.verse import read_verse
    from varro.neural.explaining.patterns.report import pattern_report
    from varro.neural.explaining.report import map_report
    from varro.neural.networks.model import open_model

    network, file = open_model(model)
    method = chosen_method(method, network.design.kind, signed=patterns)
    poet = None if author is None else network.find(author)
    settings = {"method": method, "author": author, "compare": compare, "patterns": patterns}
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        if patterns and poet is not None:
            corpus = read_training_verse(texts, network.metres, **reading)
            signature = sign(
                "explain", corpus.verse.passages, settings | {"top": top}, [file], seed
            )
            return pattern_report(network, corpus, poet, method, top, signature)
        passage = load(texts[0], **reading)
        signature = sign("explain", [passage], settings, [file], seed)
        verse = read_verse([passage], network.metres)
        return map_report(network, verse, poet, method, compare, signature)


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
    require("neural", *(["umap"] if map else []))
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


def attribute_with_network(passage: Passage, file: ModelFile, window: int | None = None) -> Report:
    """Which of a network's poets a passage is like, and with ``window``, each part of it."""
    check_range("window", window, 1, 1_000_000)
    require("neural")
    from varro.neural.attribution import attribution_report
    from varro.neural.encoding.verse import read_verse
    from varro.neural.networks.model import model_in

    model = model_in(file)
    signature = sign("attribute", [passage], {"window": window}, [file])
    return attribution_report(model, read_verse([passage], model.metres), window, signature)

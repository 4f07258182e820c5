"""``varro explain``."""

import os
from typing import Unpack

from varro.errors import VarroError
from varro.neural.explaining.repertoire import Method, chosen_method
from varro.readers import Reading, TextSource, load
from varro.report import Report, sign
from varro.support.extras import require
from varro.support.options import check_range, chosen_seed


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

    from varro.neural.encoding.syllabus import read_syllabus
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
            syllabus = read_syllabus(texts, network.metres, **reading)
            signature = sign(
                "explain", syllabus.verse.passages, settings | {"top": top}, [file], seed
            )
            return pattern_report(network, syllabus, poet, method, top, signature)
        passage = load(texts[0], **reading)
        signature = sign("explain", [passage], settings, [file], seed)
        verse = read_verse([passage], network.metres)
        return map_report(network, verse, poet, method, compare, signature)

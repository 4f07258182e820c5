"""``varro explain``."""

import os
from typing import Unpack

from varro.errors import VarroError
from varro.extras import require
from varro.neural.networks.designs import METHODS, NAMES, Kind, Method, check_seed
from varro.readers import Reading, TextSource, load
from varro.report import Report, sign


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
    if not patterns and len(texts) != 1:
        raise VarroError(
            "Give one text to explain, or several poets' with --patterns --author NAME."
        )
    if top < 1:
        raise VarroError(f"--top must be 1 or more, not {top}.")
    check_seed(seed)
    require("neural", "captum")
    import torch

    from varro.neural.encoding.syllabus import read_syllabus
    from varro.neural.encoding.verse import read_verse
    from varro.neural.explaining import report as map_report
    from varro.neural.explaining.patterns import report as marks_report
    from varro.neural.networks.model import open_model

    network, file = open_model(model)
    method = _choose(method, network.design.kind)
    poet = None if author is None else network.find(author)
    settings = {"method": method, "author": author, "compare": compare, "patterns": patterns}
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        if patterns and poet is not None:
            syllabus = read_syllabus(texts, network.metres, **reading)
            signature = sign(
                "explain", syllabus.verse.passages, settings | {"top": top}, [file], seed
            )
            return marks_report.write(network, syllabus, poet, method, top, signature)
        passage = load(texts[0], **reading)
        signature = sign("explain", [passage], settings, [file], seed)
        verse = read_verse([passage], network.metres)
        return map_report.write(network, verse, poet, method, compare, signature)


def _choose(method: Method | None, kind: Kind) -> Method:
    if method is not None and method not in METHODS[kind]:
        raise VarroError(
            f"The {NAMES[kind]} cannot be explained by '{method}'. "
            f"Choose from: {', '.join(METHODS[kind])}."
        )
    return method or METHODS[kind][0]

"""``varro attribute --model``, for a network."""

import os

from varro.errors import VarroError
from varro.extras import require
from varro.report import Report, sign
from varro.text import Passage


def attribute_with_network(
    passage: Passage, model_path: str | os.PathLike[str], window: int | None = None
) -> Report:
    """Which of a network's poets a passage is like, and with ``window``, each part of it."""
    if window is not None and window < 1:
        raise VarroError(f"The window must be 1 line or more, not {window}.")
    require("neural")
    from varro.neural.attributing import report as attribution_report
    from varro.neural.encoding.verse import read_verse
    from varro.neural.networks.model import open_model

    model, file = open_model(model_path)
    signature = sign("attribute", [passage], {"window": window}, [file])
    return attribution_report.write(model, read_verse([passage], model.metres), window, signature)

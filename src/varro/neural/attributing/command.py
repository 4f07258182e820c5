"""``varro attribute --model``, for a network."""

from varro.models import ModelFile
from varro.report import Report, sign
from varro.support.extras import require
from varro.support.options import check_range
from varro.text import Passage


def attribute_with_network(passage: Passage, file: ModelFile, window: int | None = None) -> Report:
    """Which of a network's poets a passage is like, and with ``window``, each part of it."""
    check_range("window", window, 1, 1_000_000)
    require("neural")
    from varro.neural.attributing.report import attribution_report
    from varro.neural.encoding.verse import read_verse
    from varro.neural.networks.model import model_in

    model = model_in(file)
    signature = sign("attribute", [passage], {"window": window}, [file])
    return attribution_report(model, read_verse([passage], model.metres), window, signature)

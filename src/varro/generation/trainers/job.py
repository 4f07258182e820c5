"""What every trainer does first and last."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from varro.errors import VarroError
from varro.extras import require
from varro.generation.corpus import Split, read_corpus, statistics
from varro.generation.literature.canon import canon_arrays
from varro.generation.options import DEFAULT_BASES, MOST_SEED, FilePath, check_range
from varro.generation.transformer.shape import HEAD
from varro.models import Manifest, save_model
from varro.readers import Reading, TextSource
from varro.report import Report, Table, sign
from varro.report.files import check_writable

_MOST_STEPS = 10_000_000


def prepare(
    extra: str,
    texts: Sequence[TextSource],
    output: FilePath,
    author: str | None,
    steps: int | None,
    seed: int,
    reading: Reading,
) -> Split:
    require(extra)
    check_range("steps", steps, 1, _MOST_STEPS)
    check_range("seed", seed, 0, MOST_SEED)
    check_writable(output)
    return read_corpus(texts, author, **reading)


def check_shape(width: int, layers: int) -> None:
    check_range("width", width, HEAD, 2048)
    check_range("layers", layers, 1, 48)
    if width % HEAD:
        raise VarroError(f"--width must be a multiple of {HEAD}.")


def save_trained(
    command: str,
    kind: str,
    output: FilePath,
    split: Split,
    settings: Mapping[str, Any],
    arrays: Mapping[str, Any],
    history: Mapping[str, list[float]],
    seed: int,
    licence: str = "",
) -> Report:
    best = int(np.argmin(history["validation_loss"]))
    step, loss = history["step"][best], history["validation_loss"][best]
    unit = "nats a token" if kind in DEFAULT_BASES else "bits a character"
    sources = [passage.name for passage in split.passages]
    accuracy = {"validation_loss": loss, "unit": unit, "step": step}
    manifest = Manifest(kind, {**settings, "authors": split.authors}, sources, licence, accuracy)
    save_model(output, manifest, {**arrays, **canon_arrays(split.passages)})
    caption = f"The validation loss is in {unit}, on the last tenth of each text."
    signed = {"base": settings.get("base"), "steps": history["step"][-1]}
    return Report(
        "A trained generator",
        f"Wrote {output}, as it was at step {step:,}, when its validation loss was lowest: "
        f'{loss:.3f} {unit}. Try: varro generate --model "{output}" '
        f'--author "{next(iter(split.authors))}"',
        {"model": str(output), "authors": list(split.authors), **accuracy},
        [Table("history", history, "Training", caption), statistics(split.training)],
        sign(f"train {command}", split.passages, signed, seed=seed),
        [] if step else ["Training made the model no better, so it is unchanged. Give more text."],
    )

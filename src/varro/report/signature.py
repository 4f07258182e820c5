"""What the reader of a footnote needs in order to repeat a result."""

from collections.abc import Iterable, Mapping
from typing import Any

import varro
from varro.models import ModelFile
from varro.text import Passage


def sign(
    command: str,
    inputs: Iterable[Passage],
    settings: Mapping[str, Any] | None = None,
    models: Iterable[ModelFile] = (),
    seed: int | None = None,
) -> dict[str, Any]:
    return {
        "version": varro.__version__,
        "command": command,
        "inputs": [
            {
                **source._asdict(),
                "passage": passage.citation,
                "language": passage.language,
                "form": passage.form,
            }
            for passage in inputs
            for source in passage.work.sources
        ],
        "settings": dict(settings or {}),
        "models": [model.identity for model in models],
        "seed": seed,
    }

"""What the reader of a footnote needs in order to repeat a result."""

from collections.abc import Iterable, Mapping
from typing import Any

import varro
from varro.models import ModelFile
from varro.report.cells import plain, spell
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


def describe(signature: Mapping[str, Any]) -> dict[str, list[str]]:
    """A signature in words, under headings, without its empty parts."""
    signed = plain(signature)
    made_by = f"Varro {signed.get('version', '')}, {signed.get('command', '')}"
    parts = {
        "Made by": [made_by.strip(", ")],
        "Texts": [_identify(text) for text in signed.get("inputs", ())],
        "Models": [_identify(model) for model in signed.get("models", ())],
        "Settings": [spell(signed.get("settings"))],
        "Seed": [spell(signed.get("seed"))],
    }
    return {heading: entries for heading, entries in parts.items() if any(entries)}


def _identify(file: Mapping[str, Any]) -> str:
    details = [spell(value) for key, value in file.items() if value and key != "sha256"]
    return f"{', '.join(details)} (SHA-256 {file.get('sha256', '')[:12]})"

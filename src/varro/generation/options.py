"""Defaults and limits that the commands share."""

import os

from varro.errors import VarroError

FilePath = str | os.PathLike[str]
MOST_SEED = 2**31 - 1
DEFAULT_BASES = {"masked": "bowphs/LaBerta", "lora": "HuggingFaceTB/SmolLM2-135M"}


def check_range(name: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise VarroError(f"--{name} must be from {least:,} to {most:,}, not {value:,}.")

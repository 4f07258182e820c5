"""Other models than Varro's transformer. Each proposes continuations, which are then filtered."""

import os
from pathlib import Path

DEFAULT_BASES = {"masked": "bowphs/LaBerta", "lora": "HuggingFaceTB/SmolLM2-135M"}


def lasting_name(base: str | os.PathLike[str]) -> str:
    """What will find a model of Hugging Face's again from any folder."""
    folder = Path(base).expanduser()
    return str(folder.resolve()) if folder.is_dir() else str(base)

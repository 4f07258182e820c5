"""Where training, benchmarks and the papers find the corpora that docs/data.md describes."""

import os
from pathlib import Path


def collection(name: str) -> Path:
    folder = Path(os.environ.get("VARRO_DATA", "data")) / name
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Set VARRO_DATA to the folder in docs/data.md.")
    return folder

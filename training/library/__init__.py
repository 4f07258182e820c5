"""How the library's catalogue is made: ``python -m training.library``."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def facts(name: str) -> dict[str, Any]:
    """One of this folder's tables, of what the files themselves do not say."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))

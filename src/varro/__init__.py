"""Varro: a workbench for the style of Latin and Greek texts.

Every command is a function here, and returns a ``Report``.
"""

from typing import Any

from varro.commands import COMMANDS, train
from varro.errors import VarroError

__version__ = "0.1.0"
__all__ = ["VarroError", "train"]
__all__ += COMMANDS


def __getattr__(name: str) -> Any:
    if name in COMMANDS:
        return COMMANDS[name].load()
    raise AttributeError(f"module 'varro' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__

"""Varro: a workbench for the style of Latin and Greek texts.

Every command is a function here, and returns a ``Report``.
"""

import sys
from types import ModuleType
from typing import Any

from varro.commands import COMMANDS, train
from varro.errors import VarroError

__version__ = "0.2.0"
__all__ = ["VarroError", "train"]
__all__ += COMMANDS


class _Package(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name in COMMANDS:
            return COMMANDS[name].load()
        raise AttributeError(f"module 'varro' has no attribute '{name}'")

    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the package ``features`` must not hide the function ``features``."""
        if not (name in COMMANDS and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return __all__


sys.modules[__name__].__class__ = _Package

"""The command line: parse, call, render."""

from varro.cli.app import main

__all__ = ["main"]

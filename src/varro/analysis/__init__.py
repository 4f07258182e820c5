"""Everything that applies to a text, as one report."""

from varro.analysis.command import analyse

__all__ = ["analyse"]

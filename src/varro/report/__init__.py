"""What every analysis returns, and the ways to show it."""

from varro.report.blocks import (
    AnnotatedLine,
    AnnotatedPassage,
    Block,
    Chart,
    Mark,
    Paragraph,
    Table,
)
from varro.report.report import Report
from varro.report.signature import sign

__all__ = [
    "AnnotatedLine",
    "AnnotatedPassage",
    "Block",
    "Chart",
    "Mark",
    "Paragraph",
    "Report",
    "Table",
    "sign",
]

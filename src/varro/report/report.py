"""The result of an analysis."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from varro.report.blocks import Block, Table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Report:
    title: str
    headline: str  # the answer, in a plain sentence or two
    summary: Mapping[str, Any]
    blocks: Sequence[Block]
    signature: Mapping[str, Any]
    warnings: Sequence[str] = ()
    exports: Mapping[str, Callable[[], str]] = field(default_factory=dict)  # its own formats

    @cached_property
    def tables(self) -> "dict[str, pd.DataFrame]":
        import pandas as pd

        tables = (block for block in self.blocks if isinstance(block, Table))
        return {table.name: pd.DataFrame(dict(table.columns)) for table in tables}

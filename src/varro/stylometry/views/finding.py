"""What a view gives to the report."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from varro.report import Block
from varro.stylometry.trees import Tree


class Finding(NamedTuple):
    headline: str
    summary: Mapping[str, Any]
    blocks: Sequence[Block]
    tree: Tree | None = None

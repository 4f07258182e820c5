"""Makes one work of a folder's files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from varro.text import Work


def join_works(title: str, parts: Mapping[str, Work], warnings: Sequence[str]) -> Work:
    works = list(parts.values())
    lengths = np.concatenate([np.diff(work.line_starts) for work in works])
    return replace(
        works[0],
        title=title,
        refs=[
            f"{name.replace('.', '_')}.{ref}" for name, work in parts.items() for ref in work.refs
        ],
        lines=[line for work in works for line in work.lines],
        word_ids=np.concatenate([work.word_ids for work in works]),
        line_starts=np.append(0, lengths.cumsum()),
    )

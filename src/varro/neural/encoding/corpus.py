"""The verse that a network is to learn, by author and work."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np

from varro.errors import VarroError
from varro.neural.encoding.blocks import AuthorLines, Split, fewest_lines, split
from varro.neural.encoding.verse import Verse, read_verse
from varro.readers import Reading, TextSource, load_authors
from varro.support.arrays import Ints


class Title(NamedTuple):
    name: str
    block: AuthorLines


@dataclass(frozen=True)
class TrainingVerse:
    verse: Verse
    authors: list[str]
    works: list[Title]

    @property
    def author_of_line(self) -> Ints:
        blocks = [work.block for work in self.works]
        return np.repeat([b.author for b in blocks], [len(b.lines) for b in blocks])

    def split(self, window: int) -> Split:
        """Works too short to spare a window are joined to their neighbours first."""
        joined: list[AuthorLines] = []
        for _, block in self.works:
            before = joined[-1] if joined and joined[-1].author == block.author else None
            if before and min(len(before.lines), len(block.lines)) < fewest_lines(window):
                joined[-1] = AuthorLines(block.author, range(before.lines.start, block.lines.stop))
            else:
                joined.append(block)
        return split(joined)


def read_training_verse(
    texts: Sequence[TextSource], only: Sequence[str] | None = None, **reading: Unpack[Reading]
) -> TrainingVerse:
    """``only`` names the metres to keep."""
    by_author = dict(sorted(load_authors(texts, **reading).items()))
    if len(by_author) < 2:
        raise VarroError(
            f"This needs verse by two poets or more, and found {', '.join(by_author) or 'none'}. "
            "Give each poet a subfolder, or name the files Author_Title."
        )
    works = [(a, *work) for a, works in enumerate(by_author.values()) for work in works.items()]
    verse = read_verse([passage for *_, passages in works for passage in passages], only)
    ends = np.searchsorted(verse.origins, np.cumsum([len(passages) for *_, passages in works]))
    titles = [
        Title(title, AuthorLines(author, range(start, stop)))
        for (author, title, _), start, stop in zip(works, [0, *ends[:-1]], ends, strict=True)
    ]
    return TrainingVerse(verse, list(by_author), titles)

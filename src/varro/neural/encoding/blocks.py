"""Which lines train a network, which stop it, and which test it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from varro.support.arrays import Ints

STEP = 4  # lines from one window to the next


class AuthorLines(NamedTuple):
    author: int
    lines: range


class Split(NamedTuple):
    training: list[AuthorLines]
    validation: list[AuthorLines]
    test: list[AuthorLines]


class Windows(NamedTuple):
    starts: Ints
    authors: Ints
    length: int


def split(works: Iterable[AuthorLines]) -> Split:
    """Hold out two tenths of each work. The test block, from the middle on, is Nagy's."""
    blocks = Split([], [], [])
    for author, lines in works:
        tenth, fifth, half = len(lines) // 10, len(lines) // 5, len(lines) // 2
        blocks.validation.append(AuthorLines(author, lines[fifth : fifth + tenth]))
        blocks.test.append(AuthorLines(author, lines[half : half + tenth]))
        rest = lines[:fifth], lines[fifth + tenth : half], lines[half + tenth :]
        blocks.training.extend(AuthorLines(author, part) for part in rest)
    return blocks


def fewest_lines(window: int) -> int:
    """The shortest work whose held-out blocks have room for two windows."""
    return 20 * window


def window_starts(lines: range, length: int) -> range:
    """As in the paper, no window reaches its block's last line."""
    return range(lines.start, lines.stop - length, STEP)


def windows(blocks: Sequence[AuthorLines], length: int) -> Windows:
    found = [(start, b.author) for b in blocks for start in window_starts(b.lines, length)]
    starts, authors = np.array(found, np.int64).reshape(-1, 2).T
    return Windows(starts, authors, length)


def lines_of(blocks: Sequence[AuthorLines]) -> Ints:
    return np.concatenate([np.arange(block.lines.start, block.lines.stop) for block in blocks])


def cover(lines: int, window: int) -> Ints:
    """(windows, rows): consecutive windows, the last moved back so as to end with the text."""
    length = min(lines, window)
    return np.minimum(np.arange(0, lines, length), lines - length)[:, None] + np.arange(length)

"""Numbers and lists as a sentence has them."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    """1 line; 1,200 lines."""
    return f"{number:,} {noun}" if number == 1 or noun.endswith("s") else f"{number:,} {noun}s"


def listed(items: Iterable[str]) -> str:
    """a, b and c."""
    words = list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def some(items: Sequence[str], shown: int = 5) -> str:
    """a, b and 12 more."""
    rest = f" and {len(items) - shown:,} more" if len(items) > shown else ""
    return ", ".join(items[:shown]) + rest

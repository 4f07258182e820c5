"""Gives every line of a poem a number, counting from those that the edition prints."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

_COUNTABLE = re.compile(r"((?:\d{1,9}\.)*)(\d{1,9})[a-z]*")


def number_lines(printed: Sequence[str], has_words: Sequence[bool]) -> list[str]:
    """A line beyond what the printed numbers allow, or a row of stars, gets a letter."""
    if all(printed) and not any("." in number for number in printed):
        return list(printed)
    if not any(printed) and all(has_words):
        return list(map(str, range(1, len(printed) + 1)))
    found = [_COUNTABLE.fullmatch(number) if number else None for number in printed]
    taken, refs = set(printed), []
    letters: Counter[tuple[str, int]] = Counter()
    before_first = ((own[1], max(int(own[2]) - i - 1, 0)) for i, own in enumerate(found) if own)
    prefix, count = next(before_first, ("", 0))
    book = ""  # PHI prints it only once: 2.1, 5, 10
    for i, (ref, own) in enumerate(zip(printed, found, strict=True)):
        if own:
            book = own[1] if own[1] and own[2] == "1" else book
            prefix, count = own[1] or book, int(own[2])
            ref = ref if own[1] else prefix + ref
        elif not ref:
            ref = f"{prefix}{count + 1}"
            if ref not in taken and (has_words[i] or count + 1 < _next_number(found, has_words, i)):
                count += 1
            else:
                while (ref := f"{prefix}{count}{_letter(letters[prefix, count])}") in taken:
                    letters[prefix, count] += 1
            taken.add(ref)
        refs.append(ref)
    return refs


def _letter(index: int) -> str:
    return ascii_lowercase[index] if index < len(ascii_lowercase) else f"z{index}"


def _next_number(found: Sequence[re.Match[str] | None], has_words: Sequence[bool], i: int) -> int:
    """The number of the next verse, counted back from a printed one a little below."""
    for below in range(i + 1, min(i + 50, len(found))):
        if own := found[below]:
            return int(own[2]) - sum(has_words[i + 1 : below])
    return 0

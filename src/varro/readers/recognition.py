"""Recognises a text's language, and whether it is verse."""

import re
from collections.abc import Sequence
from typing import Literal

from varro.text import Form


def recognise_language(lines: Sequence[str]) -> Literal["latin", "greek"]:
    sample = " ".join(line[:200] for line in lines[:: len(lines) // 50 + 1]).lower()
    return (
        "greek" if len(re.findall("[α-ω]", sample)) > len(re.findall("[a-z]", sample)) else "latin"
    )


def recognise_form(lines: Sequence[str]) -> Form:
    return "verse" if sorted(map(len, lines))[len(lines) * 3 // 4] < 70 else "prose"

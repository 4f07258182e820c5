"""Notices letters that were lost when a text was saved or copied: no reader can restore them."""

import re

from varro.errors import VarroError
from varro.readers.parsed import ParsedText

# A question mark within a Latin word; a mark that stands for an unknown letter; a letter of a
# private font; a PDF's number for one; and the Mac's old codes for ë, ï, ö, æ and œ.
_LOST = re.compile(
    r"[?\ufffd\ue000-\uf8ff(‘•š¾Ï](?:(?<=[A-Za-z][?‘•š¾Ï])(?=[a-z])|(?<=[\ufffd\ue000-\uf8ff])|cid:\d)"
)
_LETTERS_PER_LOSS = 300  # fewer, and about one word in fifty is broken
_SAMPLE = 50_000  # characters


def check_letters(parsed: ParsedText) -> None:
    """Refuses a text with many broken words, and warns of a few."""
    size, broken = 0, []
    for ref, line in zip(parsed.refs, parsed.lines, strict=True):
        broken += [(ref, line, found.start()) for found in _LOST.finditer(line, 0, _SAMPLE)]
        if (size := size + len(line)) > _SAMPLE:
            break
    if not broken:
        return
    ref, line, at = broken[0]
    word = line[max(at - 20, 0) : at].rpartition(" ")[2] + line[at : at + 20].partition(" ")[0]
    if len(broken) > max(min(size, _SAMPLE) / _LETTERS_PER_LOSS, 2):
        raise VarroError(
            f"Letters were lost when it was saved or copied, as in '{word}' at {ref}. This befalls "
            "macrons and Greek in a Western encoding or a special font. Save the original as "
            "UTF-8, or take the text from another source."
        )
    if any(line[at] != "?" for _, line, at in broken):  # or a space is missing after a question
        parsed.warnings.append(f"A letter seems to have been lost in '{word}' at {ref}.")

"""Whether every word of a file is in the text or among what was set aside.

Words are rejoined across hyphens and tags, so it is their letters that are counted.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
from lxml import etree

from varro.readers.characters import tidy, unescape
from varro.readers.files import decode
from varro.readers.markup import parse_xml
from varro.text import GREEK_LETTER, Work

_TESS_TAG = re.compile(r"^(?:[ \t]*<[^>\n]*[\d.][^>\n]*|[^<>\d\n]{1,40}\d[\w.]*)>", re.MULTILINE)
_SCRAP_OF_HTML = re.compile(r"</?(?:[abip]|br|em|font|span|sup)\b[^<>\n]*>")


def letters(text: str) -> Counter[str]:
    counts = np.bincount(np.frombuffer(text.encode("utf-32-le", "replace"), np.int32))
    return Counter({chr(c): int(counts[c]) for c in np.flatnonzero(counts) if chr(c).isalpha()})


def without_markup(text: str, input_format: str) -> str:
    """All that a file says, got at in the plainest way."""
    match input_format:
        case "tei" | "pedecerto":
            return "".join(parse_xml(tidy(text)).itertext())
        case "html":
            root = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8"))
            return tidy("".join(root.xpath("//text()[not(ancestor::script or ancestor::style)]")))
        case "tess":
            return _TESS_TAG.sub("", unescape(tidy(text)))
        case "conllu":
            return "".join(_printed_words(tidy(text)))
    return _SCRAP_OF_HTML.sub("", unescape(tidy(text)))


def _printed_words(conllu: str) -> list[str]:
    words, covered = [], 0
    for first, last, form in re.findall(r"^(\d+)(?:-(\d+))?\t([^\t]*)", conllu, re.MULTILINE):
        if not covered:
            words.append(form)
        covered = int(last) - int(first) + 1 if last else max(covered - 1, 0)
    return words


def letters_lost(text: str, work: Work) -> int:
    """Latin letters that were Beta Code are found again as Greek ones."""
    before = letters(without_markup(text, work.input_format))
    after = letters(" ".join([*work.lines, *(item.text for item in work.set_aside)]))
    as_greek = sum(n for letter, n in (after - before).items() if GREEK_LETTER.match(letter))
    return max((before - after).total() - as_greek, 0)


def letters_lost_from(file: Path, work: Work) -> int:
    return letters_lost(decode(file.read_bytes()), work)

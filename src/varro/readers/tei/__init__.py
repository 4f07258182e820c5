"""TEI, both P4 and P5, with EpiDoc."""

import re
from collections.abc import Iterator

from lxml import etree

from varro.errors import VarroError
from varro.readers.markup import Element, parse_xml, text_of
from varro.readers.parsed import ParsedText
from varro.readers.tei.matter import editors_parts, in_modern_languages
from varro.readers.tei.walk import Walk
from varro.text import Form

_FRAGMENT = re.compile(r"\s*<(?:l|lg|p|sp)[ >]")  # some lines copied out of a file
_LONGEST_MEAN_VERSE = 45  # characters, but for spaces


def read(text: str, form: Form | None = None) -> ParsedText:
    root = parse_xml(f"<body>{text}</body>" if _FRAGMENT.match(text) else text)
    # Where the markup would leave nothing, as in a file that is all preface, that is the text.
    for matter in _ever_less_matter(root):
        parsed = ParsedText(
            form=form or ("verse" if _is_verse(root, matter) else "prose"),
            title=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}title")),
            author=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}author")) or None,
        )
        Walk(parsed, root, matter).run()
        if parsed.lines:
            return parsed
    raise VarroError(
        "This XML holds no text in TEI's <l> or <p> elements: at most headings or notes."
    )


def _ever_less_matter(root: Element) -> Iterator[dict[Element, str]]:
    headers = dict.fromkeys(root.iter("{*}teiHeader", "{*}facsimile", "{*}standOff"), "header")
    modern = in_modern_languages(root)
    yield modern | editors_parts(root) | headers
    yield modern | headers
    yield headers


def _is_verse(root: Element, matter: dict[Element, str]) -> bool:
    """Whether most of the text is in ``<l>``, or in short lines that ``<lb>`` numbers."""
    parts = [part for part in matter if not any(map(matter.__contains__, part.iterancestors()))]
    length, in_lines, breaks = (
        whole - sum(others) for whole, *others in zip(*map(_sizes, [root, *parts]), strict=True)
    )
    return 2 * in_lines > length or _LONGEST_MEAN_VERSE * breaks > length


def _sizes(part: Element) -> tuple[float, float, float]:
    """Its characters outside notes, those within ``<l>``, and its numbered ``<lb>``."""
    return (
        _length([part]) - _length(list(part.iter("{*}note", "{*}head"))),
        _length(list(part.iter("{*}l"))),
        sum("n" in line.attrib for line in part.iter("{*}lb")),
    )


def _length(elements: list[Element]) -> float:
    """About how many characters they hold, but for spaces."""
    sample = elements[:: len(elements) // 200 + 1]
    text = "".join(etree.tostring(e, method="text", encoding=str, with_tail=False) for e in sample)
    return (len(text) - sum(map(text.count, " \n\t"))) * len(elements) / max(len(sample), 1)

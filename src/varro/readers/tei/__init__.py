"""TEI, both P4 and P5, with EpiDoc."""

import re
from collections.abc import Iterator

from varro.errors import VarroError
from varro.readers.markup import Element, name_of, parse_xml, text_of
from varro.readers.parsed import ParsedText
from varro.readers.tei.matter import editors_parts, in_modern_languages
from varro.readers.tei.walk import Walk
from varro.text import Form

_FRAGMENT = re.compile(r"\s*<(?:l|lg|p|sp)[ >]")  # some lines copied out of a file
_LONGEST_MEAN_VERSE = 52  # characters


def read(text: str, form: Form | None = None) -> ParsedText:
    root = parse_xml(f"<body>{text}</body>" if _FRAGMENT.match(text) else text)
    body = root if name_of(root) == "teiCorpus" else next(root.iter("{*}text"), root)
    # Where the markup would leave nothing, as in a file that is all preface, that is the text.
    for matter in _ever_less_matter(body):
        parsed = ParsedText(
            form=form or ("verse" if _is_verse(body, matter) else "prose"),
            title=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}title")),
            author=text_of(root.find("{*}teiHeader//{*}titleStmt/{*}author")) or None,
        )
        Walk(parsed, root, body, matter).run()
        if parsed.lines:
            return parsed
    raise VarroError("This XML holds no text in TEI's <l> or <p> elements.")


def _ever_less_matter(body: Element) -> Iterator[dict[Element, str]]:
    yield in_modern_languages(body) | editors_parts(body)
    yield in_modern_languages(body)
    yield {}


def _is_verse(body: Element, matter: dict[Element, str]) -> bool:
    """Whether most of the text is in ``<l>``, or in short lines that ``<lb>`` numbers."""
    parts = [part for part in matter if not any(map(matter.__contains__, part.iterancestors()))]
    length, in_lines, breaks = (
        whole - sum(others) for whole, *others in zip(*map(_sizes, [body, *parts]), strict=True)
    )
    return 2 * in_lines > length or _LONGEST_MEAN_VERSE * breaks > length


def _sizes(part: Element) -> tuple[int, int, int]:
    """Its characters outside notes, those within ``<l>``, and its numbered ``<lb>``."""
    return (
        _length(part) - sum(map(_length, part.iter("{*}note", "{*}head"))),
        sum(map(_length, part.iter("{*}l"))),
        sum("n" in line.attrib for line in part.iter("{*}lb")),
    )


def _length(element: Element) -> int:
    return len(text_of(element) if len(element) else (element.text or "").strip())

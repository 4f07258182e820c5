"""The parts of a TEI text that its own markup says are not the work."""

from typing import Any, cast

from lxml import etree

from varro.readers.languages import is_modern_code
from varro.readers.markup import Element, name_of, text_of
from varro.readers.tei.citation import divisions_of

_EDITORS = "editor's matter"
_KINDS = {
    **dict.fromkeys(["commentary", "apparatus", "bibliography", "sigla", "notes"], _EDITORS),
    **dict.fromkeys(["toc", "contents", "index", "errata", "errata list"], _EDITORS),
    "translation": "translation",
}
# One path that asks for either attribute takes over twice as long.
_LANGUAGE_CODES = [etree.XPath(f"descendant::*/@{name}") for name in ("xml:lang", "lang")]
_OPENING = 200  # words, by which a second edition is known


def editors_parts(body: Element) -> dict[Element, str]:
    """Each with its kind."""
    editions = [own for own in divisions_of(body) if own.get("type") == "edition"]
    matter = _beside(editions)
    matter |= {part: f"{name_of(part)} matter" for part in body.iter("{*}front", "{*}back")}
    for division in divisions_of(body):
        if kind := _KINDS.get(division.get("type", "")) or _KINDS.get(division.get("n", "")):
            matter[division] = kind
    return matter


def in_modern_languages(body: Element) -> dict[Element, str]:
    codes = (code for path in _LANGUAGE_CODES for code in cast(list[Any], path(body)))
    return {
        element: "modern language"
        for element in (code.getparent() for code in codes)
        if is_modern_code(language_of(element)) and not _wraps_text(element)
    }


def language_of(element: Element) -> str:
    return element.get("{http://www.w3.org/XML/1998/namespace}lang") or element.get("lang", "")


def _wraps_text(element: Element) -> bool:
    """As an English ``<body>`` may a Greek edition."""
    codes = map(language_of, divisions_of(element))
    return name_of(element) in ("text", "body") or any(c and not is_modern_code(c) for c in codes)


def _beside(editions: list[Element]) -> dict[Element, str]:
    """Where a division is marked as the edition, those beside it are not, unless they go on."""
    if not editions:
        return {}
    main = next((own for own in editions if own.get("subtype") == "primary"), editions[0])
    matter = {}
    for other in (*main.itersiblings("{*}div", preceding=True), *main.itersiblings("{*}div")):
        if other not in editions:
            if other.get("type") not in (None, "textpart"):
                matter[other] = _EDITORS
        elif other.get("subtype") != main.get("subtype") or _repeats(other, main):
            matter[other] = "second edition"
    return matter


def _repeats(other: Element, main: Element) -> bool:
    theirs, its = (set(text_of(own).split(" ", _OPENING)[:_OPENING]) for own in (other, main))
    return 2 * len(theirs & its) > len(theirs) or language_of(other) != language_of(main)

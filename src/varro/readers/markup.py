"""Parses XML without ever opening anything that it refers to."""

import re
from html.entities import html5

from lxml import etree

from varro.errors import VarroError

Element = etree._Element

MAX_TAGS = 5_000_000
MAX_DEPTH, MAX_RUN = 256, 10_000_000  # libxml2's own limits: elements, and bytes between two tags
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*\?>")
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL)
_PARAMETER_ENTITY = re.compile(r"%[\w.-]+;")
_NAMED_CHARACTER = re.compile(r"&(\w+;)")


def parse_xml(text: str) -> Element:
    """The root element. Names such as ``&dagger;``, which old files leave to a DTD, are known."""
    check_tags(text)
    text = _DECLARATION.sub(r"\1", text)  # the text is already decoded
    if doctype := _DOCTYPE.match(text, max(text.find("<!DOCTYPE"), 0)):
        text = text.replace(doctype[0], _PARAMETER_ENTITY.sub("", doctype[0]), 1)
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(_NAMED_CHARACTER.sub(_by_number, text).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise VarroError(_explain(error)) from None


def check_tags(text: str) -> None:
    if text.count("<") > MAX_TAGS:
        raise VarroError(f"It has over the limit of {MAX_TAGS:,} XML tags. Split it into works.")


def _by_number(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]


def _explain(error: etree.XMLSyntaxError) -> str:
    cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
    if "depth" in cause and "entity" not in cause:
        return f"The XML is nested more than {MAX_DEPTH} elements deep at line {error.lineno}."
    if re.search("amplification|entity reference loop|entity nesting", cause):
        return "The XML's entities expand to many times the file's size, so it is not read."
    if re.search("too (long|big)|huge|limit exceeded", cause, re.IGNORECASE):
        return (
            f"At line {error.lineno}, one tag or text is over the limit of {MAX_RUN // 10**6} MB."
        )
    if entity := re.match("Entity '(.*)' not defined", cause):
        return (
            f"Line {error.lineno} uses the entity &{entity[1]};, which is undefined or external. "
            "Varro loads no external entities: put the text itself in its place."
        )
    return f"The XML is malformed at line {error.lineno}: {cause}. Mend that line."


def name_of(element: Element) -> str:
    """The tag, without its namespace."""
    return element.tag.rpartition("}")[2]


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    if not len(element):
        return " ".join((element.text or "").split())
    return " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())

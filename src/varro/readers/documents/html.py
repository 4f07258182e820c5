"""A web page as a browser lays it out. Nothing that it refers to is fetched."""

import re

from lxml import etree

from varro.errors import VarroError
from varro.readers.documents.page import Page
from varro.readers.markup import MAX_DEPTH, Element, check_tags, text_of

_UNSEEN = ("script", "style", "template", "svg")
_HEADINGS = {f"h{level}" for level in range(1, 7)} | {"caption", "figcaption"}
_PARAGRAPHS = {"p", "pre", "blockquote", "table", "ul", "ol", "dl", "hr", *_HEADINGS}
_ROWS = {"div", "li", "dd", "dt", "section", "article", "main", "center", "td", "th", "tr"}
_NOT_THE_TEXT = {  # by tag, role, class or id
    **dict.fromkeys(["nav", "navigation", "select", "button", "noscript", "toc"], "menu"),
    **dict.fromkeys(["mw-editsection", "noprint", "ws-noexport", "search"], "menu"),
    **dict.fromkeys(["footer", "contentinfo"], "footer"),
    **dict.fromkeys(["head", "header", "banner", "pagehead"], "header"),
    **dict.fromkeys(["aside", "footnote", "footnotes", "references", "doc-endnotes"], "note"),
}
_MAIN = etree.XPath("//main | //*[@role = 'main'] | //*[@id = 'mw-content-text']")
_VARROS_OWN = etree.XPath(
    "//main[@class = 'report']//footer[contains(., 'Varro')]"
    " | //form[@data-survey]/section[@class = 'passage']"
)
_SPACES = re.compile(r"[ \t\n]+")


def read(text: str) -> Page:
    check_tags(text)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if any("depth" in error.message or "limit" in error.message for error in parser.error_log):
        raise VarroError(f"The page is nested more than {MAX_DEPTH} elements deep, or too large.")
    reader = _Reader()
    if root is not None:
        if _VARROS_OWN(root):  # which quote their texts, and are often saved beside them
            raise VarroError("It is one of Varro's own reports or surveys, not a text.")
        etree.strip_elements(root, *_UNSEEN, with_tail=False)
        if found := _MAIN(root):
            reader.main = found[-1]  # type: ignore[assignment,index]
            reader.around_main = set(found[-1].iterancestors())  # type: ignore[union-attr,index]
        reader.visit(root, False)
        reader.end_row()
    return reader.page


class _Reader:
    def __init__(self) -> None:
        self.page, self.pieces = Page(), list[str]()
        self.main: Element | None = None
        self.around_main: set[Element] = set()

    def visit(self, element: Element, is_preformatted: bool) -> None:
        tag, classes = element.tag, element.get("class", "").split()
        if kind := self.kind_of(element, classes):
            self.page.put_aside(kind, " ".join(map(str, element.itertext())))
        elif tag == "br":
            self.end_row(even_if_empty=True)
        elif tag == "sup":
            self.pieces.append(self.page.raised(text_of(element)))
        elif tag in _PARAGRAPHS or tag in _ROWS:
            self.end_row()
            starts = self.visit_content(element, is_preformatted or tag == "pre")
            self.end_row(is_heading=tag in _HEADINGS)
            if tag == "tr":
                self.page.join_cells(starts)
            elif tag in _PARAGRAPHS and element.getparent().tag != "td":  # type: ignore[union-attr]
                self.page.add("")
        else:
            if "word" in classes:  # a style sheet spaces these
                self.pieces.append(" ")
            self.visit_content(element, is_preformatted)

    def visit_content(self, element: Element, is_preformatted: bool) -> list[int]:
        """Returns the row at which each child began."""
        starts = []
        self.write(element.text, is_preformatted)
        for child in element:
            starts.append(len(self.page.rows))
            self.visit(child, is_preformatted)
            self.write(child.tail, is_preformatted)
        return starts

    def kind_of(self, element: Element, classes: list[str]) -> str:
        if element in self.around_main or element is self.main or element.tag in ("html", "body"):
            return ""
        if element.getparent() in self.around_main:
            return "header" if element.tag == "head" else "menu"
        for name in (element.tag, element.get("role"), element.get("id"), *classes):
            if name in _NOT_THE_TEXT:
                return _NOT_THE_TEXT[name]
        style = element.get("style", "").replace(" ", "")
        return "hidden" if "hidden" in element.attrib or "display:none" in style else ""

    def write(self, text: str | None, is_preformatted: bool) -> None:
        if text and is_preformatted:
            self.pieces.append(text.replace(" ", "\xa0"))
        elif text:
            self.pieces.append(_SPACES.sub(" ", text))

    def end_row(self, is_heading: bool = False, even_if_empty: bool = False) -> None:
        row, self.pieces = re.sub("  +", " ", "".join(self.pieces)).strip(" "), []
        if row or even_if_empty:
            self.page.add(row, is_heading)

"""The paragraphs of an OpenDocument text."""

from collections.abc import Iterator

from varro.readers.documents.page import Page
from varro.readers.markup import Element, name_of

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NOT_IN_THE_TEXT = {
    **dict.fromkeys(["note", "annotation", "frame", "ruby-text", "table-of-content"], "note"),
    "tracked-changes": "deleted",
}
_RAISED_STYLES = (
    "//*[*/@*[local-name() = 'text-position' and starts-with(., 'super')]]"
    "/@*[local-name() = 'name']"
)


def read(root: Element) -> Page:
    page, raised = Page(), set(map(str, root.xpath(_RAISED_STYLES)))  # type: ignore[arg-type]

    def visit(parent: Element) -> None:
        for element in parent:
            name = name_of(element)
            if name in ("p", "h"):
                page.add("".join(pieces(element)), name == "h")
            elif name == "table-row":
                starts = []
                for cell in element:
                    starts.append(len(page.rows))
                    visit(cell)
                page.join_cells(starts)
            elif name in _NOT_IN_THE_TEXT:
                page.put_aside(_NOT_IN_THE_TEXT[name], " ".join(map(str, element.itertext())))
            else:
                visit(element)

    def pieces(parent: Element) -> Iterator[str]:
        yield (parent.text or "").replace("\n", " ")
        for element in parent:
            if (name := name_of(element)) in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name in _NOT_IN_THE_TEXT:
                page.put_aside(_NOT_IN_THE_TEXT[name], " ".join(map(str, element.itertext())))
            elif raised.isdisjoint(element.values()):
                yield from pieces(element)
            else:
                yield page.raised("".join(pieces(element)))
            yield (element.tail or "").replace("\n", " ")

    visit(root)
    return page

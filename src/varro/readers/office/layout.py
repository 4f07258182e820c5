"""How a document's headings and tables become rows of plain text."""

from collections.abc import Iterator


def heading(text: str) -> str:
    return f"# {text}" if 0 < len(text) < 100 else text


def table_row(cells: list[list[str]]) -> Iterator[str]:
    """A line stays beside its number or translation. Longer cells follow one another."""
    if all(len(cell) <= 1 for cell in cells):
        yield "\t".join("".join(cell) for cell in cells)
    else:
        yield from (row for cell in cells for row in cell)

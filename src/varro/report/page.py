"""Reports as one HTML page that needs no other file and no network."""

import json
from functools import cache, lru_cache
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from varro.report import charts
from varro.report.blocks import AnnotatedPassage, Block, Chart, Mark, Table
from varro.report.cells import show
from varro.report.passages import SetLine, clip, set_lines
from varro.report.signature import describe

if TYPE_CHECKING:
    from varro.report.report import Report

MOST_ROWS, MOST_LINES = 100_000, 30_000  # more would make a page too heavy to open
LINES_A_LEAF = 50  # the browser lays out only the leaves that are in view
_SIGNS = {**dict.fromkeys("-–—¯", "l"), **dict.fromkeys("u⏑˘◡∪", "s"), **dict.fromkeys("x×", "x")}


def render_page(report: "Report") -> str:
    interactive = any(chart.interactive for chart in report.select(Chart))
    return (
        _templates()
        .get_template("page.html")
        .render(
            report=report,
            blocks=[(type(block).__name__, block) for block in report.blocks if _in_page(block)],
            signature=describe(report.signature),
            vega=_vega_bundle() if interactive else "",
        )
    )


def _in_page(block: Block) -> bool:
    if isinstance(block, Table):
        return block.in_page and block.row_count > 0
    return not isinstance(block, AnnotatedPassage) or len(block.line_numbers) > 0


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("varro.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        embed=_embed,
        show=lambda table: show(table, MOST_ROWS),
        specify=charts.specify,
        draw=lambda chart: Markup(charts.draw_svg(chart)),
        set_passage=_Passage,
    )
    templates.globals.update(
        theme=charts.THEME, palette=charts.PALETTE, most_rows=MOST_ROWS, most_lines=MOST_LINES
    )
    return templates


@cache
def _vega_bundle() -> Markup:
    import vl_convert

    return Markup(vl_convert.javascript_bundle())  # type: ignore[call-arg]  # its stub is wrong


def _embed(value: Any) -> Markup:
    """JSON that cannot end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


class _Passage:
    """An annotated passage as HTML. Marks are attributes, so the text copies and searches clean."""

    def __init__(self, block: AnnotatedPassage) -> None:
        self.categories: dict[str, int] = {}
        self.features: set[str] = {block.passage.form}  # what the style sheet must make room for
        self._tags = lru_cache(maxsize=4096)(self._tags_of)
        lines = map(self._line, set_lines(block, MOST_LINES))
        self.leaves = list(iter(lambda: Markup("\n".join(islice(lines, LINES_A_LEAF))), ""))

    def _line(self, line: SetLine) -> str:
        text: list[str] = []
        for piece, mark in line.pieces:
            opening, closing = self._tags(*mark[2:]) if mark else ("", "")
            text += (opening, piece if piece.isalpha() else escape(piece, quote=False), closing)
        margin = escape(line.aside)
        if line.weight is not None:
            side = "for" if line.weight > 0 else "against"
            margin = f'<u class={side} style="--w:{abs(line.weight):.2f}"></u>{margin}'
        if margin:
            self.features.add("asides")
        return (
            f"<p{' class=gap' * line.follows_gap}><cite>{escape(line.ref)}</cite>"
            f"<span>{''.join(text)}</span><small>{margin}</small></p>"
        )

    def _tags_of(self, *notes: Any) -> tuple[str, str]:
        mark = Mark(0, 0, *notes)
        classes, attributes = [], {"title": mark.tip, "data-below": mark.below}
        if mark.above in _SIGNS:
            classes.append(_SIGNS[mark.above])
            self.features.add("signs")
        else:
            attributes["data-above"] = mark.above
        if weight := round(clip(mark.weight), 2):
            classes.append("for" if weight > 0 else "against")
            attributes["style"] = f"--w:{abs(weight):.2f}"
        if mark.category:
            number = self.categories.setdefault(mark.category, len(self.categories))
            classes.append(f"c c{number % len(charts.PALETTE)}")
        attributes["class"] = " ".join(classes)
        written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
        after = f'<b data-after="{escape(mark.after)}"></b>' if mark.after else ""
        return (f"<i{written}>", f"</i>{after}") if written else ("", after)

"""Reports as HTML: one page that needs no other file and no network, or the body of one."""

import json
import re
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from varro.report import charts
from varro.report.blocks import AnnotatedPassage, Block, Chart, Content, Table
from varro.report.cells import show
from varro.report.html_lines import HtmlLines
from varro.report.passages import MOST_LINES, set_lines
from varro.report.signature import describe

MOST_ROWS = 100_000  # more would make a page too heavy to open
LINES_A_SECTION = 50  # the browser lays out only the sections that are in view


def render_page(report: Content) -> str:
    vega = Markup(charts.drawing_library()) if report.select(Chart) else ""
    page = _templates().get_template("page.html")
    return page.render(report=report, body=Markup(render_body(report, prose=_with_code)), vega=vega)


def render_body(
    report: Content, most_lines: int = MOST_LINES, prose: Callable[[str], str] = str
) -> str:
    """For a page that has page.css and page.js. Each passage shows ``most_lines`` at most.

    ``prose`` sets each paragraph, caption and warning.
    """
    blocks = [(type(block).__name__, block) for block in report.blocks if _in_page(block)]
    body, signature = _templates().get_template("report.html"), describe(report.signature)
    return body.render(
        report=report, blocks=blocks, signature=signature, most_lines=most_lines, prose=prose
    )


def _with_code(text: str) -> Markup:
    """A command between backticks is set as code."""
    return Markup(re.sub(r"`(varro [^`]+)`", r"<code>\1</code>", str(escape(text))))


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
        set_passage=_set_passage,
    )
    templates.globals.update(theme=charts.THEME, most_rows=MOST_ROWS)
    return templates


def _embed(value: Any) -> Markup:
    """JSON that cannot end the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


class _SetPassage(NamedTuple):
    sections: list[Markup]
    colours: dict[str, str]
    features: set[str]


def _set_passage(block: AnnotatedPassage, most_lines: int) -> _SetPassage:
    markup = HtmlLines()
    lines = (
        markup.line(ref, markup.text(pieces), markup.margin(aside, weight), follows_gap)
        for ref, pieces, aside, weight, follows_gap in set_lines(block, most_lines)
    )
    sections = list(iter(lambda: Markup("\n".join(islice(lines, LINES_A_SECTION))), ""))
    return _SetPassage(sections, markup.colours, {block.passage.form, *markup.features})

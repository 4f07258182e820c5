"""Charts: Vega-Lite in the house theme, drawn by the browser or, as a file, by vl-convert."""

from contextlib import suppress
from functools import cache
from typing import Any

from varro.errors import VarroError
from varro.report.blocks import Chart
from varro.report.cells import plain, records
from varro.support.atomic import write_atomically
from varro.support.home import home

# Okabe and Ito's colours, which colour-blind readers can tell apart, then four of Tol's.
PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"),
    *("#332288", "#882255", "#999933", "#44aa99"),
)
FOR, AGAINST = PALETTE[1], PALETTE[0]
_INK, _RULE = "#26221c", "#b9b2a5"
_GUIDE = {
    "labelFontSize": 13,
    "titleFontSize": 14,
    "titleFontWeight": "normal",
    "labelColor": _INK,
    "titleColor": _INK,
    "labelLimit": 320,
}
THEME = {
    "font": "'Times New Roman', 'Liberation Serif', 'Noto Serif', 'DejaVu Serif', serif",
    "background": "white",
    "view": {"stroke": None, "continuousWidth": 620, "continuousHeight": 280},
    "mark": {"color": PALETTE[0]},
    "text": {"color": _INK, "fontSize": 13},
    "rule": {"color": _INK},
    "title": {"fontSize": 15, "fontWeight": "normal", "anchor": "start", "color": _INK},
    "axis": {**_GUIDE, "domainColor": _RULE, "tickColor": _RULE, "gridColor": "#eeebe4"},
    "legend": _GUIDE,
    "header": _GUIDE,
    "range": {
        "category": PALETTE,
        "heatmap": {"scheme": "blues"},
        "diverging": [AGAINST, "#f7f7f7", FOR],
    },
}


def specify(chart: Chart) -> dict[str, Any]:
    """The whole Vega-Lite specification, data included."""
    return {"data": {"values": records(chart.data)}, **plain(chart.spec)}


@cache
def drawing_library() -> str:
    """Vega as one script. To bundle it takes over a second, so it is kept between runs."""
    import vl_convert

    kept = home() / "cache" / f"vega-{vl_convert.__version__}.js"  # type: ignore[attr-defined]
    with suppress(OSError):
        return kept.read_text("utf-8")
    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub is wrong
    with suppress(OSError, VarroError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, script.encode())
    return script


def draw_svg(chart: Chart) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(specify(chart), config=plain(THEME), allowed_base_urls=[])


def draw(chart: Chart, format: str) -> bytes:
    """The chart as an SVG, PDF or PNG file."""
    import vl_convert

    svg = draw_svg(chart)
    if format == "png":
        return vl_convert.svg_to_png(svg, ppi=300)
    return vl_convert.svg_to_pdf(svg) if format == "pdf" else svg.encode()

"""Charts: Vega-Lite in the house theme, drawn by vl-convert."""

from typing import Any

from varro.report.blocks import Chart
from varro.report.cells import plain, records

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

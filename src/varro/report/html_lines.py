"""Marked lines as HTML. Marks are attributes, so that the text copies and searches clean."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from operator import attrgetter
from typing import Any

from varro.report.blocks import Mark
from varro.report.charts import PALETTE
from varro.report.passages import Pieces, clip, cut

_SIGNS = {**dict.fromkeys("-–—¯", "l"), **dict.fromkeys("u⏑˘◡∪", "s"), **dict.fromkeys("x×", "x")}
_START, _END = attrgetter("start"), attrgetter("end")


class HtmlLines:
    def __init__(self, categories: Iterable[str] = ()) -> None:
        self.colours: dict[str, str] = {}  # of the categories, in the order that they are met
        self.features: set[str] = set()  # what the style sheet must make room for
        self._notes = lru_cache(maxsize=4096)(self._set_notes)
        for category in categories:
            self._colour(category)

    def line(self, ref: str, text: str, margin: str, gap: bool = False) -> str:
        """``text`` and ``margin`` are HTML already."""
        if margin:
            self.features.add("asides")
        return (
            f"<p{' class=gap' if gap else ''}><cite>{escape(ref)}</cite>"
            f"<span>{text}</span><small>{margin}</small></p>"
        )

    def margin(self, aside: str, weight: float | None, layer: str = "") -> str:
        if weight is None:
            return escape(aside)
        classes = f"{'for' if weight > 0 else 'against'} {layer}".strip()
        return f'<u class="{classes}" style="--w:{abs(clip(weight)):.2f}"></u>{escape(aside)}'

    def text(self, pieces: Pieces) -> str:
        return "".join(self._marked(_escape(piece), mark) for piece, mark in pieces)

    def layered(self, text: str, layers: Mapping[str, Sequence[Mark]]) -> str:
        """Several sets of marks, each in order, nested in one another and classed by name."""
        if not layers:
            return _escape(text)
        (layer, marks), *inner = layers.items()
        parts, start = [], 0
        for piece, mark in cut(text, marks):
            stop = start + len(piece)
            within = {name: found for name, all in inner if (found := _within(all, start, stop))}
            content = self.layered(piece, within)
            # A mark with words above or below is a column, whose first item is the whole word.
            is_column = mark and (mark.below or (mark.above and mark.above not in _SIGNS))
            whole = f"<i>{content}</i>" if within and is_column else content
            parts.append(self._marked(whole, mark, layer))
            start = stop
        return "".join(parts)

    def _marked(self, content: str, mark: Mark | None, layer: str = "") -> str:
        if not mark:
            return content
        attributes, after = self._notes(layer, *mark[2:-1])  # tips seldom recur, as the rest do
        attributes += f' title="{escape(mark.tip)}"' if mark.tip else ""
        return f"<i{attributes}>{content}</i>{after}" if attributes else content + after

    def _colour(self, category: str) -> str:
        return self.colours.setdefault(category, PALETTE[len(self.colours) % len(PALETTE)])

    def _set_notes(self, layer: str, *notes: Any) -> tuple[str, str]:
        """A mark's attributes, and its divider."""
        mark = Mark(0, 0, *notes)
        classes, styles, attributes = [layer], [], {"data-below": mark.below}
        if mark.above in _SIGNS:
            classes.append(_SIGNS[mark.above])
            self.features.add("signs")
        else:
            attributes["data-above"] = mark.above
        if weight := round(clip(mark.weight), 2):
            classes.append("for" if weight > 0 else "against")
            styles.append(f"--w:{abs(weight):.2f}")
        if mark.category:
            classes.append("c")
            styles.append(f"--c:{self._colour(mark.category)}")
        attributes |= {"class": " ".join(classes).strip(), "style": ";".join(styles)}
        written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
        after = f'<b data-after="{escape(mark.after)}"></b>' if mark.after else ""
        return written, after


def _escape(text: str) -> str:
    return text if text.isalpha() else escape(text, quote=False)


def _within(marks: Sequence[Mark], start: int, stop: int) -> list[Mark]:
    """What of ``marks`` lies in a piece. A divider at its end is left to the next piece."""
    near = marks[bisect_left(marks, start, key=_END) : bisect_left(marks, stop, key=_START)]
    dividers = [Mark(0, 0, after=mark.after) for mark in near if mark.after and mark.end == start]
    return dividers + [
        Mark(
            max(mark.start, start) - start,
            min(mark.end, stop) - start,
            mark.above if mark.start >= start else "",
            mark.below,
            mark.after if mark.end < stop else "",
            *mark[5:],
        )
        for mark in near
        if mark.end > start
    ]

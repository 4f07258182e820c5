"""The result of an analysis."""

import html
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from varro.errors import VarroError
from varro.report import charts, data, files
from varro.report.blocks import Chart, Content, Table
from varro.support.atomic import write_atomically

if TYPE_CHECKING:
    import pandas as pd

Export = Callable[[], str | Iterable[str]]  # a whole file, or its pieces in order


@dataclass(frozen=True, repr=False)
class Report(Content):
    exports: Mapping[str, Export] = field(default_factory=dict)  # its own formats

    @cached_property
    def tables(self) -> "dict[str, pd.DataFrame]":
        import pandas as pd

        return {table.name: pd.DataFrame(dict(table.columns)) for table in self.select(Table)}

    def render(self, format: str = "text") -> str:
        """The report as text, json, csv or html, or in one of its own ``exports``."""
        return "".join(self.stream(format))

    def stream(self, format: str) -> Iterable[str]:
        """What ``render`` returns, piece by piece."""
        match files.check_format(format, [*files.FORMATS, *self.exports]):
            case "text":
                from varro.report.terminal import Terminal

                return [Terminal().render(self)]
            case "html":
                from varro.report.page import render_page

                return [render_page(self)]
            case "json":
                return data.stream_json(self)
            case "csv":
                return data.stream_csv(self)
        exported = self.exports[format]()
        return [exported] if isinstance(exported, str) else exported

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the report in ``format``, or else in the one that the file's suffix names.

        An SVG, PDF or PNG file gets the chart that it is named after, or else the first.
        """
        format = format or files.format_of(path, [*files.FORMATS, *self.exports, *files.BINARY])
        target = files.check_writable(path)
        if files.holds_any(target, [text["sha256"] for text in self.signature.get("inputs", ())]):
            raise files.refusal_to_overwrite(path)
        write_atomically(target, self.as_file(format, Path(path).stem))

    def as_file(self, format: str, chart: str = "") -> Iterable[bytes]:
        """What ``save`` writes, piece by piece."""
        if format == "xlsx":
            from varro.report.workbook import render_workbook

            return [render_workbook(self)]
        if format in files.PICTURES:
            return [charts.draw(self._chart(chart), format)]
        return (piece.encode(errors="replace") for piece in self._file_content(format))

    def _chart(self, name: str) -> Chart:
        if not (drawn := self.select(Chart)):
            raise VarroError("This report has no chart to save as a picture. Save it as .html.")
        return next((chart for chart in drawn if chart.name == name), drawn[0])

    def _file_content(self, format: str) -> Iterable[str]:
        if format == "text":
            from varro.report.terminal import Terminal

            return [Terminal(complete=True).render(self)]
        if format == "csv" and not all(piece.isascii() for piece in self.stream(format)):
            return chain(["\ufeff"], self.stream(format))  # without this mark, Excel garbles Greek
        return self.stream(format)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        tables = ", ".join(f"{table.name} ({table.row_count:,})" for table in self.select(Table))
        return f"<Report: {self.title}. {self.headline} Tables: {tables or 'none'}>"

    def _repr_html_(self) -> str:
        """The page, in a frame that keeps its styles and scripts from the notebook's."""
        return (
            f'<iframe title="{html.escape(self.title)}" sandbox="allow-scripts" '
            'style="width:100%;height:42em;border:1px solid #ddd;resize:vertical" '
            f'srcdoc="{html.escape(self.render("html"))}"></iframe>'
        )

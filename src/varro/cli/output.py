"""Where a report goes. What can be refused is refused before the work begins."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.report import Chart, Report, files
from varro.report.cells import printable

# Each function's own formats: the keys of the `exports` of the reports that it returns.
EXPORTS = {"tag": ("conllu",), "scan": ("macrons", "tei"), "compare": ("newick",)}
_NEVER_TEXTS = (".csv", ".html", ".json", ".pdf", ".png", ".safetensors", ".svg", ".xlsx")


def check_output(output: str | Path, arguments: Iterable[Any]) -> None:
    """Refuse an output that cannot be written, or that one of ``arguments`` names or holds."""
    target = files.check_writable(output)
    for argument in arguments:
        for name in argument if isinstance(argument, list) else [argument]:
            if isinstance(name, str | Path) and _would_lose(target, name):
                raise files.refusal_to_overwrite(output)


def _would_lose(target: Path, name: str | Path) -> bool:
    with suppress(OSError, ValueError, RuntimeError):  # `name` need not be a path at all
        source = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).expanduser().stat()
        folders = () if target.suffix.lower() in _NEVER_TEXTS else target.parents
        return any(os.path.samestat(source, path.stat()) for path in (target, *folders))
    return False


class Destination(NamedTuple):
    path: str | None  # None for standard output
    format: str

    @classmethod
    def choose(cls, path: str | None, format: str | None, formats: Sequence[str]) -> "Destination":
        if path is None or path == "-":
            if format in files.PICTURES:
                raise VarroError(f"A picture needs a file: add -o chart.{format}.")
            if format in files.BINARY:
                raise VarroError(f"A workbook needs a file: add -o tables.{format}.")
            return cls(None, files.check_format(format or "text", formats))
        formats = [*formats, *files.BINARY]
        return cls(path, files.check_format(format or files.format_of(path, formats), formats))

    def deliver(self, report: Report) -> None:
        if self.path is not None:
            report.save(self.path, self.format)
            _tell(report.headline, *_warnings(report), f"Wrote {self.path}.", self._others(report))
        elif self.format == "text" and sys.stdout.isatty():
            _show(report)
        else:
            sys.stdout.writelines(report.stream(self.format))
            if self.format not in ("text", "json", "html"):  # those carry their own warnings
                _tell(*_warnings(report))

    def _others(self, report: Report) -> str:
        names = [f"{chart.name}.{self.format}" for chart in report.select(Chart)]
        several = self.format in files.PICTURES and len(names) > 1
        return f"The file's name chooses the chart: {', '.join(names)}." if several else ""


def print_line(line: str) -> None:
    print(printable(line), flush=True)


def _warnings(report: Report) -> list[str]:
    return [f"Warning: {warning}" for warning in report.warnings]


def _tell(*messages: str) -> None:
    for message in filter(None, messages):
        print(printable(message), file=sys.stderr)


def _show(report: Report) -> None:
    from rich.console import Console

    from varro.report.terminal import Terminal

    screen = Console()
    colour = bool(screen.color_system) and not (screen.no_color or screen.legacy_windows)
    sys.stdout.write(Terminal(screen.width, colour).render(report))

"""The text as the page shows it: some of its lines, with the layers that are switched on."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from varro.metre.command import DOUBTFUL
from varro.report import AnnotatedLine, Mark
from varro.report.html_lines import HtmlLines
from varro.report.stored import restore_line
from varro.web.files import read_json
from varro.web.places import Places

# Words, then syllables, then letters
_NESTING = ("grammar", "rhythm", "evidence", "echoes", "metre", "surprise", "macrons")
_CATEGORIES = ("noun", "verb", "adjective")  # so that every request gives them the same colours


class LayeredText:
    def __init__(self, folders: Mapping[str, Path]) -> None:
        """``folders`` holds the job of each layer, and of the text itself."""
        self.text = _described(folders["text"])
        self.layers = {name: _rows(folders[name]) for name in _NESTING if name in folders}

    def __len__(self) -> int:
        return min(map(len, (self.text["lines"], *self.layers.values())))

    def lines(self, start: int, stop: int) -> list[dict[str, str]]:
        markup = HtmlLines(_CATEGORIES)
        return [self._set(line, markup) for line in range(len(self))[start:stop]]

    def note(self, line: int) -> dict[str, Any]:
        """All that each layer knows of a line."""
        text = self.text["lines"][line]
        return {
            name: {
                **facts,
                "marks": [{"text": text[m.start : m.end], **m._asdict()} for m in annotated.marks],
            }
            for name, (annotated, facts) in self._read(line).items()
        }

    def _read(self, line: int) -> dict[str, tuple[AnnotatedLine, dict[str, Any]]]:
        rows = {name: json.loads(rows[line]) for name, rows in self.layers.items()}
        return {name: (restore_line(marks), facts) for name, (marks, facts) in rows.items()}

    def _set(self, line: int, markup: HtmlLines) -> dict[str, str]:
        marks, margin, metre = {}, "", ""
        for name, (annotated, facts) in self._read(line).items():
            marks[name] = [_shown(name, mark) for mark in annotated.marks]
            if name == "evidence":
                margin += markup.margin("", annotated.weight, name)
            elif name == "metre":
                margin += markup.margin(_scansion_in_brief(annotated, facts), None)
                metre = facts["metre"]
        text = markup.layered(self.text["lines"][line], marks)
        return {"text": text, "margin": margin, "metre": metre}


def _shown(layer: str, mark: Mark) -> Mark:
    """What of a mark is set in the text. The rest is in the line's note."""
    if layer == "grammar":
        return mark._replace(above="", below=mark.below.partition(" ")[0].lower(), tip="")
    return mark._replace(category="", tip=mark.tip if layer == "macrons" else "")


def _scansion_in_brief(line: AnnotatedLine, facts: Mapping[str, Any]) -> str:
    if not facts["metre"]:
        return line.aside.partition(" with ")[0].partition(" in any")[0].partition(";")[0]
    name = facts["feet"] or facts["metre"]
    if "as corrected" in facts["notes"]:
        return f"{name} ✎"
    return f"{name} ?" if facts["confidence"] < DOUBTFUL else name


@lru_cache(maxsize=2)
def places_in(folder: Path) -> Places:
    """``folder`` holds the job of the text itself."""
    text = _described(folder)
    return Places(text["refs"], text["lines"], text["form"])


@lru_cache(maxsize=4)
def _described(folder: Path) -> Any:
    return read_json(folder / "layer.json")


@lru_cache(maxsize=2 * len(_NESTING))
def _rows(folder: Path) -> list[bytes]:
    return (folder / "lines.jsonl").read_bytes().splitlines()

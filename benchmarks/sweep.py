"""Every command on every text of the corpora: ``python -m benchmarks.sweep LOG``.

Each result is added to LOG as a row of JSON, and a second run goes on where the first stopped.
The texts come in a fixed random order, so that any part of a run is a fair sample.
"""

import argparse
import json
import re
import time
import traceback
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import varro
from training.data import collection
from varro.commands import COMMANDS
from varro.readers import load, text_files
from varro.report import Report, Table
from varro.text import Passage

COLLECTIONS = {
    "latin": "perseus-latin tesserae-latin pedecerto latin-library lasla evalatin-2020 ud",
    "greek": "perseus-greek tesserae-greek",
}
SWEPT = ("read", "scan", "tag", "attribute", "verify", "surprise", "features", "analyse")
SLOW = 4  # times the command's median, and over a second

Result = dict[str, Any]


def texts(by_book: bool) -> list[tuple[str, Path, str]]:
    """Each file's name, path and language."""
    found = [
        (f"{name}/{file.name}", file, "greek" if file.name.startswith("grc_") else language)
        for language, names in COLLECTIONS.items()
        for name in names.split()
        for file in text_files(collection(name))
        if by_book or not _is_book_of_a_whole(file)
    ]
    return sorted(found, key=lambda text: zlib.crc32(text[0].encode()))


def _is_book_of_a_whole(file: Path) -> bool:
    whole = re.sub(r"\.part\..*", ".tess", file.name)
    return whole != file.name and file.with_name(whole).exists()


def stretch(text: Passage, words: int | None) -> Passage:
    """Whole lines from the middle of the text, with about so many words."""
    spare = max(len(text.word_ids) - (words or len(text.word_ids)), 0) // 2
    first, last = np.searchsorted(text.line_starts, [spare, len(text.word_ids) - spare])
    return text[min(first, last - 1) : last] if spare else text


def results(
    file: Path, commands: list[str], words: int | None, formats: list[str]
) -> Iterator[Any]:
    """The whole file is read, and a stretch of it is analysed."""
    text, nearest = None, None
    for command in ["read", *commands]:
        result: Result = {"command": command}
        start = time.process_time()
        try:
            if command == "read":
                whole = load(file)
                text = stretch(whole, words)
                result |= {"size": len(whole.word_ids), "aside": _share_set_aside(whole)}
            if text is None or not _applies(command, text, nearest):
                continue
            options = {"author": nearest} if command == "verify" else {}
            report = getattr(varro, command)(text, **options)
            nearest = report.summary.get("nearest", nearest)
            result |= _rendered(report, formats)
        except varro.VarroError as error:
            result["refusal"] = str(error).replace(str(file), file.name)
        except Exception:
            result["traceback"] = traceback.format_exc()
        yield result | {"seconds": round(time.process_time() - start, 3)}


def _applies(command: str, text: Passage, author: str | None) -> bool:
    needs = {"scan": text.form == "verse", "tag": text.language == "latin", "verify": bool(author)}
    return needs.get(command, True)


def _share_set_aside(text: Passage) -> float:
    aside = sum(len(item.text) for item in text.work.set_aside)
    return round(aside / (aside + sum(map(len, text.lines))), 3)


def _rendered(report: Report, formats: list[str]) -> Result:
    pages = {format: report.render(format) for format in formats}
    summary = json.loads(pages["json"])["summary"]
    tables = report.select(Table)
    return {
        "summary": {key: value for key, value in summary.items() if not isinstance(value, list)},
        "headline": report.headline,
        "rows": tables[0].row_count if tables else 0,
        "not_a_number": bool(re.search(r"(?<!\S)-?(nan|inf)%?(?!\S)", pages["text"])),
    }


def findings(result: Result, usual_seconds: float) -> Iterator[tuple[str, str]]:
    """Each kind of thing in a result that a person should look at, with its particulars."""
    summary = result.get("summary", {})
    if "traceback" in result:
        yield "traceback", result["traceback"].splitlines()[-1]
    elif "refusal" in result:
        yield "refused", result["refusal"]
    elif not result["rows"] and not summary.get("reason"):
        yield "empty", result["headline"]
    if result.get("not_a_number"):
        yield "not a number", result["headline"]
    if result["command"] == "read" and summary:
        if summary["language"] != result["language"]:
            yield "other language", summary["language"]
        if summary["form"] == "prose" and summary["words"] < 9 * summary["lines"]:
            yield "prose in short rows", result["headline"]
        if result["aside"] > 0.4:
            yield "much set aside", f"{result['aside']:.0%}"
    elif result["seconds"] > max(SLOW * usual_seconds, 1):
        yield "slow", f"{result['seconds']:.1f} s"
    if result["command"] == "scan" and summary and 2 * summary["scanned"] < summary["lines"]:
        yield "few lines scan", f"{summary['scanned']} of {summary['lines']}"


def summarise(log: list[Result]) -> None:
    for command in SWEPT:
        if not (own := [result for result in log if result["command"] == command]):
            continue
        seconds = [result["seconds"] for result in own]
        usual, found = float(np.median(seconds)), defaultdict(list)
        for result in own:
            for kind, particulars in findings(result, usual):
                found[kind].append(f"{result['text']}: {particulars[:200]}")
        counts = Counter({kind: len(cases) for kind, cases in found.items()})
        print(f"{command}: {len(own):,} texts in {sum(seconds):.0f} s CPU; {dict(counts)}")
        for kind, cases in found.items():
            print(*(f"  {kind}: {case}" for case in sorted(cases)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--commands", nargs="*", default=SWEPT[1:], choices=SWEPT[1:])
    parser.add_argument("--words", type=int, help="analyse only this many words of a longer text")
    parser.add_argument("--pages", type=int, default=1, help="render one text in N as HTML too")
    parser.add_argument("--by-book", action="store_true", help="also Tesserae's second copies")
    parser.add_argument("--minutes", type=float, default=np.inf, help="of CPU, before it stops")
    options = parser.parse_args()
    options.log.touch()
    log = list(map(json.loads, options.log.read_text().splitlines()))
    done = {result["text"] for result in log}
    commands = [command for command in options.commands if command in COMMANDS]
    for number, (name, file, language) in enumerate(texts(options.by_book)):
        if name not in done and time.process_time() < 60 * options.minutes:
            formats = ["text", "json", "csv", *["html"] * (number % options.pages == 0)]
            found = results(file, commands, options.words, formats)
            found = [{"text": name, "language": language, **result} for result in found]
            with options.log.open("a") as rows:
                rows.writelines(json.dumps(result) + "\n" for result in found)
            log += found
    summarise(log)


if __name__ == "__main__":
    main()

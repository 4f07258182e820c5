"""Every command on every text of the corpora: ``python -m benchmarks.product.sweep LOG``.

Each result is added to LOG as a row of JSON, and a second run goes on where the first stopped.
The texts come in a fixed random order, so that any part of a run is a fair sample.
``--commands analyse`` runs only that, and without ``--words`` each file is analysed whole.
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
from benchmarks.reading.conservation import letters_lost_from
from training.data import collection
from varro.readers import load, text_files
from varro.readers.damage import words_set_aside
from varro.report import Report, Table
from varro.text import Passage

COLLECTIONS = {
    "latin": "perseus-latin tesserae-latin tesserae-latin-more latin-library latin-library-all "
    "camena pedecerto hypotactic-ovid lasla evalatin-2020 ud",
    "greek": "perseus-greek perseus-greek-all tesserae-greek hypotactic-greek",
}
SWEPT = ("read", "scan", "tag", "attribute", "verify", "surprise", "features", "analyse")
FORMATS = ["json", "text", "csv", "html"]
SLOW = 4  # times the command's median, and over a second
MUCH_SET_ASIDE = 0.02  # of the Latin or Greek

Result = dict[str, Any]


def texts() -> list[tuple[str, Path, str]]:
    """Each file's name, path and language."""
    found = [
        (
            file.relative_to(collection(name).parent).as_posix(),
            file,
            "greek" if file.name.startswith("grc_") else language,
        )
        for language, names in COLLECTIONS.items()
        for name in names.split()
        for file in text_files(collection(name))
    ]
    return sorted(found, key=lambda text: zlib.crc32(text[0].encode()))


def stretch(text: Passage, words: int | None) -> Passage:
    """Whole lines from the middle of the text, with about so many words."""
    spare = max(len(text.word_ids) - (words or len(text.word_ids)), 0) // 2
    first, last = np.searchsorted(text.line_starts, [spare, len(text.word_ids) - spare])
    return text[min(first, last - 1) : last] if spare else text


def results(
    file: Path, earlier: list[Result], commands: list[str], words: int | None, formats: list[str]
) -> Iterator[Result]:
    """Of the commands that have not yet run. The whole file is read, and a stretch analysed."""
    done = {result["command"]: result for result in earlier}
    if done.keys() >= set(commands):
        return
    try:
        whole = load(file)
    except Exception as error:
        if not earlier:
            yield {"command": "read", "seconds": 0, **_failure(error, file)}
        return
    text = stretch(whole, words)
    for command in commands:
        nearest = done.get("attribute", {}).get("summary", {}).get("nearest")
        if command in done or not _applies(command, text, nearest):
            continue
        start, options = time.process_time(), {"author": nearest} if command == "verify" else {}
        try:
            result = _rendered(getattr(varro, command)(text, **options), formats)
        except Exception as error:
            result = _failure(error, file)
        if command == "read":
            result |= _reading(file, whole)
        done[command] = {"command": command, "seconds": time.process_time() - start, **result}
        yield done[command]


def _failure(error: Exception, file: Path) -> Result:
    if isinstance(error, varro.VarroError):
        return {"refusal": str(error).replace(str(file), file.name)}
    return {"traceback": traceback.format_exc()}


def _applies(command: str, text: Passage, author: str | None) -> bool:
    return {"scan": text.form == "verse", "verify": bool(author)}.get(command, True)


def _reading(file: Path, text: Passage) -> Result:
    aside, size = words_set_aside(text.work), len(text.word_ids)
    return {
        "size": size,
        "aside": round(aside.total() / (aside.total() + size), 4),
        "kinds": dict(aside.most_common(3)),
        "lost": letters_lost_from(file, text.work),
        "warnings": text.work.warnings,
    }


def _rendered(report: Report, formats: list[str]) -> Result:
    pages = {format: report.render(format) for format in formats}
    summary = json.loads(pages["json"])["summary"]
    tables = report.select(Table)
    return {
        "summary": {key: value for key, value in summary.items() if not isinstance(value, list)},
        "headline": report.headline,
        "rows": tables[0].row_count if tables else 0,
        "not_a_number": bool(re.search(r"(?<!\S)-?(nan|inf)%?(?!\S)", pages.get("text", ""))),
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
        is_short = summary["words"] < 9 * summary["lines"] and ".conllu" not in result["text"]
        if summary["form"] == "prose" and is_short:
            yield "prose in short rows", result["headline"]
        if result["aside"] > MUCH_SET_ASIDE:
            yield "set aside", f"{result['aside']:.1%} {result['kinds']}"
        if result["lost"]:
            yield "letters lost", str(result["lost"])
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
    parser.add_argument("--commands", nargs="*", default=SWEPT, choices=SWEPT)
    parser.add_argument("--words", type=int, help="analyse only this many words of a longer text")
    parser.add_argument("--pages", type=int, default=1, help="render one in N in every format")
    parser.add_argument("--minutes", type=float, default=np.inf, help="of CPU, before it stops")
    options = parser.parse_args()
    options.log.touch()
    log = list(map(json.loads, options.log.read_text().splitlines()))
    earlier = defaultdict(list)
    for result in log:
        earlier[result["text"]].append(result)
    for number, (name, file, language) in enumerate(texts()):
        if time.process_time() < 60 * options.minutes:
            formats = FORMATS if number % options.pages == 0 else FORMATS[:1]
            found = results(file, earlier[name], options.commands, options.words, formats)
            found = [{"text": name, "language": language, **result} for result in found]
            with options.log.open("a") as rows:
                rows.writelines(json.dumps(result) + "\n" for result in found)
            log += found
    summarise(log)


if __name__ == "__main__":
    main()

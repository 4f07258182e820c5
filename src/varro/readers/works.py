"""From a file to a work, whose words are counted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from varro.errors import VarroError
from varro.languages import LANGUAGES
from varro.readers.damage import set_aside_warning, unknown_warning
from varro.readers.files import STANDARD_INPUT, read_bytes
from varro.readers.formats import read_content
from varro.readers.languages import recognise_language
from varro.readers.options import Reading
from varro.readers.parsed import ParsedText
from varro.readers.paths import naming, source_of
from varro.readers.plain.wrapping import has_long_lines
from varro.readers.word_ids import encode
from varro.support.cores import parallel_map
from varro.text import WORD, Passage, Source, Vocabulary, Work

_PACE, _XML_PACE = 2.5e-8, 1e-7  # roughly the seconds that a byte takes to parse


def whole(work: Work) -> Passage:
    return Passage(work, 0, len(work.lines))


def warned(work: Work, warnings: Iterable[str]) -> Work:
    return replace(work, warnings=(*filter(None, warnings), *work.warnings))


def read_work(path: Path, vocabulary: Vocabulary, reading: Reading) -> Work:
    parsed, source = _parse_file(path, reading)
    with naming(path):
        return make_work(parsed, source, vocabulary, reading)


def read_works(
    files: Sequence[Path], vocabulary: Vocabulary, reading: Reading
) -> dict[Path, Work | VarroError]:
    """Many files are parsed on every core. Their words are numbered here, in one vocabulary."""
    seconds = sum(f.stat().st_size * (_XML_PACE if f.suffix == ".xml" else _PACE) for f in files)
    results = parallel_map(partial(_parse_or_refuse, reading=reading), files, "Reading", seconds)
    works: dict[Path, Work | VarroError] = {}
    for file, result in zip(files, results, strict=True):
        try:
            if isinstance(result, VarroError):
                raise result
            with naming(file):
                works[file] = make_work(*result, vocabulary, reading)
        except VarroError as error:
            works[file] = error
    return works


def _parse_or_refuse(path: Path, reading: Reading) -> tuple[ParsedText, Source] | VarroError:
    try:
        return _parse_file(path, reading)
    except VarroError as error:
        return error


def _parse_file(path: Path, reading: Reading) -> tuple[ParsedText, Source]:
    name = "standard input" if path == STANDARD_INPUT else path.name
    with naming(path):
        content = read_bytes(path)
        parsed = read_content(content, name, reading)
    parsed.title = Path(name).stem
    return parsed, source_of(name, content)


def make_work(parsed: ParsedText, source: Source, vocabulary: Vocabulary, reading: Reading) -> Work:
    if not any(map(WORD.search, parsed.lines)):
        raise VarroError(
            "It holds no words in the Latin or the Greek alphabet. (Greek turns into question "
            "marks when it is saved in a Western encoding: save it as UTF-8.)"
        )
    name, lengths = reading.get("language"), parsed.sentence_lengths
    form = reading.get("form") or parsed.form
    work = Work(
        parsed.title,
        parsed.author,
        LANGUAGES[name] if name else recognise_language(parsed.lines),
        form or ("prose" if has_long_lines(parsed.lines) else "verse"),
        parsed.refs,
        parsed.lines,
        vocabulary,
        *encode(parsed.lines, vocabulary),
        (source,),
        parsed.set_aside_in_order(),
        tuple(parsed.warnings),
        input_format=parsed.input_format,
        counted=parsed.counted if any(parsed.counted) else (),
        scansion=parsed.scansion,
        treebank=parsed.treebank,
        sentence_starts=np.cumsum([0, *lengths]) if lengths else None,
    )
    return warned(work, [set_aside_warning(work), unknown_warning(work)])

"""From a file to a work, whose words are counted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from varro.errors import VarroError
from varro.languages import LANGUAGES
from varro.languages.greek.spelling import without_closing_quotes
from varro.readers.draft import Draft
from varro.readers.files import STANDARD_INPUT, read_bytes
from varro.readers.formats import read_content
from varro.readers.languages import recognise_language
from varro.readers.options import Reading
from varro.readers.paths import naming, source_of
from varro.readers.plain.wrapping import has_long_lines
from varro.support.cores import parallel_map
from varro.text import WORD, Passage, Source, Vocabulary, Work

_PACE, _XML_PACE = 2.5e-8, 1e-7  # roughly the seconds that a byte takes to parse


def whole(work: Work) -> Passage:
    return Passage(work, 0, len(work.lines))


def warned(work: Work, warnings: Iterable[str]) -> Work:
    return replace(work, warnings=(*filter(None, warnings), *work.warnings))


def read_work(path: Path, vocabulary: Vocabulary, reading: Reading) -> Work:
    draft, source = _read_draft(path, reading)
    with naming(path):
        return make_work(draft, source, vocabulary, reading)


def read_works(files: Sequence[Path], vocabulary: Vocabulary, reading: Reading) -> list[Work]:
    """Many files are parsed on every core. Their words are numbered here, in one vocabulary."""
    seconds = sum(f.stat().st_size * (_XML_PACE if f.suffix == ".xml" else _PACE) for f in files)
    read, works = partial(_read_draft, reading=reading), []
    for file, (draft, source) in zip(
        files, parallel_map(read, files, "Reading", seconds), strict=True
    ):
        with naming(file):
            works.append(make_work(draft, source, vocabulary, reading))
    return works


def _read_draft(path: Path, reading: Reading) -> tuple[Draft, Source]:
    name = "standard input" if path == STANDARD_INPUT else path.name
    with naming(path):
        content = read_bytes(path)
        draft = read_content(content, name, reading.get("input_format"), reading.get("form"))
    draft.title = Path(name).stem
    return draft, source_of(name, content)


def make_work(draft: Draft, source: Source, vocabulary: Vocabulary, reading: Reading) -> Work:
    if not any(map(WORD.search, draft.lines)):
        raise VarroError(
            "It holds no words in the Latin or the Greek alphabet. (Greek turns into question "
            "marks when it is saved in a Western encoding: save it as UTF-8.)"
        )
    language = reading.get("language") or recognise_language(draft.lines)
    lines = list(map(without_closing_quotes, draft.lines)) if language == "greek" else draft.lines
    word_ids, line_starts = vocabulary.encode_lines(lines)
    return Work(
        draft.title,
        draft.author,
        LANGUAGES[language],
        reading.get("form") or draft.form or ("prose" if has_long_lines(draft.lines) else "verse"),
        draft.refs,
        draft.lines,
        vocabulary,
        word_ids,
        line_starts,
        (source,),
        tuple(draft.set_aside),
        tuple(draft.warnings),
        input_format=draft.input_format,
        scansion=draft.scansion,
        treebank=draft.treebank,
        sentence_starts=np.cumsum([0, *draft.sentence_lengths]) if draft.sentence_lengths else None,
    )

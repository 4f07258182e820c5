"""From a TEXT argument to passages."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

import numpy as np

from varro.errors import VarroError
from varro.greek.spelling import without_closing_quotes
from varro.readers import conllu, pedecerto
from varro.readers.characters import tidy
from varro.readers.draft import Draft
from varro.readers.files import STANDARD_INPUT, decode, read_bytes
from varro.readers.folders import folder_contents, join_works
from varro.readers.formats import InputFormat, read_content, read_text
from varro.readers.languages import LANGUAGES, normalise, recognise_language
from varro.readers.plain.wrapping import has_long_lines
from varro.text import WORD, Corpus, Form, Passage, Source, Supplement, Vocabulary, Work

TextSource: TypeAlias = str | os.PathLike[str] | Passage


class Reading(TypedDict, total=False):
    """The options of every command that reads a text."""

    passage: str | None
    """Only these lines, by citation: 2.567-588, or 4 for a book."""
    language: Literal["latin", "greek"] | None
    """Override the language that Varro recognises."""
    form: Form | None
    """Override whether the text is verse or prose."""
    input_format: InputFormat | None
    """Override the file format that Varro recognises."""
    corrections: str | os.PathLike[str] | None
    """A file of your own quantities and scansions, which override the scanner's."""
    metres: str | os.PathLike[str] | None
    """A file that defines further metres."""


def load(text: TextSource, **reading: Unpack[Reading]) -> Passage:
    """One text. A folder's files are read as one work, in natural order."""
    _check(reading)
    if isinstance(text, Passage):
        return _select(_adopt(text, text.work.vocabulary, reading), reading)
    path, vocabulary = _existing(text), Vocabulary(normalise)
    read = _read_folder if _is_folder(path) else _read_file
    return _select(read(path, vocabulary, reading), reading)


def load_corpus(texts: Iterable[TextSource], **reading: Unpack[Reading]) -> Corpus:
    """Several texts over one vocabulary. Each file in a folder is a text of its own."""
    _check(reading)
    vocabulary, passages = Vocabulary(normalise), []
    adopted: dict[Work, Work] = {}
    for text in texts:
        if isinstance(text, Passage):
            if text.work not in adopted:
                adopted[text.work] = _adopt(text, vocabulary, reading).work
            passages.append(replace(text, work=adopted[text.work]))
        elif _is_folder(path := _existing(text)):
            files, warnings = folder_contents(path)
            first, *others = (_read_file(file, vocabulary, reading) for file in files)
            work = replace(first.work, warnings=(*warnings, *first.work.warnings))
            passages += [replace(first, work=work), *others]
        else:
            passages.append(_read_file(path, vocabulary, reading))
    return Corpus([_select(passage, reading) for passage in passages], vocabulary)


def parse(string: str, **reading: Unpack[Reading]) -> Passage:
    """A text held in memory, read as a file with that content would be."""
    _check(reading)
    draft = read_text(string, "", reading.get("input_format"), reading.get("form"))
    source = _source("text", string.encode(errors="replace"))
    draft.title = draft.title or "text"
    return _select(_passage(draft, [source], Vocabulary(normalise), reading), reading)


def read_pedecerto(file: str | os.PathLike[str]) -> list[pedecerto.PedecertoLine]:
    """Pedecerto's own scansion: one item for each line of ``load(file)``."""
    with _naming(path := _existing(file)):
        return pedecerto.scanned_lines(tidy(decode(read_bytes(path))))


def read_conllu(file: str | os.PathLike[str]) -> Iterator[conllu.Sentence]:
    """The sentences of a CoNLL-U or CoNLL-U Plus file, with their annotation."""
    with _naming(path := _existing(file)):
        yield from conllu.sentences(tidy(decode(read_bytes(path))))


def _check(reading: Reading) -> None:
    choices = {
        "language": LANGUAGES,
        "form": get_args(Form),
        "input_format": get_args(InputFormat),
    }
    for option, value in reading.items():
        if option not in Reading.__annotations__:
            raise TypeError(f"unexpected keyword argument '{option}'")
        if option in choices and value is not None and value not in choices[option]:
            allowed = ", ".join(choices[option])
            raise VarroError(f"'{value}' is no {option.replace('_', ' ')}. Choose from: {allowed}.")


def _existing(text: str | os.PathLike[str]) -> Path:
    name = os.fspath(text)
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    if name and (path == STANDARD_INPUT or os.path.exists(path)):  # noqa: PTH110 (never raises)
        return path
    if "\n" in name or name.count(" ") > 3:
        raise VarroError(
            f"There is no file named '{' '.join(name.split())[:60]}'. If that is the text itself, "
            "save it in a file, or give - and type it on standard input."
        )
    raise VarroError(f"There is no file or folder named '{name}'.")


def _is_folder(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_dir()


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Says which file a fault is in."""
    try:
        yield
    except VarroError as error:
        raise VarroError(
            f"{'Standard input' if path == STANDARD_INPUT else path}: {error}"
        ) from None


def _source(name: str, content: bytes) -> Source:
    return Source(name, hashlib.sha256(content).hexdigest())


def _read_file(path: Path, vocabulary: Vocabulary, reading: Reading) -> Passage:
    name = "standard input" if path == STANDARD_INPUT else path.name
    with _naming(path):
        content = read_bytes(path)
        draft = read_content(content, name, reading.get("input_format"), reading.get("form"))
        draft.title = Path(name).stem
        return _passage(draft, [_source(name, content)], vocabulary, reading)


def _passage(
    draft: Draft, sources: Sequence[Source], vocabulary: Vocabulary, reading: Reading
) -> Passage:
    if not any(map(WORD.search, draft.lines)):
        raise VarroError(
            "It holds no words in the Latin or the Greek alphabet. (Greek turns into question "
            "marks when it is saved in a Western encoding: save it as UTF-8.)"
        )
    language = reading.get("language") or recognise_language(draft.lines)
    lines = list(map(without_closing_quotes, draft.lines)) if language == "greek" else draft.lines
    word_ids, line_starts = vocabulary.encode_lines(lines)
    work = Work(
        draft.title,
        draft.author,
        LANGUAGES[language],
        reading.get("form") or draft.form or ("prose" if has_long_lines(draft.lines) else "verse"),
        draft.refs,
        draft.lines,
        vocabulary,
        word_ids,
        line_starts,
        tuple(sources),
        tuple(draft.set_aside),
        tuple(draft.warnings),
        input_format=draft.input_format,
        scansion=draft.scansion,
        treebank=draft.treebank,
        sentence_starts=np.cumsum([0, *draft.sentence_lengths]) if draft.sentence_lengths else None,
    )
    return Passage(work, 0, len(work.lines))


def _adopt(passage: Passage, vocabulary: Vocabulary, reading: Reading) -> Passage:
    """The same lines, with ids from ``vocabulary`` and with any overrides."""
    work = passage.work
    language = LANGUAGES[reading.get("language") or passage.language]
    form = reading.get("form") or work.form
    if vocabulary is not work.vocabulary:
        word_ids = vocabulary.translate(work.word_ids, work.vocabulary)
        work = replace(work, vocabulary=vocabulary, word_ids=word_ids)
    if (language, form) != (work.language, work.form):
        work = replace(work, language=language, form=form)
    return passage if work is passage.work else replace(passage, work=work)


def _select(passage: Passage, reading: Reading) -> Passage:
    """The lines that were asked for, with the files that go with them."""
    for option in ("corrections", "metres"):
        if (file := reading.get(option)) is not None:
            passage = replace(passage, work=_supplement(passage.work, option, str(file)))
    citation = reading.get("passage")
    return passage if citation is None else passage.select(str(citation))


def _supplement(work: Work, option: str, file: str) -> Work:
    with _naming(path := _existing(file)):
        content = read_bytes(path)
        added: dict[str, Any] = {option: Supplement(file, tidy(decode(content)).splitlines())}
    sources = dict.fromkeys([*work.sources, _source(path.name, content)])
    return replace(work, sources=tuple(sources), **added)


def _read_folder(folder: Path, vocabulary: Vocabulary, reading: Reading) -> Passage:
    files, warnings = folder_contents(folder)
    works = {file.relative_to(folder): _read_file(file, vocabulary, reading).work for file in files}
    work = join_works(folder.resolve().name, works, warnings)
    return Passage(work, 0, len(work.lines))

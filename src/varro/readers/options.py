"""The options of every command that reads a text, and what they do to a passage."""

import os
from dataclasses import replace
from typing import Any, Literal, TypedDict, get_args

from varro.errors import VarroError
from varro.languages import LANGUAGES
from varro.readers.characters import tidy
from varro.readers.files import decode, read_bytes
from varro.readers.overruling import overrule
from varro.readers.paths import existing, naming, source_of
from varro.text import Form, Passage, Supplement, Vocabulary, Work

InputFormat = Literal[
    "text", "docx", "odt", "html", "pdf", "table", "tess", "tei", "pedecerto", "conllu", "betacode"
]


class Reading(TypedDict, total=False):
    """The options of every command that reads a text."""

    passage: str | None
    """Only these lines, by citation: 2.567-88, Aen. 2.567-588, book 2, or all."""
    language: Literal["latin", "greek"] | None
    """Override the language that Varro recognises."""
    form: Form | None
    """Override whether the text is verse or prose."""
    input_format: InputFormat | None
    """Override the file format that Varro recognises."""
    drop: str | None
    """Rows that are not the author's, as `varro read` numbers them: 3,7-9."""
    restore: str | None
    """Rows that were set aside but are the author's, by number or by kind: 2,heading."""
    corrections: str | os.PathLike[str] | None
    """A file of your own quantities and scansions, which override the scanner's."""
    metres: str | os.PathLike[str] | None
    """A file that defines further metres."""


def check(reading: Reading) -> None:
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


def recast(passage: Passage, vocabulary: Vocabulary, reading: Reading) -> Passage:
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


def narrow(passage: Passage, reading: Reading) -> Passage:
    """The lines that were asked for, with the files that go with them."""
    drop, restore = (str(reading.get(option) or "") for option in ("drop", "restore"))
    if drop or restore:
        passage = overrule(passage, drop, restore)
    for option in ("corrections", "metres"):
        if (file := reading.get(option)) is not None:
            passage = replace(passage, work=_supplement(passage.work, option, str(file)))
    citation = reading.get("passage")
    return passage if citation is None else passage.select(str(citation))


def _supplement(work: Work, option: str, file: str) -> Work:
    with naming(path := existing(file)):
        content = read_bytes(path)
        added: dict[str, Any] = {option: Supplement(file, tidy(decode(content)).splitlines())}
    sources = dict.fromkeys([*work.sources, source_of(path.name, content)])
    return replace(work, sources=tuple(sources), **added)

"""From what the page asks for to a call of a command, and the command line that equals it."""

import csv
import io
import math
import os
import re
import shlex
import subprocess
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from varro.catalogue.listing import list_works
from varro.errors import VarroError
from varro.support.options import chosen_seed
from varro.support.phrasing import some
from varro.web.files import FILE_KINDS, Input, UserFiles
from varro.web.forms import TYPED, Field, Form, form_of

MOST_TEXTS = 2000
_AUTHOR = re.compile(r"[^\W\d_][\w .'’()-]{0,80}")  # no slash, so that it cannot be a path
_WORDS = re.compile(r"[^\0\ud800-\udfff]{1,5000}")


class CommandCall(NamedTuple):
    command: str
    texts: list[Input]
    arguments: list[str]
    options: dict[str, Any]
    given: dict[str, Any]  # the options as the page names them, with the text's settings
    title: str
    files: Sequence[Input] = ()  # those that the options name
    # Texts that have settings of their own, which a command line cannot give for one among several
    settings: Mapping[Input, dict[str, Any]] = {}
    typed_labels: str = ""  # as CSV

    @property
    def command_line(self) -> str:
        flags = [
            word
            for name, value in self.options.items()
            for word in _option_words(f"--{name.replace('_', '-')}", value)
        ]
        like_a_flag = any(argument.startswith("-") for argument in self.arguments)
        rest = [*flags, "--", *self.arguments] if like_a_flag else [*self.arguments, *flags]
        words = ["varro", *self.command.split(), *rest]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _names_of(texts: Sequence[Input]) -> str:
    return some([text.title for text in texts], 3)


def _option_words(flag: str, value: Any) -> Iterator[str]:
    if isinstance(value, bool):
        yield flag if value else f"--no-{flag[2:]}"
    elif isinstance(value, list):
        yield from (flag, *value)
    else:
        yield from [f"{flag}={value}"] if str(value).startswith("-") else (flag, str(value))


def check_call(user_files: UserFiles, command: object, ids: object, given: object) -> CommandCall:
    if not (isinstance(command, str) and isinstance(ids, list) and isinstance(given, Mapping)):
        raise VarroError("A job needs a command, a list of texts and a table of options.")
    form = form_of(command)
    least, most = {"none": (0, 0), "one": (1, 1), "many": (1, MOST_TEXTS)}[form.texts]
    if len(ids) < least:
        raise VarroError("Choose the texts first.")
    if len(ids) > most:
        raise VarroError(f"Too many texts: {command} takes {most:,}.")
    texts = user_files.find(ids)
    alone = len(texts) == 1 and command != "compare"  # whose options reach --against too
    given = {**(user_files.settings_of(texts[0]) if alone else {}), **given}
    given = {name: value for name, value in given.items() if value not in (None, "", [])}
    options, files = _checked_options(user_files, form, given)
    settings = {
        text: _checked_options(user_files, form_of("read"), kept)[0]
        for text in (files if alone else [*texts, *files])
        if (kept := user_files.settings_of(text))
    }
    if command == "echoes" and "sources" not in options:  # so that its layer follows the library
        files += user_files.find([work.id for work in list_works() if work.present])
    words = [options.pop(name) for name in TYPED if name in options]
    arguments = words or [text.argument for text in texts]
    title = " ".join(words) or f"{_names_of(texts)} {options.get('passage', '')}".strip()
    if command == "generate":  # so that the command line gives the same text
        options["seed"], title = chosen_seed(options.get("seed")), "New Latin"
    if command.startswith("train "):
        # The same request resumes its training, and another at the same time has its own file.
        mark = zlib.crc32(ascii([texts, options]).encode()) % 10_000
        places = user_files.places("models", f"Network {mark}, {_names_of(texts)}.safetensors")
        options["output"] = str(next(path for path in places if not path.exists()))
    typed = given.get("labels")
    labels = _labels_table(texts, typed) if isinstance(typed, Mapping) else ""
    return CommandCall(command, texts, arguments, options, given, title, files, settings, labels)


def _checked_options(
    user_files: UserFiles, form: Form, given: Mapping[str, Any]
) -> tuple[dict[str, Any], list[Input]]:
    """The options as the function takes them, and the files or works that they name."""
    if unknown := given.keys() - form.fields.keys():
        raise VarroError(f"The page has no option '{min(unknown)[:50]}' for {form.command}.")
    options: dict[str, Any] = {}
    files: list[Input] = []
    for name, field in form.fields.items():
        if name not in given:
            if field.required:
                raise VarroError(f"Fill in --{name} first.")
        elif name == "labels" and isinstance(given[name], Mapping):
            continue  # typed beside the texts: the job writes their file
        elif field.kind in FILE_KINDS:
            options[name], found = _chosen_files(user_files, field, given[name])
            files += found
        elif (value := _checked(field, given[name])) != field.default:
            options[name] = value
    return options, files


def _labels_table(texts: Sequence[Input], labels: Mapping[str, Any]) -> str:
    rows = [
        (text.id if text.argument == text.id else text.title, labels[text.id])
        for text in texts
        if text.id in labels
    ]
    if not rows or not all(_is_words(label) for _, label in rows):
        raise VarroError("Type a label beside each text that you know, or choose a file of them.")
    table = io.StringIO()
    csv.writer(table).writerows([("text", "label"), *rows])
    return table.getvalue()


def check_download(ids: object, mirror: str | None) -> CommandCall:
    """``mirror`` is the server's own setting, and never the page's."""
    ids = ids if isinstance(ids, list) else []
    works = [Input(work.id, work.id, work.title) for work in list_works() if work.id in ids]
    if not works or len(works) != len(ids):
        raise VarroError("Choose a work that the library lists.")
    options = {"mirror": mirror} if mirror else {}
    arguments = ["download", *(work.id for work in works)]
    return CommandCall("library", works, arguments, options, {}, _names_of(works))


def _chosen_files(user_files: UserFiles, field: Field, value: Any) -> tuple[Any, list[Input]]:
    """The value of an option that could name a path, and the files or works that it stands for."""
    values = value if field.many and isinstance(value, list) else [value]
    named = [field.name == "candidates" and _is_author(item) for item in values]
    if all(named):
        return values, []
    if any(named):
        raise VarroError("Choose Varro's authors or texts as --candidates, not both.")
    found = user_files.find(values, field.kind)
    return [item.argument for item in found] if field.many else found[0].argument, found


def _checked(field: Field, value: Any) -> Any:
    wanted, fits = {
        "switch": ("yes or no", type(value) is bool),
        "integer": ("a whole number", type(value) is int and abs(value) < 2**63),
        "number": ("a number", _is_number(value)),
        "choice": (f"one of {', '.join(field.choices)}", value in field.choices),
        "words": ("a few words", _is_words(value)),
    }[field.kind]
    if not fits:
        raise VarroError(f"--{field.name.replace('_', '-')} must be {wanted}.")
    return float(value) if field.kind == "number" else value


def _is_words(value: object) -> bool:
    return isinstance(value, str) and bool(_WORDS.fullmatch(value))


def _is_author(name: object) -> bool:
    return isinstance(name, str) and bool(_AUTHOR.fullmatch(name))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 2**63 and math.isfinite(value)

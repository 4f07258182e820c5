"""The commands and options that the page offers. Nothing else reaches a function."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from varro.commands import COMMANDS, TRAINERS
from varro.errors import VarroError
from varro.support.parameters import Option, may_be_path, options_of, typable

# Each command's chief options and, after the bar, the others.
_OFFERED = {
    "analyse": "| candidates reference sources",
    "attribute": "candidates window | model",
    "verify": "author window | candidates model",
    "hands": "parts |",
    "surprise": "reference | method order without_twins",
    "scan": "| metre pattern licence caesura",
    "rhythm": "|",
    "tag": "| model score",
    "echoes": "sources | top only",
    "search": "query lemma near within | exact only limit skip",
    "read": "|",
    "features": "set list | ngram skip most_frequent culling sample",
    "compare": "view against step set | distance most_frequent culling ngram skip sample draws "
    "labels column seed",
    "classify": "labels | set column ignore_missing group folds classifier ngram skip "
    "most_frequent culling seed",
    "explain": "model | method author compare top seed",
    "train additive": "| encoding epochs seed",
    "generate": "author form prompt lines | include words seed temperature guidance grammar "
    "allow_borrowing",
    "fill": "verse author | metre top",
}
SETTINGS = ("language", "form", "input_format", "metres", "drop", "restore")  # kept with a text
TYPED = ("query", "verse")  # what some commands take in place of a text
_OF_READING = ("passage", *SETTINGS)
# The options that could name a path: the kind of file that they take instead, and their help.
_FILE_OPTIONS = {
    "candidates": ("texts", "Some of Varro's authors; or your own texts, named Author_Title."),
    "reference": ("texts", "Find what is strange beside this text. A short passage may need one."),
    "against": ("texts", "The candidates for rolling, or the second group for zeta."),
    "sources": ("texts", "The works that it may recall, in place of all that you have downloaded."),
    "within": ("texts", "The texts to search, in place of all that you have downloaded."),
    "labels": ("labels", "A spreadsheet with a column of the texts' names and a column of labels."),
    "metres": ("metres", "A file that defines further metres."),
    "model": ("models", "A model that Varro has trained."),
}
_HELP = {
    "query": "",
    "verse": "With ... for the lost word. Lines before and after it help: divide them with /.",
    "list": "List what was counted for this feature. To fill it in, click a figure in the result.",
}
_KINDS: dict[Any, str] = {
    list[str]: "words",
    bool: "switch",
    int: "integer",
    float: "number",
    str: "words",
}


class Field(NamedTuple):
    name: str
    kind: str  # one of _KINDS, "choice", or a kind of file
    many: bool
    choices: tuple[str, ...]
    default: Any
    required: bool
    help: str
    group: Literal["chief", "other", "reading"]


class Form(NamedTuple):
    command: str
    about: str
    texts: Literal["none", "one", "many"]
    fields: dict[str, Field]


def function_of(command: str) -> Callable[..., Any]:
    kind = command.removeprefix("train ")
    return (COMMANDS if kind == command else TRAINERS)[kind].load()


def forms() -> list[Form]:
    return list(map(form_of, _OFFERED))


@cache
def form_of(command: str) -> Form:
    if command not in _OFFERED:
        raise VarroError(f"The page has no command '{command[:50]}'.")
    function = function_of(command)
    options = options_of(function)
    own = {option.name: option for option in options if not option.of_reading}
    first = next(iter(inspect.signature(function).parameters.values()))
    if first.name in TYPED:
        own[first.name], options = Option(first.name, str, first.default, "", False), []
    chief, others = (names.split() for names in _OFFERED[command].split("|"))
    fields = [
        *(_field(own[name], "chief") for name in chief),
        *(_field(own[name], "other") for name in others),
        *(_field(o, "reading") for o in options if o.of_reading and o.name in _OF_READING),
    ]
    takes_none = first.kind is first.KEYWORD_ONLY or first.name in TYPED
    several = first.kind is first.VAR_POSITIONAL and command != "explain"
    return Form(
        command,
        (inspect.getdoc(function) or "").partition("\n")[0],
        "none" if takes_none else "many" if several else "one",
        {field.name: field for field in fields},
    )


def _field(option: Option, group: Literal["chief", "other", "reading"]) -> Field:
    hint, help = typable(option.hint), _HELP.get(option.name, option.help)
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    if may_be_path(option.hint):
        kind, help = _FILE_OPTIONS[option.name]
    else:
        kind = "choice" if choices else _KINDS[hint]
    if option.name == "set":  # suggestions only, since several may be joined
        from varro.stylometry.sets.choice import SETS

        choices = tuple(SETS)
    default = None if option.required else option.default
    many = get_origin(hint) is list and kind != "words"  # words are typed together
    return Field(option.name, kind, many, choices, default, option.required, help, group)

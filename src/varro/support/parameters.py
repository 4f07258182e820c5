"""A command's options, read from its function, for the command line and the page alike."""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from docstring_parser import DocstringStyle, parse_from_object

STREAM = "on_line"  # not an option: a function that takes it shows each line as it is made


class Option(NamedTuple):
    name: str
    hint: Any
    default: Any  # inspect.Parameter.empty if the option must be given
    help: str
    of_reading: bool  # one of those that every command shares

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty


def options_of(function: Callable[..., Any]) -> list[Option]:
    """The keywords of ``function``, then those that its ``**reading`` stands for."""
    hints, helps, options = get_type_hints(function), _helps(function), []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and name != STREAM:
            hint = hints.get(name, str)
            options.append(Option(name, hint, parameter.default, helps.get(name, ""), False))
        elif parameter.kind is parameter.VAR_KEYWORD:
            (shared,) = get_args(hints[name])
            described = _helps(shared)
            options += (
                Option(key, hint, None, described.get(key, ""), True)
                for key, hint in get_type_hints(shared).items()
            )
    return options


def _helps(described: Any) -> dict[str, str]:
    entries = parse_from_object(described, DocstringStyle.GOOGLE).params
    return {entry.arg_name: " ".join((entry.description or "").split()) for entry in entries}


def _alternatives(hint: Any) -> list[Any]:
    union = get_origin(hint) in (Union, UnionType)
    return [kind for kind in (get_args(hint) if union else [hint]) if kind is not NoneType]


def may_be_path(hint: Any) -> bool:
    return (
        hint is Path
        or (get_origin(hint) or hint) is os.PathLike
        or any(map(may_be_path, get_args(hint)))
    )


def typable(hint: Any) -> Any:
    """What of ``hint`` can be typed at a prompt. Whatever may be a path is a plain string."""
    kinds = _alternatives(hint)
    for kind in kinds:
        if get_origin(kind) in (list, Sequence, Iterable, Collection):
            return list[typable(get_args(kind)[0])]  # type: ignore[misc]
    if any(kind is str or (get_origin(kind) or kind) is os.PathLike for kind in kinds):
        return str
    simple = (bool, int, float, Path, Literal, tuple)
    return reduce(or_, [kind for kind in kinds if (get_origin(kind) or kind) in simple] or [str])


def as_given(value: Any, hint: Any) -> Any:
    """One word alone is a string, where a function takes either a string or a list."""
    alone = isinstance(value, list) and len(value) == 1
    return value[0] if alone and str in _alternatives(hint) else value

"""Derives a command's options from the signature and docstring of its function."""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from cyclopts import Group, Parameter

from varro.cli.output import EXPORTS, Destination, check_output, print_line
from varro.report.files import FORMATS

_OPTIONS = Group("Options", sort_key=1)
_READING = Group("Reading the text", sort_key=2)
_OUTPUT = Group("Output", sort_key=3)
_OUTPUT_FLAGS = ("--output", "-o")
_STREAM = "on_line"  # not an option: a function that takes it shows each line as it is made


def adapt(function: Callable[..., Any]) -> Callable[..., None]:
    """``function`` as cyclopts should see it: with types that can be typed, and with an output."""
    hints = get_type_hints(function)
    own = inspect.signature(function).parameters
    formats = (*FORMATS, *EXPORTS.get(function.__name__, ()))

    def command(*texts: Any, format: str | None = None, **options: Any) -> None:
        inputs = [*texts, *(value for name, value in options.items() if name != "output")]
        output = options.get("output") if "output" in own else options.pop("output", None)
        if output not in (None, "-"):
            check_output(output, inputs)
        destination = Destination.choose(None if "output" in own else output, format, formats)
        options = {name: _as_given(value, hints.get(name)) for name, value in options.items()}
        if _STREAM in own and destination == Destination(None, "text"):
            options[_STREAM] = print_line
        destination.deliver(function(*texts, **options))

    parameters = [
        _adapt(parameter, hints.get(name, str))
        for name, parameter in own.items()
        if name != _STREAM
    ]
    parameters += (p for p in _output_options(formats) if p.name not in own)
    command.__signature__ = inspect.Signature(sorted(parameters, key=lambda p: p.kind))  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = function.__doc__
    return command


def _adapt(parameter: inspect.Parameter, hint: Any) -> inspect.Parameter:
    if parameter.kind is parameter.VAR_KEYWORD:
        return parameter.replace(annotation=Annotated[hint, Parameter(group=_READING)])
    if parameter.kind is not parameter.KEYWORD_ONLY:
        many = parameter.kind is parameter.VAR_POSITIONAL
        kind = parameter.kind if many else parameter.POSITIONAL_ONLY
        return parameter.replace(kind=kind, annotation=_typable(hint))
    typable = _typable(hint)
    settings = Parameter(
        name=_OUTPUT_FLAGS if parameter.name == "output" else None,
        group=_OUTPUT if parameter.name == "output" else _OPTIONS,
        consume_multiple=get_origin(typable) is list,
        negative=() if parameter.default is False or typable is not bool else None,
        show_default=bool(parameter.default) and parameter.default is not parameter.empty,
        json_list=False,
    )
    optional = typable | None if parameter.default is None else typable
    return parameter.replace(annotation=Annotated[optional, settings])


def _output_options(formats: Sequence[str]) -> Iterable[inspect.Parameter]:
    format = Parameter(group=_OUTPUT, help=f"One of: {', '.join(formats)}.")
    output = Parameter(
        name=_OUTPUT_FLAGS,
        group=_OUTPUT,
        help="Write to this file, in the format of its suffix. .svg, .pdf and .png save a chart.",
    )
    for name, settings in (("format", format), ("output", output)):
        annotation = Annotated[str | None, settings]
        yield inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )


def _alternatives(hint: Any) -> list[Any]:
    union = get_origin(hint) in (Union, UnionType)
    return [kind for kind in (get_args(hint) if union else [hint]) if kind is not NoneType]


def _typable(hint: Any) -> Any:
    """What of ``hint`` can be typed at a prompt. Whatever may be a path is a plain string."""
    kinds = _alternatives(hint)
    for kind in kinds:
        if get_origin(kind) in (list, Sequence, Iterable, Collection):
            return list[_typable(get_args(kind)[0])]  # type: ignore[misc]
    if any(kind is str or (get_origin(kind) or kind) is os.PathLike for kind in kinds):
        return str
    simple = (bool, int, float, Path, Literal, tuple)
    return reduce(or_, [kind for kind in kinds if (get_origin(kind) or kind) in simple] or [str])


def _as_given(value: Any, hint: Any) -> Any:
    """One word alone is a string, where a function takes either a string or a list."""
    alone = isinstance(value, list) and len(value) == 1
    return value[0] if alone and str in _alternatives(hint) else value

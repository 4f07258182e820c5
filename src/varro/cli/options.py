"""Presents a command's function to cyclopts, with the options for its output."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, get_origin, get_type_hints

from cyclopts import Group, Parameter

from varro.cli.output import EXPORTS, Destination, check_output, print_line
from varro.report.files import FORMATS
from varro.support.parameters import STREAM, Option, as_given, options_of, typable

_OPTIONS = Group("Options", sort_key=1)
_READING = Group("Reading the text", sort_key=2)
_OUTPUT = Group("Output", sort_key=3)
_OUTPUT_FLAGS = ("--output", "-o")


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
        options = {name: as_given(value, hints.get(name)) for name, value in options.items()}
        if STREAM in own and destination == Destination(None, "text"):
            options[STREAM] = print_line
        if report := function(*texts, **options):
            destination.deliver(report)

    parameters = [*_positionals(own.values(), hints), *map(_keyword, options_of(function))]
    if hints.get("return") is not type(None):
        parameters += (p for p in _output_options(formats) if p.name not in own)
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = function.__doc__
    return command


def _positionals(
    parameters: Iterable[inspect.Parameter], hints: dict[str, Any]
) -> Iterable[inspect.Parameter]:
    for parameter in parameters:
        if parameter.kind < parameter.KEYWORD_ONLY:
            many = parameter.kind is parameter.VAR_POSITIONAL
            hint = typable(hints.get(parameter.name, str))
            yield parameter.replace(
                kind=parameter.kind if many else parameter.POSITIONAL_ONLY,
                annotation=Annotated[hint, Parameter(show_default=False)],
            )


def _keyword(option: Option) -> inspect.Parameter:
    name, kind, default = option.name, typable(option.hint), option.default
    settings = Parameter(
        name=_OUTPUT_FLAGS if name == "output" else None,
        group=_OUTPUT if name == "output" else _READING if option.of_reading else _OPTIONS,
        help=option.help,
        consume_multiple=get_origin(kind) is list,
        negative=() if default is False or kind is not bool else None,
        show_default=bool(default) and not option.required,
        json_list=False,
    )
    annotation = Annotated[kind | None if default is None else kind, settings]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _output_options(formats: Sequence[str]) -> Iterable[inspect.Parameter]:
    helps = {
        "format": f"One of: {', '.join(formats)}.",
        "output": "Write to this file, in the format of its suffix. "
        ".xlsx saves every table, and .svg, .pdf and .png a chart.",
    }
    for name, help in helps.items():
        flags = _OUTPUT_FLAGS if name == "output" else None
        annotation = Annotated[str | None, Parameter(flags, group=_OUTPUT, help=help)]
        yield inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )

"""The ``varro`` command. It imports only the analysis that is asked for."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from cyclopts import App, CycloptsError

import varro
from varro.commands import COMMANDS, TRAINERS, Command
from varro.errors import VarroError
from varro.support.threads import ONE_THREAD

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_TRAIN = "Train a model on your own texts."
_EPILOGUE = """\
TEXT is a file, a folder, - for standard input, or a work in the library (vergil/aeneid).
`varro COMMAND --help` lists a command's options."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None:  # the process is Varro's alone, and its texts make little garbage
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)  # which spares the collections at exit
        if words[:1] != ["train"]:  # whose products are large
            for name, value in ONE_THREAD.items():
                os.environ.setdefault(name, value)
    try:
        _build(words)(words)
        sys.stdout.flush()
    except (VarroError, CycloptsError) as error:
        _complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for Python's last flush
        return PIPE_CLOSED
    except OSError as error:
        _complain(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
        return BAD_INPUT
    return 0


def _complain(message: str) -> None:
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in message.split("\n"))
    print("varro:", "\n".join(lines), file=sys.stderr)


def _build(words: list[str]) -> App:
    app = App(
        name="varro",
        help="A workbench for the style of Latin and Greek texts.",
        help_epilogue=_EPILOGUE,
        help_format="plaintext",
        version=varro.__version__,
        print_error=False,
        exit_on_error=False,
        verbose=False,
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )
    usage = "Usage: varro train KIND TEXT... -o MODEL"
    train = App(name="train", help=_TRAIN, usage=usage, sort_key=len(COMMANDS))
    app.command(train)
    chosen = [word for word in words if word not in app.help_flags][:2]
    if chosen[:1] == ["train"]:
        _offer(train, TRAINERS, chosen[1:], "kind of model")
    else:
        _offer(app, COMMANDS, chosen, "command")
    return app


def _offer(app: App, commands: Mapping[str, Command], words: list[str], noun: str) -> None:
    """Give ``app`` the command that ``words`` name or, for its help, a list of them all."""
    if not words or words[0].startswith("-"):
        for place, (name, command) in enumerate(commands.items()):
            app.command(App(name=name, help=command.summary, sort_key=place))
    elif words[0] in commands:
        from varro.cli.options import adapt

        app.command(adapt(commands[words[0]].load()), name=words[0], help_format="markdown")
    else:
        names = [*commands, *(name for name in app if not name.startswith("-"))]
        guesses = get_close_matches(words[0], names, n=1)
        advice = f"Did you mean '{guesses[0]}'?" if guesses else f"Choose from: {', '.join(names)}."
        raise VarroError(f"There is no {noun} '{words[0]}'. {advice}")

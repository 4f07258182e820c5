"""Checks on what the user asked for."""

from collections.abc import Collection

from varro.errors import VarroError


def check_choice(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise VarroError(f"There is no --{option} '{value}'. Choose from: {', '.join(choices)}.")


def check_at_least(least: int, **options: float | None) -> None:
    for option, value in options.items():
        if value is not None and not value >= least:
            raise VarroError(f"--{option.replace('_', '-')} must be at least {least}, not {value}.")


def check_unused(reason: str, **options: object) -> None:
    """Refuse options that would have no effect."""
    for option, value in options.items():
        if value:
            raise VarroError(f"--{option.replace('_', '-')} {reason}.")

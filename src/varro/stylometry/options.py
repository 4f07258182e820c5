"""Checks on options that have no upper limit, or that exclude each other."""

from varro.errors import VarroError


def check_at_least(least: int, **options: float | None) -> None:
    for option, value in options.items():
        if value is not None and not value >= least:
            raise VarroError(f"--{option.replace('_', '-')} must be at least {least}, not {value}.")


def check_unused(reason: str, **options: object) -> None:
    """Refuse options that would have no effect."""
    for option, value in options.items():
        if value:
            raise VarroError(f"--{option.replace('_', '-')} {reason}.")

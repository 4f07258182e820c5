"""Checks on the values of a command's options."""

import secrets
from collections.abc import Collection

from varro.errors import VarroError

MOST_SEED = 2**31 - 1


def check_choice(option: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise VarroError(f"There is no --{option} '{value}'. Choose from: {', '.join(choices)}.")


def check_range(option: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise VarroError(f"--{option} must be from {least:,} to {most:,}, not {value:,}.")


def chosen_seed(seed: int | None) -> int:
    """``seed``, checked; or else a new one that is short enough to type."""
    check_range("seed", seed, 0, MOST_SEED)
    return secrets.randbelow(1_000_000) if seed is None else seed


def check_at_least(least: int, **options: float | None) -> None:
    for option, value in options.items():
        if value is not None and not value >= least:
            raise VarroError(f"--{option.replace('_', '-')} must be at least {least}, not {value}.")


def check_unused(reason: str, **options: object) -> None:
    """Refuse options that would have no effect."""
    for option, value in options.items():
        if value:
            raise VarroError(f"--{option.replace('_', '-')} {reason}.")

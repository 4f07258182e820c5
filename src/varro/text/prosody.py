"""What the scanner needs to know of a language. ``varro.languages`` has Latin's and Greek's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, eq=False)
class Prosody:
    quantity_marks: str  # the diacritics that normalised forms lack, and that bind the scanner
    respell: Callable[[list[str]], list[str]]  # a text's forms, with what its spelling implies
    pronounce: Callable[[str, int | None], Sequence[str]]  # a form's sounds, in so many syllables
    writes_accents: bool  # otherwise the stress follows from the weights, and may clash with ictus
    writes_elision: bool  # otherwise an elided word is written in full, and runs into the next
    weak_final_s: bool  # it may fail to make position
    mute_and_liquid_make_position: bool  # as a rule, in epic
    has_digamma: bool
    weak_caesura_is_main: bool  # otherwise a hexameter prefers the fourth foot to a weak third
    has_bridges: bool  # Hermann's, Naeke's and Hilberg's

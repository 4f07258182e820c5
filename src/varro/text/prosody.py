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
    shortens_final_o: bool  # more and more, in the course of its history
    endings_need_grammar: bool  # for their length, which the spelling does not show: mensa, mensā
    weak_final_s: bool  # it may fail to make position
    mute_and_liquid_make_position: bool  # as a rule, in epic
    hiatus_is_a_grecism: bool  # so that it comes with others, or with a spondaic fifth foot
    has_digamma: Callable[[str], bool] | None  # whether a form once began with that consonant
    weak_caesura_is_main: bool  # otherwise a hexameter prefers the fourth foot to a weak third
    has_bridges: bool  # Hermann's, Naeke's, Hilberg's and Porson's
    prepositives: frozenset[str]  # without diacritics: words that lean on the next
    postpositives: frozenset[str]  # and on the one before

"""The features that count as evidence, by channel.

A trait gives each word a label, or none. A feature is a trait with one label: ``word:arma``.
No trait sees punctuation, capitals, an editor's spelling or the letters of a name.
Saved profiles refer to traits by name, so a trait that changes its meaning takes a new name.
"""

from collections.abc import Callable
from typing import NamedTuple

from varro.authorship.features.labels import Labels
from varro.authorship.features.observation import Observed

METRE, SOUND, FUNCTION_WORDS, VOCABULARY, SYNTAX = CHANNELS = (
    "metre",
    "sound",
    "function words",
    "vocabulary",
    "syntax",
)


class Trait(NamedTuple):
    channel: str
    labels: Callable[[Observed], Labels]


_ANY_TEXT = {
    "junction": Trait(SOUND, lambda text: text.final.then(text.initial)),
    "initials": Trait(SOUND, lambda text: text.initial.runs(2)),
    "function word": Trait(FUNCTION_WORDS, lambda text: text.function),
    "function pair": Trait(FUNCTION_WORDS, lambda text: text.function.runs(2)),
    "word": Trait(VOCABULARY, lambda text: text.content),
    "stem": Trait(VOCABULARY, lambda text: text.content.map(lambda word: word[:5])),
    "ending": Trait(SYNTAX, lambda text: text.ending),
}
_PROSE = {
    "prefix": Trait(VOCABULARY, lambda text: text.content.map(lambda word: word[:3])),
    "suffix": Trait(SYNTAX, lambda text: text.content.map(lambda word: word[-3:])),
    "frames": Trait(SYNTAX, lambda text: text.frame.runs(2)),
}
_VERSE = {
    "shape": Trait(METRE, lambda text: text.shape),
    "elided": Trait(METRE, lambda text: text.frame.where(text.scansion.words.elided)),
    "placed ending": Trait(SYNTAX, lambda text: text.ending.then(text.shape, 0)),
}
_LATIN_PROSE = {
    "part of speech": Trait(SYNTAX, lambda text: text.upos),
    "two parts of speech": Trait(SYNTAX, lambda text: text.upos.runs(2)),
    "three parts of speech": Trait(SYNTAX, lambda text: text.upos.runs(3)),
    "inflections": Trait(SYNTAX, lambda text: text.inflection.runs(2)),
    "agreement": Trait(SYNTAX, lambda text: text.agreement),
}
_LATIN_VERSE = {
    "part of speech": Trait(SYNTAX, lambda text: text.upos),
    "placed part of speech": Trait(SYNTAX, lambda text: text.upos.then(text.shape, 0)),
    "placed inflection": Trait(SYNTAX, lambda text: text.inflection.then(text.position, 0)),
    "placed parts of speech": Trait(SYNTAX, lambda text: text.position.then(text.upos.runs(2), 0)),
}
TRAITS = {
    ("latin", "verse"): _ANY_TEXT | _VERSE | _LATIN_VERSE,
    ("latin", "prose"): _ANY_TEXT | _PROSE | _LATIN_PROSE,
    ("greek", "verse"): _ANY_TEXT | _VERSE,
    ("greek", "prose"): _ANY_TEXT | _PROSE,
}


def sound_runs(word: str) -> list[str]:
    """The runs of two to four sounds in a word, with _ for its edges."""
    padded = f"_{word}_"
    return [padded[i : i + n] for n in (2, 3, 4) for i in range(len(padded) - n + 1)]

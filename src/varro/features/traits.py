"""The features that count as evidence, by channel.

A trait gives each word a label, or none. A feature is a trait with one label: ``word:arma``.
No trait sees punctuation, capitals, an editor's spelling or the letters of a name.
Saved profiles refer to traits by name, so a trait that changes its meaning takes a new name.
"""

from collections.abc import Callable
from typing import NamedTuple

from varro.document import Document
from varro.features.labels import Labels
from varro.features.observation import (
    agreement,
    content,
    ending,
    final,
    frame,
    function,
    head,
    inflection,
    initial,
    position,
    shape,
    tail,
    upos,
    word_class,
)
from varro.features.rhythm import cadence, hiatus

METRE, SOUND, FUNCTION_WORDS, VOCABULARY, SYNTAX = CHANNELS = (
    "metre",
    "sound",
    "function words",
    "vocabulary",
    "syntax",
)


class Trait(NamedTuple):
    channel: str
    labels: Callable[[Document], Labels]


_ANY_TEXT = {
    "junction": Trait(SOUND, lambda text: final(text).then(initial(text))),
    "long junction": Trait(SOUND, lambda text: tail(text).then(head(text))),
    "initials": Trait(SOUND, lambda text: initial(text).runs(2)),
    "function word": Trait(FUNCTION_WORDS, function),
    "function pair": Trait(FUNCTION_WORDS, lambda text: function(text).runs(2)),
    "word": Trait(VOCABULARY, content),
    "stem": Trait(VOCABULARY, lambda text: content(text).map(lambda word: word[:5])),
    "ending": Trait(SYNTAX, ending),
}
_PROSE = {
    "frames": Trait(SYNTAX, lambda text: frame(text).runs(2)),
    "frames apart": Trait(SYNTAX, lambda text: frame(text).then(frame(text), 2)),
}
_VERSE = {
    "shape": Trait(METRE, shape),
    "elided": Trait(METRE, lambda text: frame(text).where(text.scansion.words.elided)),
    "two shapes": Trait(METRE, lambda text: shape(text).runs(2)),
    "placed function word": Trait(
        FUNCTION_WORDS, lambda text: function(text).then(position(text), 0)
    ),
    "placed ending": Trait(SYNTAX, lambda text: ending(text).then(shape(text), 0)),
}
_TAGGED = {
    "part of speech": Trait(SYNTAX, upos),
    "three word classes": Trait(SYNTAX, lambda text: word_class(text).runs(3)),
}
_TAGGED_PROSE = _TAGGED | {
    "two parts of speech": Trait(SYNTAX, lambda text: upos(text).runs(2)),
    "inflections": Trait(SYNTAX, lambda text: inflection(text).runs(2)),
    "agreement": Trait(SYNTAX, agreement),
}
_TAGGED_VERSE = _TAGGED | {
    "placed part of speech": Trait(SYNTAX, lambda text: upos(text).then(shape(text), 0)),
    "placed parts of speech": Trait(
        SYNTAX, lambda text: position(text).then(upos(text).runs(2), 0)
    ),
}
_GREEK_RHYTHM = {"cadence": Trait(SOUND, cadence), "hiatus": Trait(SOUND, hiatus)}
TRAITS = {
    ("latin", "verse"): _ANY_TEXT | _VERSE | _TAGGED_VERSE,
    ("latin", "prose"): _ANY_TEXT | _PROSE | _TAGGED_PROSE,
    ("greek", "verse"): _ANY_TEXT | _VERSE,
    ("greek", "prose"): _ANY_TEXT | _PROSE | _TAGGED_PROSE | _GREEK_RHYTHM,
}

# These three give a word several features, or a share in its line's: see ``tally.find``.
SOUNDS, LINE, FEET = "sounds", "line", "feet"


def channels(language: str, form: str) -> dict[str, str]:
    """Every trait that is counted in a kind of text, with its channel, in the channels' order."""
    found = {name: trait.channel for name, trait in TRAITS[language, form].items()}
    found |= {SOUNDS: SOUND, **({LINE: METRE, FEET: METRE} if form == "verse" else {})}
    return dict(sorted(found.items(), key=lambda item: CHANNELS.index(item[1])))


def sound_runs(word: str) -> list[str]:
    """The runs of two to four sounds in a word, with _ for its edges."""
    padded = f"_{word}_"
    return [padded[i : i + n] for n in (2, 3, 4) for i in range(len(padded) - n + 1)]

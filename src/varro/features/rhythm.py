"""The rhythm of prose: measured at an editor's stops, and as traits that do without them."""

import numpy as np

from varro.document import Document, per_document
from varro.errors import VarroError
from varro.features.labels import NONE, Labels
from varro.features.measures import Hits, Measure, Measures
from varro.languages import normalise
from varro.metre.prosody.letters import Letters
from varro.rhythm.endings import Endings, endings_of, last_words
from varro.rhythm.hiatus import junctions
from varro.rhythm.types import CURSUS, TYPES
from varro.support.arrays import Ints

_FINAL_VOWELS = ("αι", "ει", "οι", "ου", "η", "ω", "α")
_STAND_SECOND = [normalise(word) for word in ("δέ", "δ᾽", "γάρ", "οὖν")]


def rhythmical(text: Document) -> Measures:
    """What `varro rhythm` counts: each kind of ending among clauses, and of hiatus among words."""
    clausulae, spans = text.clausulae, text.passage.spans
    if not len(counted := clausulae.counted):
        raise VarroError(f"{text.name} has no clause whose ending can be counted.")
    first, last = clausulae.words_of(counted)
    endings = Hits(spans[first, 0], spans[last, 1], np.ones(len(counted), int))
    words = Hits(spans[:, 0], spans[:, 1], np.ones(len(spans), int))
    traits = [("ending", Labels(clausulae.type[counted], clausulae.types.names), endings)]
    if clausulae.cursus is not None:
        traits.append(("cursus", Labels(clausulae.cursus[counted], CURSUS), endings))
    if clausulae.junctions is not None:
        traits.append(("hiatus_after", _final_vowel(text).where(clausulae.hiatus), words))
    return {
        f"{trait}_{name.replace(' ', '_')}": Measure(among.where(labels.codes == code), among)
        for trait, labels, among in traits
        for code, name in enumerate(labels.names)
    }


def _final_vowel(text: Document) -> Labels:
    """Which of the long vowels and diphthongs ends each Greek word."""
    bare = np.array(Letters(text.forms).bare)
    ends = [np.strings.endswith(bare, vowel) for vowel in _FINAL_VOWELS]
    return Labels(np.select(ends, range(len(ends)), NONE), _FINAL_VOWELS)[text.form_of_word]


def _at_pauses(text: Document, labels: Labels) -> Labels:
    codes = np.full(len(text.passage.word_ids), NONE)
    codes[_pauses(text)] = labels.codes
    return Labels(codes, labels.names)


@per_document
def _pauses(text: Document) -> Ints:
    """The Greek words that end a clause: those two before δέ, γάρ or οὖν, which stand second."""
    return np.flatnonzero(np.isin(text.forms, _STAND_SECOND)[text.form_of_word][2:])


def _rows(text: Document) -> Ints:
    return last_words(np.zeros_like(_pauses(text)), _pauses(text) + 1)


@per_document
def _endings(text: Document) -> Endings:
    return endings_of(_rows(text), text.unpunctuated_quantities, text.language.prosody)


def cadence(text: Document) -> Labels:
    types = TYPES[text.language.name]
    return _at_pauses(text, Labels(types.of(_endings(text).shapes), types.names))


def hiatus(text: Document) -> Labels:
    return _final_vowel(text).where(junctions(text.passage, text.unpunctuated_quantities).hiatus)

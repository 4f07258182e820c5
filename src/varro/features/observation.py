"""What is known of each word of a document: its class, its sound, its place, its grammar."""

from collections.abc import Callable

import numpy as np

from varro.document import Document, per_document
from varro.features.labels import NONE, Labels
from varro.features.words import Word, classify
from varro.grammar import Tag
from varro.languages import GREEK
from varro.metre import quantities_of

PROSE = "prose"  # stands where a line of verse has its metre
_ECHO = 250  # a stem that comes back within this many words is the subject speaking, not the style
_FARTHEST_AGREEMENT = 5


@per_document
def classes(text: Document) -> list[Word]:
    """Of each of the document's ``forms``."""
    return classify(text.forms, text.language)


def _each(text: Document, label: Callable[[Word], str]) -> Labels:
    return Labels.of(map(label, classes(text)))[text.form_of_word]


@per_document
def function(text: Document) -> Labels:
    return _each(text, lambda word: word.function + word.enclitic)


@per_document
def content(text: Document) -> Labels:
    words = _each(text, lambda word: word.content)
    return words.where(~words.map(lambda word: word[:5]).repeats(_ECHO))


@per_document
def ending(text: Document) -> Labels:
    return _each(text, lambda word: word.content and f"-{word.content[-2:]}")


@per_document
def frame(text: Document) -> Labels:
    """A function word, or the ending of any other."""
    return _each(text, lambda w: (w.function or (w.content and f"-{w.content[-2:]}")) + w.enclitic)


@per_document
def sound(text: Document) -> Labels:
    if text.language is GREEK:  # which is spelt as it sounds
        return content(text)
    return content(text).map(lambda word: "".join(text.language.pronounce(word)))


@per_document
def head(text: Document) -> Labels:
    """The first two letters."""
    return _each(text, lambda word: word.letters[:2])


@per_document
def tail(text: Document) -> Labels:
    """The last two."""
    return _each(text, lambda word: (word.letters + word.enclitic)[-2:])


def initial(text: Document) -> Labels:
    return head(text).map(lambda letters: letters[0])


def final(text: Document) -> Labels:
    return tail(text).map(lambda letters: letters[-1])


@per_document
def metre(text: Document) -> Labels:
    """That of the word's line: none if it does not scan, and ``PROSE`` for prose."""
    if text.passage.form == "prose":
        return Labels(np.zeros(len(text.passage.word_ids), np.int32), [PROSE])
    return Labels.of(text.scansion.kind)[text.passage.line_of_word]


@per_document
def position(text: Document) -> Labels:
    """The metre, and the place in it at which the word starts."""
    return metre(text).then(Labels.of_numbers(text.scansion.words.place), 0)


@per_document
def shape(text: Document) -> Labels:
    """The word's position, its quantities and whether it is elided."""
    words = text.scansion.words
    shapes = Labels.of_numbers(2 * words.shape + words.elided)
    return position(text).then(shapes.map(_spell_shape), 0)


def _each_tag(text: Document, label: Callable[[Tag], str]) -> Labels:
    tagging = text.unpunctuated_tags
    ids = tagging.tag_ids[np.searchsorted(tagging.hosts, np.arange(len(text.form_of_word)))]
    used, tags = np.unique(ids, return_inverse=True)
    return Labels.of(label(tagging.tag_table[i]) for i in used.tolist())[tags]


@per_document
def upos(text: Document) -> Labels:
    return _each_tag(text, lambda tag: tag.upos)


def word_class(text: Document) -> Labels:
    """A function word, or the part of speech of any other."""
    return _each(text, lambda w: w.function and w.function + w.enclitic).or_else(upos(text))


@per_document
def inflection(text: Document) -> Labels:
    """The mood or verb form, or else the part of speech; and the case."""
    return _each_tag(
        text,
        lambda tag: (
            (_values(tag, "Mood") or _values(tag, "VerbForm") or tag.upos) + _values(tag, "Case")
        ),
    )


@per_document
def agreement(text: Document) -> Labels:
    """The distance to, and the part of speech of, the next word that agrees: hyperbaton."""
    concord = _each_tag(text, lambda t: _values(t, "Case") and _values(t, "Case", "Number")).codes
    words = np.arange(len(concord))
    partner = np.full(len(concord), NONE)
    for distance in range(_FARTHEST_AGREEMENT, 0, -1):
        agrees = (concord[:-distance] == concord[distance:]) & (concord[distance:] != NONE)
        partner[:-distance][agrees] = words[distance:][agrees]
    return upos(text).then(
        Labels.of_numbers(np.maximum(partner - words, 0)).then(upos(text)[partner], 0), 0
    )


def _spell_shape(number: str) -> str:
    shape, elided = divmod(int(number), 2)
    return quantities_of(shape) + ("(e)" if elided else "")


def _values(tag: Tag, *names: str) -> str:
    features = (feature.partition("=") for feature in tag.feats.split("|"))
    return "".join(value for name, _, value in features if name in names)

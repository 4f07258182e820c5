"""What is known of each word of a passage: its class, its sound, its place, its grammar."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from varro.authorship.features.labels import NONE, Labels
from varro.authorship.features.words import Word, classify
from varro.grammar import Tag, Tagging, tag_passage
from varro.latin.sounds import pronounce
from varro.metre import Scansion, quantities_of, scan_passage
from varro.models import ModelFile
from varro.text import Passage

_ECHO = 250  # a stem that comes back within this many words is the subject speaking, not the style
_FARTHEST_AGREEMENT = 5
_LONGEST_RUN = 100_000  # words tagged without a break, so that a corpus can be shared among cores


class Observed:
    """Verse has ``scansion`` and what follows from it; Latin has ``tagging`` likewise."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        ids, self._first, self._form = np.unique(
            passage.word_ids, return_index=True, return_inverse=True
        )
        forms = passage.work.vocabulary.forms
        self.forms = [forms[i] for i in ids.tolist()]
        self.words = classify(self.forms, passage.language)

    def _each(self, label: Callable[[Word], str]) -> Labels:
        return Labels.of(map(label, self.words))[self._form]

    @cached_property
    def spellings(self) -> list[str]:
        """Each of ``forms`` as the text first spells it."""
        spellings = self.passage.spellings
        return [spellings[word].lower() for word in self._first.tolist()]

    @property
    def models(self) -> list[ModelFile]:
        scanner = self.scansion.model if self.passage.form == "verse" else None
        tagger = self.tagging.model if self.passage.language == "latin" else None
        return [model for model in (scanner, tagger) if model]

    @cached_property
    def function(self) -> Labels:
        return self._each(lambda word: word.function + word.enclitic)

    @cached_property
    def content(self) -> Labels:
        content = self._each(lambda word: word.content)
        return content.where(~content.map(lambda word: word[:5]).repeats(_ECHO))

    @cached_property
    def ending(self) -> Labels:
        return self._each(lambda word: word.content and f"-{word.content[-2:]}")

    @cached_property
    def frame(self) -> Labels:
        """A function word, or the ending of any other."""
        return self._each(
            lambda w: (w.function or (w.content and f"-{w.content[-2:]}")) + w.enclitic
        )

    @cached_property
    def sound(self) -> Labels:
        if self.passage.language == "greek":  # which is spelt as it sounds
            return self.content
        return self.content.map(lambda word: "".join(pronounce(word)))

    @cached_property
    def initial(self) -> Labels:
        return self._each(lambda word: word.letters[:1])

    @cached_property
    def final(self) -> Labels:
        return self._each(lambda word: (word.enclitic or word.letters)[-1:])

    @cached_property
    def scansion(self) -> Scansion:
        return scan_passage(self.passage)

    @cached_property
    def position(self) -> Labels:
        """The metre, and the place in it at which the word starts."""
        metre = Labels.of(self.scansion.metre)[self.passage.line_of_word]
        return metre.then(Labels.of_numbers(self.scansion.words.place), 0)

    @cached_property
    def shape(self) -> Labels:
        """The word's position, its quantities and whether it is elided."""
        words = self.scansion.words
        shapes = Labels.of_numbers(2 * words.shape + words.elided)
        return self.position.then(shapes.map(_spell_shape), 0)

    @cached_property
    def tagging(self) -> Tagging:
        """Tagged as one run of bare words, so that capitals and punctuation have no say."""
        whole = np.array([0, len(self._form)])
        bare = replace(
            self.passage.work,
            form="prose",
            refs=["1"],
            lines=[" ".join(form or "x" for form in self.passage.words)],
            word_ids=self.passage.word_ids,
            line_starts=whole,
            sentence_starts=np.union1d(np.arange(0, whole[1], _LONGEST_RUN), whole),
            treebank=None,
        )
        return tag_passage(Passage(bare, 0, 1))

    def _each_tag(self, label: Callable[[Tag], str]) -> Labels:
        tagging = self.tagging
        ids = tagging.tag_ids[np.searchsorted(tagging.hosts, np.arange(len(self._form)))]
        used, tags = np.unique(ids, return_inverse=True)
        return Labels.of(label(tagging.tag_table[i]) for i in used.tolist())[tags]

    @cached_property
    def upos(self) -> Labels:
        return self._each_tag(lambda tag: tag.upos)

    @cached_property
    def inflection(self) -> Labels:
        """The mood or verb form, or else the part of speech; and the case."""
        return self._each_tag(
            lambda tag: (
                (_values(tag, "Mood") or _values(tag, "VerbForm") or tag.upos)
                + _values(tag, "Case")
            )
        )

    @cached_property
    def agreement(self) -> Labels:
        """The distance to, and the part of speech of, the next word that agrees: hyperbaton."""
        concord = self._each_tag(
            lambda t: _values(t, "Case") and _values(t, "Case", "Number")
        ).codes
        words = np.arange(len(concord))
        partner = np.full(len(concord), NONE)
        for distance in range(_FARTHEST_AGREEMENT, 0, -1):
            agrees = (concord[:-distance] == concord[distance:]) & (concord[distance:] != NONE)
            partner[:-distance][agrees] = words[distance:][agrees]
        return self.upos.then(
            Labels.of_numbers(np.maximum(partner - words, 0)).then(self.upos[partner], 0), 0
        )


def _spell_shape(number: str) -> str:
    shape, elided = divmod(int(number), 2)
    return quantities_of(shape) + "(e)" * elided


def _values(tag: Tag, *names: str) -> str:
    features = (feature.partition("=") for feature in tag.feats.split("|"))
    return "".join(value for name, _, value in features if name in names)

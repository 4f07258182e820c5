"""The grammar of a text, as arrays."""

import os
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from varro.errors import VarroError
from varro.grammar.morphology import Morphology, morphology_of
from varro.grammar.tagger.model import Tagger, load_tagger
from varro.grammar.tags import PARTS_OF_SPEECH, Tag
from varro.grammar.words import WordSequence, bare_words, is_word, passage_words, treebank_words
from varro.models import ModelFile
from varro.readers import Sentence
from varro.support.arrays import Flags, Ints, Strings
from varro.text import WORD, Language, Passage
from varro.text.ragged import changes, numbered

_QUI = "qui cuius cui quem quo quae quam qua quod quorum quibus quos quarum quas quis quoi quoius"


@dataclass(frozen=True, eq=False, repr=False)
class Tagging:
    """An item for each syntactic word: an enclitic is one, and punctuation is not."""

    hosts: Ints  # the written word that holds it, as an index of the passage's words
    form_ids: Ints
    form_table: Sequence[str]  # normalised
    tag_ids: Ints
    tag_table: Sequence[Tag]
    sentence_starts: Ints  # with the end of the last
    find_lemmas: Callable[[], Strings]
    morphology: Morphology
    model: ModelFile | None = None  # None for a file's own annotation

    def __len__(self) -> int:
        return len(self.hosts)

    @cached_property
    def forms(self) -> Strings:
        return np.array(self.form_table, object)[self.form_ids]

    @cached_property
    def lemmas(self) -> Strings:
        return self.find_lemmas()

    @cached_property
    def upos(self) -> Strings:
        return np.array([tag.upos for tag in self.tag_table], object)[self.tag_ids]

    @cached_property
    def feats(self) -> Strings:
        return np.array([tag.feats for tag in self.tag_table], object)[self.tag_ids]

    @cached_property
    def xpos(self) -> Strings:
        return np.array([tag.xpos for tag in self.tag_table], object)[self.tag_ids]

    def has(self, *marks: str) -> Flags:
        """The words with any of these parts of speech or features: ``ADJ``, ``Case=Abl``."""
        marked = np.zeros(len(self.tag_table), bool)
        for mark in marks:
            marked[self._tags_with.get(mark, [])] = True
        return marked[self.tag_ids]

    @cached_property
    def _tags_with(self) -> dict[str, list[int]]:
        """For each mark, the tags of this text that have it."""
        tags: dict[str, list[int]] = {}
        for number in np.flatnonzero(np.bincount(self.tag_ids)).tolist():
            for mark in self.tag_table[number].marks:
                tags.setdefault(mark, []).append(number)
        return tags

    def spelt(self, *forms: str) -> Flags:
        return np.fromiter(map(set(forms).__contains__, self.form_table), bool)[self.form_ids]

    @property
    def relatives(self) -> Flags:
        """Relative pronouns. Without PronType in the annotation, every pronoun spelt like one."""
        kinds = self.has("PronType=Int", "PronType=Ind", "PronType=Rel")
        relative = self.has("PronType=Rel") | ~kinds & ~self.spelt("quis")
        return self.spelt(*_QUI.split()) & self.has("PRON", "DET") & relative

    @property
    def superlatives(self) -> Flags:
        return self.has("Degree=Abs", "Degree=Sup") & ~self.has("NumType=Ord")

    @property
    def gerunds(self) -> Flags:
        return self.has("VerbForm=Ger")

    @property
    def gerundives(self) -> Flags:
        """With the gerunds too, where the annotation makes both prospective participles."""
        prospective = self.has("Aspect=Prosp") & self.has("VerbForm=Part") & self.has("Voice=Pass")
        return self.has("VerbForm=Gdv") | prospective

    @property
    def cum_clauses(self) -> Flags:
        return self.spelt("cum", "quom", "quum") & self.has("SCONJ")

    @property
    def quod_clauses(self) -> Flags:
        return self.spelt("quod") & self.has("SCONJ")

    @property
    def adverbial_ut(self) -> Flags:
        return self.spelt("ut", "uti", "utei") & self.has("ADV")

    @property
    def conjunctive_ut(self) -> Flags:
        return self.spelt("ut", "uti", "utei") & self.has("SCONJ")


def tag_passage(
    passage: Passage,
    model: str | os.PathLike[str] | Tagger | None = None,
    *,
    punctuation: bool = True,
    quantities: Callable[[], Ints] | None = None,
) -> Tagging:
    """Tag a passage, with the shipped model for its language unless another is given.

    A passage read from CoNLL-U keeps the file's words. Lemmas cost nothing until they are used.
    Without ``punctuation`` the tagger sees one run of bare words: no stops, capitals or lines.
    ``quantities`` is called for verse, if the tagger can use them: it gives a row for each word,
    with ``LONG``, ``SHORT`` or 0 for each of its ``FINAL_SYLLABLES``, the last first.
    """
    language = passage.work.language
    tagger = model if isinstance(model, Tagger) else load_tagger(model, language)
    if (known_language := tagger.morphology.language) != language:
        raise VarroError(
            f"{passage.name} is {language.name.title()}, and this tagger was trained on "
            f"{known_language.name.title()}. Leave out --model to use Varro's own."
        )
    known = None
    if quantities and tagger.quantity_rules and passage.form == "verse":
        known = quantities()
    if punctuation and passage.work.treebank:
        sentences, hosts = passage_sentences(passage)
        return tag_sentences(sentences, tagger, hosts, known)
    words, hosts = (passage_words if punctuation else bare_words)(passage).split(tagger.split)
    tags, lemmas = _analyse(words, tagger, hosts, known)
    return _tagging(words, hosts, tags, tagger.tags, lemmas, tagger.morphology, tagger.file)


def tag_sentences(
    sentences: Sequence[Sentence],
    tagger: Tagger,
    hosts: Ints | None = None,
    quantities: Ints | None = None,
) -> Tagging:
    """Tag the words of CoNLL-U. One with its enclitic attached takes its host's analysis."""
    morphology = tagger.morphology
    given = treebank_words(sentences, morphology)
    words, sources = given, np.arange(len(given.ids))
    hosts = sources if hosts is None else hosts
    if not tagger.is_from_first_release:
        words = replace(words, forms=morphology.classical(words.forms, words.ids))
    if morphology.joins_words:
        words, sources = words.split(tagger.split)
    tags, lemmas = _analyse(words, tagger, hosts[sources], quantities)
    kept = changes(sources)
    return _tagging(
        given, hosts, tags[kept], tagger.tags, lambda: lemmas()[kept], morphology, tagger.file
    )


def _analyse(
    words: WordSequence, tagger: Tagger, hosts: Ints, quantities: Ints | None
) -> tuple[Ints, Callable[[], Strings]]:
    if quantities is not None:
        words = replace(words, rules=_rules_that_hold(words, tagger, hosts, quantities))
    words = tagger.respell(words)
    tags = tagger.tag(words)
    return tags, lambda: tagger.lemmatise(words, tags)


def _rules_that_hold(words: WordSequence, tagger: Tagger, hosts: Ints, quantities: Ints) -> Ints:
    is_syllable = np.array([form not in ("-st", "es") for form in words.forms], bool)[words.ids]
    following = np.append((np.diff(hosts) == 0) & is_syllable[1:], False)  # an enclitic's
    rules = np.zeros(len(hosts), int)
    for number, rule in enumerate(tagger.quantity_rules, 1):
        ends_so = np.array([form.endswith(rule.ending) for form in words.forms], bool)[words.ids]
        rules[ends_so & (quantities[hosts, rule.syllable + following] == rule.quantity)] = number
    return rules


def read_tagging(passage: Passage) -> Tagging:
    """The annotation of a passage that was read from CoNLL-U."""
    if not passage.work.treebank:
        raise VarroError(f"{passage.name} has no annotation of its own: it is not CoNLL-U.")
    sentences, hosts = passage_sentences(passage)
    tagging = annotation(sentences, passage.work.language, hosts)
    if not tagging.has(*PARTS_OF_SPEECH).any():
        raise VarroError(
            f"{passage.name} gives no word a Universal Dependencies part of speech, such as NOUN, "
            "in its fourth column."
        )
    return tagging


def annotation(
    sentences: Sequence[Sentence], language: Language, hosts: Ints | None = None
) -> Tagging:
    rows = [row for sentence in sentences for row in sentence.words if is_word(row)]
    morphology = morphology_of(language)
    table, tags = numbered(map(morphology.tag_of, rows))
    lemmas = np.array([row.lemma for row in rows], object)
    return _tagging(
        treebank_words(sentences, morphology), hosts, tags, table, lambda: lemmas, morphology
    )


def _tagging(
    words: WordSequence,
    hosts: Ints | None,
    tags: Ints,
    table: Sequence[Tag],
    find_lemmas: Callable[[], Strings],
    morphology: Morphology,
    model: ModelFile | None = None,
) -> Tagging:
    forms, plain = numbered(form.strip("-'.") for form in words.forms)
    return Tagging(
        np.arange(len(tags)) if hosts is None else hosts,
        plain.astype(np.int32)[words.ids],
        forms,
        tags,
        table,
        words.sentence_starts,
        find_lemmas,
        morphology,
        model,
    )


def licence_note(model: ModelFile | None) -> str:
    """What users must be told of a tagger's licence, if anything."""
    licence = model.manifest.licence if model else ""
    if "-NC" not in licence:
        return ""
    return f"The tagger is for non-commercial use only: like its training data, it is {licence}."


@lru_cache(maxsize=1)  # tagging, scoring and writing each ask
def passage_sentences(passage: Passage) -> tuple[list[Sentence], Ints]:
    """The file's rows that lie in a passage, and the passage's word that holds each word."""
    assert passage.work.treebank
    first, stop = passage.work.line_starts[[passage.start, passage.stop]].tolist()
    sentences, hosts, position = [], [], 0
    for sentence in passage.work.treebank():
        places, count = _places(sentence)
        inside = [
            (row, max(position + place, 0))
            for row, place in zip(sentence.words, places, strict=True)
            if first <= max(position + place, 0) < stop
        ]
        position += count
        if inside:
            sentences.append(sentence._replace(words=[row for row, _ in inside]))
            hosts += [host - first for row, host in inside if is_word(row)]
    return sentences, np.array(hosts, int)


def _places(sentence: Sentence) -> tuple[list[int], int]:
    """The written word at which each row stands, and how many the sentence has."""
    written = list(sentence.written())
    starts = [word.start() for word in WORD.finditer("".join(text for text, _ in written))]
    places, offset = {}, 0
    for text, row in written:
        offset += len(text)
        places[row.id] = bisect_left(starts, offset) - 1  # the last word that begins in it
    known = accumulate((places.get(row.id, -1) for row in sentence.words), max)
    return [max(place, 0 if starts else -1) for place in known], len(starts)

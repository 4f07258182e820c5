"""Turns a treebank into what the network learns from."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from varro.grammar.morphology import Morphology
from varro.grammar.tagger import evidence
from varro.grammar.tagger.keys import find
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tagger.usage import Usage, context_classes
from varro.grammar.tags import ENCLITICS, FOREIGN, PARTS_OF_SPEECH, Tag
from varro.grammar.training.paradigms import Entries, Paradigms
from varro.grammar.words import WordSequence, concatenate, is_word, treebank_words
from varro.languages.latin.spelling import normalise
from varro.languages.latin.words import split_enclitic
from varro.readers import Sentence
from varro.support.arrays import Flags, Floats, Hashes, Ints
from varro.text.ragged import numbered, renumber

_FOLDS = 10
_TAG_RARITY = 400_000  # a tag rarer than once in so many words is taken for a slip
_MOST_TRAITS = 18_000
_UNACCENTED = 0.06  # the share of sentences that are shown without accents
_AUTOMATIC_WEIGHT = 1 / 3  # of a word in the lexicon, against one that has been checked
CLASSES = 384  # of words, as the network guesses them
AUTOMATIC = "# automatic"
_Analysis = tuple[str, Tag]  # with the lemma


@dataclass(frozen=True)
class Treebank:
    """Annotated words. Where a word's tag or lemma is not given, its number is -1."""

    morphology: Morphology
    words: WordSequence
    tag_ids: Ints
    lemma_ids: Ints
    automatic: Flags  # the words that a machine tagged, and nobody checked
    tags: Sequence[Tag]
    lemmas: Sequence[str]


def collect(files: Iterable[Sequence[Sentence]], morphology: Morphology) -> Treebank:
    """The words of several files, with any enclitics that they leave attached split off.

    A sentence with the comment ``# automatic`` is taken to be unchecked.
    """
    texts, given, automatic = [], [], []
    for sentences in files:
        text, their_analyses = _analysed(sentences, morphology)
        texts.append(text)
        given += their_analyses
        automatic += [AUTOMATIC in s.comments for s in sentences if any(map(is_word, s.words))]
    words = concatenate(texts)
    analyses, ids = numbered(_with_enclitics(words, given))
    counts = Counter[Tag]()
    for (_, tag), count in zip(analyses, np.bincount(ids).tolist(), strict=True):
        if tag.upos in PARTS_OF_SPEECH:
            counts[tag] += count
    tags = sorted({tag for tag, n in counts.items() if n * _TAG_RARITY >= len(ids)} | {FOREIGN})
    lemmas = sorted({lemma for lemma, _ in analyses} - {"_", ""}) or ["_"]
    tag_ids, lemma_ids = ({item: n for n, item in enumerate(table)} for table in (tags, lemmas))
    return Treebank(
        morphology,
        words,
        np.array([tag_ids.get(tag, -1) for _, tag in analyses], np.int32)[ids],
        np.array([lemma_ids.get(lemma, -1) for lemma, _ in analyses], np.int32)[ids],
        np.repeat(automatic, np.diff(words.sentence_starts)) & (not all(automatic)),
        tags,
        lemmas,
    )


def with_unlabelled(treebank: Treebank, words: WordSequence) -> Treebank:
    """Plain text, from which the network learns only by guessing each word's neighbours."""
    unknown = np.full(len(words.ids), -1, np.int32)
    return replace(
        treebank,
        words=concatenate([treebank.words, words]),
        tag_ids=np.append(treebank.tag_ids, unknown),
        lemma_ids=np.append(treebank.lemma_ids, unknown),
        automatic=np.append(treebank.automatic, np.full(len(unknown), True)),
    )


def _analysed(
    sentences: Sequence[Sentence], morphology: Morphology
) -> tuple[WordSequence, list[_Analysis | None]]:
    """An enclitic that is split off here has no analysis."""
    rows = [row for sentence in sentences for row in sentence.words if is_word(row)]
    words = treebank_words(sentences, morphology)
    lemma_of = {words.forms[n]: row.lemma for n, row in zip(words.ids.tolist(), rows, strict=True)}
    words, sources = words.split(lambda forms: [sure_split(form, lemma_of[form]) for form in forms])
    analyses: list[_Analysis | None] = [None] * len(sources)
    for n, row in zip(np.searchsorted(sources, range(len(rows))).tolist(), rows, strict=True):
        analyses[n] = row.lemma, morphology.tag_of(row)
    return words, analyses


def _with_enclitics(words: WordSequence, analyses: Sequence[_Analysis | None]) -> list[_Analysis]:
    """Gives each such enclitic the features that it has elsewhere in the treebank, if any."""
    if None not in analyses:
        return list(filter(None, analyses))
    forms = [words.forms[n] for n in words.ids.tolist()]
    uses = Counter(zip(forms, analyses, strict=True)).most_common()
    usual = {}
    for enclitic, (lemma, upos) in ENCLITICS.items():
        alike = "est" if enclitic == "st" else f"-{enclitic}"
        tags = (a[1] for (form, a), _ in uses if form == alike and a and a[1].upos == upos)
        usual[f"-{enclitic}"] = lemma, next(tags, Tag(upos))
    return [analysis or usual[form] for form, analysis in zip(forms, analyses, strict=True)]


def sure_split(form: str, lemma: str = "") -> tuple[str, str]:
    """A form without an enclitic that its spelling shows, and the enclitic. The lemma shows where
    the spelling misleads, as in *statue* from *statuo*."""
    host, enclitic = split_enclitic(form)
    if (
        enclitic not in ENCLITICS
        or form[0] == "-"
        or normalise(lemma).startswith(host + enclitic[0])
    ):
        return form, ""
    return host, f"-{enclitic}"


@dataclass(frozen=True)
class Examples:
    """Each word's evidence comes from a lexicon built without the tenth of the treebank around it,
    so that the network meets unknown words, and misleading ones, as often as it will in use."""

    treebank: Treebank
    lexicon: Lexicon
    rules: Sequence[str]
    rows: Ints  # of each word among the following
    evidence: evidence.Evidence
    trait_keys: Hashes
    traits: Ints  # numbers in ``trait_keys``, or -1
    usage: NDArray[np.float16]

    @cached_property
    def classes(self) -> Ints:
        """What there is to guess of each word: its form if that is common, or else its ending."""
        words = self.treebank.words
        counts = np.bincount(words.ids, minlength=len(words.forms))
        classes = context_classes(self.treebank.morphology.spellings(words.forms), counts)
        ranks = np.argsort(np.argsort(-np.bincount(classes, counts), kind="stable"))
        return ranks.clip(max=CLASSES - 1).astype(np.int16)[classes][words.ids]

    @property
    def checksum(self) -> bytes:
        words, digest = self.treebank.words, hashlib.sha256()
        given = (self.treebank.tag_ids, self.treebank.automatic, words.cases, words.pauses)
        for array in (*given, words.sentence_starts, self.rows, *self.evidence, self.usage):
            digest.update(array.tobytes())
        return digest.digest()


def prepare(treebank: Treebank, usage: Usage) -> Examples:
    morphology, words = treebank.morphology, treebank.words
    entries, entry_of_word = _entries(treebank)
    weights = np.where(treebank.automatic, _AUTOMATIC_WEIGHT, 1)

    def counts(part: slice) -> Floats:
        uses = np.bincount(entry_of_word[part] + 1, weights[part], len(entries.forms) + 1)
        return uses[1:].astype(float)

    everything = counts(slice(None))
    paradigms = Paradigms(entries, treebank.lemmas, treebank.tags, morphology)
    forms, ids = _some_unaccented(words, morphology)
    rows, found = np.empty(len(ids), np.int64), []
    described: list[NDArray[np.float16]] = []
    for fold in starmap(slice, pairwise(_fold_starts(treebank))):
        distinct, positions = renumber(ids[fold])
        rows[fold] = positions + sum(len(earlier) for earlier in described)
        spellings = morphology.spellings([forms[n] for n in distinct.tolist()])
        found.append(evidence.gather(spellings, paradigms.lexicon(everything - counts(fold))))
        described.append(usage.describe(spellings, morphology).astype(np.float16))
    gathered = evidence.Evidence(*map(np.concatenate, zip(*found, strict=True)))
    tagged = treebank.tag_ids >= 0
    keys = _trait_keys(gathered.traits, rows[tagged], ids[tagged])
    lexicon, rules = paradigms.with_rules(paradigms.lexicon(everything))
    traits = find(keys, gathered.traits).astype(np.int32)
    return Examples(treebank, lexicon, rules, rows, gathered, keys, traits, np.vstack(described))


def _fold_starts(treebank: Treebank) -> list[int]:
    """The folds share out the words that have lemmas, which make the lexicon."""
    listed = np.cumsum(treebank.lemma_ids >= 0)
    starts = np.searchsorted(listed, np.arange(_FOLDS) * listed[-1] / _FOLDS)
    return np.unique([*starts, len(listed)]).tolist()


def _entries(treebank: Treebank) -> tuple[Entries, Ints]:
    """The distinct analyses of forms, and each word's number among them, or -1."""
    words, shape = treebank.words, (len(treebank.lemmas), len(treebank.tags))
    keys = treebank.morphology.spellings(words.forms).exact
    _, usual, alike = np.unique(keys, return_index=True, return_inverse=True)
    known = (treebank.lemma_ids >= 0) & (treebank.tag_ids >= 0)
    triples = usual[alike][words.ids[known]], treebank.lemma_ids[known], treebank.tag_ids[known]
    codes = np.ravel_multi_index(triples, (len(keys), *shape))
    entry_of_word = np.full(len(known), -1)
    distinct, entry_of_word[known] = np.unique(codes, return_inverse=True)
    forms, lemmas, tags = np.unravel_index(distinct, (len(keys), *shape))
    return Entries([words.forms[n] for n in forms.tolist()], lemmas, tags), entry_of_word


def _some_unaccented(words: WordSequence, morphology: Morphology) -> tuple[Sequence[str], Ints]:
    """The forms and each word's number among them, with some sentences stripped of accents."""
    if not morphology.has_accents:
        return words.forms, words.ids
    lengths = np.diff(words.sentence_starts)
    stripped = np.repeat(np.random.default_rng(0).random(len(lengths)) < _UNACCENTED, lengths)
    forms, numbers = numbered([*words.forms, *morphology.letters(words.forms)])
    return forms, numbers[words.ids + stripped * len(words.forms)]


def _trait_keys(traits: Hashes, rows: Ints, ids: Ints) -> Hashes:
    """The traits worth a vector: frequent forms and lemmas, and affixes that many forms share."""
    uses = np.bincount(rows, minlength=len(traits))
    once_a_form = np.bincount(rows[np.unique(ids, return_index=True)[1]], minlength=len(uses))
    weights = np.tile(once_a_form[:, None] / 5, traits.shape[1])
    weights[:, [evidence.WHOLE_FORM, evidence.LEMMA]] = uses[:, None] / 12
    keys, positions = np.unique(traits, return_inverse=True)
    support = np.bincount(positions.ravel(), weights.ravel())
    strongest = np.argsort(-support, kind="stable")[:_MOST_TRAITS]
    return np.sort(keys[strongest[support[strongest] >= 1]])

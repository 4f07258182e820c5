"""Turns a treebank into what the network learns from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagger import evidence
from varro.grammar.tagger.keys import Spellings, find
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tagger.usage import Usage
from varro.grammar.tags import ENCLITICS, FOREIGN, PARTS_OF_SPEECH, Tag
from varro.grammar.training.paradigms import AnalysedForm, Paradigms
from varro.grammar.words import WordSequence, concatenate, is_word, treebank_words
from varro.languages.latin.spelling import normalise
from varro.languages.latin.variants import assimilate
from varro.languages.latin.words import split_enclitic
from varro.readers import Sentence
from varro.support.arrays import Hashes, Ints

_FOLDS = 10
_TAG_RARITY = 400_000  # a tag rarer than once in so many words is taken for a slip
_MOST_TRAITS = 20_000
_Analysis = tuple[str, str, str]  # lemma, part of speech, features


@dataclass(frozen=True)
class Treebank:
    """Annotated words. Where a word's tag or lemma is not given, its number is -1."""

    words: WordSequence
    tag_ids: Ints
    lemma_ids: Ints
    tags: Sequence[Tag]
    lemmas: Sequence[str]


def collect(files: Iterable[Sequence[Sentence]]) -> Treebank:
    """The words of several files, with any enclitics that they leave attached split off."""
    texts, given = [], []
    for sentences in files:
        text, their_analyses = _analysed(sentences)
        texts.append(text)
        given += their_analyses
    words = concatenate(texts)
    analyses = _with_enclitics(words, given)
    counts = Counter(analysis[1:] for analysis in analyses if analysis[1] in PARTS_OF_SPEECH)
    usual = {Tag(*tag) for tag, count in counts.items() if count * _TAG_RARITY >= len(analyses)}
    tags, lemmas = sorted(usual | {FOREIGN}), sorted({a[0] for a in analyses} - {"_", ""}) or ["_"]
    tag_ids, lemma_ids = ({item: n for n, item in enumerate(table)} for table in (tags, lemmas))
    return Treebank(
        words,
        np.array([tag_ids.get(analysis[1:], -1) for analysis in analyses], int),
        np.array([lemma_ids.get(analysis[0], -1) for analysis in analyses], int),
        tags,
        lemmas,
    )


def _analysed(sentences: Sequence[Sentence]) -> tuple[WordSequence, list[_Analysis | None]]:
    """An enclitic that is split off here has no analysis."""
    rows = [row for sentence in sentences for row in sentence.words if is_word(row)]
    words = treebank_words(sentences)
    lemma_of = {words.forms[n]: row.lemma for n, row in zip(words.ids, rows, strict=True)}
    words, sources = words.split(lambda forms: [_split(form, lemma_of[form]) for form in forms])
    analyses: list[_Analysis | None] = [None] * len(sources)
    for n, row in zip(np.searchsorted(sources, range(len(rows))), rows, strict=True):
        analyses[n] = row.lemma, row.upos, row.feats
    return words, analyses


def _with_enclitics(words: WordSequence, analyses: Sequence[_Analysis | None]) -> list[_Analysis]:
    """Gives each such enclitic the features that it has elsewhere in the treebank, if any."""
    forms = [words.forms[n] for n in words.ids.tolist()]
    uses = Counter(zip(forms, analyses, strict=True)).most_common()
    usual = {}
    for enclitic, (lemma, upos) in ENCLITICS.items():
        alike = "est" if enclitic == "st" else f"-{enclitic}"
        feats = (a[2] for (form, a), _ in uses if form == alike and a and a[1] == upos)
        usual[f"-{enclitic}"] = lemma, upos, next(feats, "_")
    return [analysis or usual[form] for form, analysis in zip(forms, analyses, strict=True)]


def _split(form: str, lemma: str) -> tuple[str, str]:
    """The lemma shows where the spelling misleads, as in *statue* from *statuo*."""
    host, enclitic = split_enclitic(form)
    in_lemma = normalise(lemma).startswith(host + enclitic[:1])
    return (form, "") if in_lemma or form.startswith("-") else (host, enclitic)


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


def prepare(treebank: Treebank, usage: Usage) -> Examples:
    forms, ids = assimilate(treebank.words.forms), treebank.words.ids
    folds = [slice(*ends) for ends in pairwise(np.linspace(0, len(ids), _FOLDS + 1, dtype=int))]
    entries = [_entries(treebank, forms, fold) for fold in folds]
    everything = sum(entries, Counter[AnalysedForm]())
    paradigms = Paradigms(list(everything), treebank.lemmas, treebank.tags)
    rows, found = np.empty(len(ids), np.int64), []
    described: list[NDArray[np.float16]] = []
    for fold, own in zip(folds, entries, strict=True):
        distinct, positions = np.unique(ids[fold], return_inverse=True)
        rows[fold] = positions + sum(len(earlier) for earlier in described)
        spellings = Spellings([forms[n] for n in distinct])
        found.append(evidence.gather(spellings, paradigms.lexicon(everything - own, rules=False)))
        described.append(usage.describe(spellings).astype(np.float16))
    gathered = evidence.Evidence(*map(np.concatenate, zip(*found, strict=True)))
    keys = _trait_keys(gathered.traits, rows, ids)
    lexicon = paradigms.lexicon(everything)
    rules, traits = list(paradigms.rule_ids), find(keys, gathered.traits)
    return Examples(treebank, lexicon, rules, rows, gathered, keys, traits, np.vstack(described))


def _entries(treebank: Treebank, forms: Sequence[str], part: slice) -> Counter[AnalysedForm]:
    columns = (treebank.words.ids, treebank.lemma_ids, treebank.tag_ids)
    triples = Counter(zip(*(column[part].tolist() for column in columns), strict=True))
    entries = Counter[AnalysedForm]()
    for (form, lemma, tag), count in triples.items():
        if lemma >= 0 and tag >= 0:
            entries[AnalysedForm(forms[form], lemma, tag)] += count
    return entries


def _trait_keys(traits: Hashes, rows: Ints, ids: Ints) -> Hashes:
    """The traits worth a vector: frequent forms and lemmas, and affixes that many forms share."""
    uses = np.bincount(rows)
    once_a_form = np.bincount(rows[np.unique(ids, return_index=True)[1]], minlength=len(uses))
    weights = np.tile(once_a_form[:, None] / 5, traits.shape[1])
    weights[:, [evidence.WHOLE_FORM, evidence.LEMMA]] = uses[:, None] / 12
    keys, positions = np.unique(traits, return_inverse=True)
    support = np.bincount(positions.ravel(), weights.ravel())
    strongest = np.argsort(-support, kind="stable")[:_MOST_TRAITS]
    return np.sort(keys[strongest[support[strongest] >= 1]])

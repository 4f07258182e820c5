"""Brings LASLA and the UD treebanks to one set of conventions, which docs/tagging.md lists.

LASLA is nearly all the data and draws the finest distinctions, so it is the standard.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from varro.grammar.morphology.latin import as_name
from varro.grammar.scoring import agree
from varro.grammar.tags import Tag
from varro.readers import Sentence, Token, normalise

_DROPPED = {"AdpType", "ConjType", "InflClass", "InflClass[nominal]", "Variant"}
_ADVERBIAL = {"M", "N", "O"}  # LASLA's classes of plain, relative and interrogative adverbs

# Nouns to which LASLA gives the gender of their declension, or that of a homograph.
_GENDERS = {
    "Masc": "agricola poeta populus sanguis eques finis maiores collega incola pirata scriba",
    "Fem": "humus uirgo nubes",
    "Neut": "uulgus fas nefas",
}
_GENDER_OF = {lemma: gender for gender, lemmas in _GENDERS.items() for lemma in lemmas.split()}


# LASLA's files lose the first half of these compounds, and repeat the second.
_WHICH = "Case={}|Gender={}|Number={}|PronType=Int"
_COMPOUNDS = {
    "nonne": ("non", "PART", "Polarity=Neg"),
    "anne": ("an", "PART", "PartType=Int"),
    **{form: (form, "SCONJ", "_") for form in ("etsi", "etiamsi", "siquidem", "quandoquidem")},
    **{form: (form, "ADV", "PronType=Int") for form in ("numquid", "quidni")},
    "quisnam": ("quisnam", "PRON", _WHICH.format("Nom", "Fem,Masc", "Sing")),
    "quaenam": ("quisnam", "PRON", _WHICH.format("Nom", "Fem", "Sing")),
    "quidnam": ("quisnam", "PRON", _WHICH.format("Acc", "Neut", "Sing")),
    "quemnam": ("quisnam", "PRON", _WHICH.format("Acc", "Masc", "Sing")),
    "quonam": ("quisnam", "PRON", _WHICH.format("Abl", "Masc,Neut", "Sing")),
    "quanam": ("quisnam", "PRON", _WHICH.format("Abl", "Fem", "Sing")),
}


def from_lasla(sentence: Sentence) -> Sentence:
    """A word that is not just the sum of its parts (*uiden*, *factumst*) is left whole."""
    words, multiwords = {row.id: _lasla_row(row) for row in sentence.words}, []
    for token in sentence.multiwords:
        first, last = map(int, token.id.split("-"))
        parts = [words[str(n)] for n in range(first, last + 1) if str(n) in words]
        if normalise("".join(part.form for part in parts)) == normalise(token.form):
            multiwords.append(token)
            continue
        for part in parts[1:]:
            del words[part.id]
        whole = parts[0]._replace(form=token.form)
        if len(parts) == 1:
            lemma, upos, feats = _COMPOUNDS.get(normalise(token.form), ("_", "_", "_"))
            whole = whole._replace(lemma=lemma, upos=upos, feats=feats)
        words[whole.id] = whole
    return sentence._replace(words=list(words.values()), multiwords=multiwords)


def _lasla_row(row: Token) -> Token:
    lemma, tag = _lasla_analysis(row.lemma, row.upos, row.xpos, row.feats)
    if row.lemma == "_":
        tag = Tag("_")  # not annotated
    return row._replace(lemma=lemma, upos=tag.upos, feats=tag.feats)


@cache
def _lasla_analysis(lemma: str, upos: str, xpos: str, feats: str) -> tuple[str, Tag]:
    features = Tag(upos, feats.replace("Plural", "Plur")).features
    features = {name: value for name, value in features.items() if name not in _DROPPED}
    if features.get("Degree") == "Pos" or (features.get("Degree") == "Abs" and xpos[0] == "D"):
        del features["Degree"]  # primus is an ordinal, not a superlative
    if lemma == "ut" and xpos in _ADVERBIAL:
        upos = "ADV"
    elif lemma == "is":
        upos = "PRON"
    elif lemma == "quis" and xpos == "J":  # quo, with a comparative
        lemma, upos = "qui", "PRON"
    elif upos == "NOUN" and lemma in _GENDER_OF and "Gender" in features:
        features["Gender"] = _GENDER_OF[lemma]
    return as_name(lemma) if upos == "PROPN" else lemma, Tag.of(upos, features)


class Translator:
    """Gives a treebank's word the analysis that LASLA would give it, where that is certain."""

    def __init__(self, lasla: Iterable[Token]) -> None:
        self.by_form: defaultdict[str, Counter[tuple[str, Tag]]] = defaultdict(Counter)
        self.by_ending: defaultdict[str, Counter[Tag]] = defaultdict(Counter)
        for (form, lemma, *tag), count in Counter(row[1:4] + row[5:6] for row in lasla).items():
            self.by_form[normalise(form)][lemma, Tag(*tag)] += count
            self.by_ending[normalise(form)[-2:]][Tag(*tag)] += 1
        self.analysis = cache(self._analysis)

    def __call__(self, sentence: Sentence) -> Sentence:
        rows = []
        for row in sentence.words:
            lemma, tag = self.analysis(normalise(row.form), row.lemma, Tag(row.upos, row.feats))
            rows.append(row._replace(lemma=lemma, upos=tag.upos, feats=tag.feats))
        return sentence._replace(words=rows)

    def _analysis(self, form: str, lemma: str, tag: Tag) -> tuple[str, Tag]:
        lemma, known = normalise(lemma), self.by_form.get(form, Counter())
        fitting = Counter({a: n for a, n in known.items() if agree(a[1], tag)})
        closed = re.fullmatch("ut|uti|qu.*|cui.*", form)  # uses that the treebanks do not part
        if form not in ("ut", "uti") or tag.upos != "SCONJ":
            fitting = (
                Counter({a: n for a, n in fitting.items() if a[1].upos == tag.upos}) or fitting
            )
        for analysis, count in fitting.most_common(1):
            if count >= 0.9 * fitting.total() or not closed:
                return analysis
        if not known and lemma and tag.upos in ("NOUN", "PROPN", "ADJ", "VERB", "ADV"):
            for usual, _ in self.by_ending[form[-2:]].most_common():
                if usual.upos == tag.upos and agree(usual, tag):
                    return as_name(lemma) if tag.upos == "PROPN" else lemma, usual
        return "_", Tag("_")

"""The published Latin features as they were meant: whatever the spelling, and by morphology."""

import numpy as np

from varro.document import Document
from varro.features.measures import (
    Hits,
    Measure,
    Measures,
    Tokens,
    as_punctuated,
    followed_by,
    holding,
    mean_weight,
    morphology_of,
    next_stop,
    places_of,
)
from varro.features.published import latin_lists as lists
from varro.features.published.original import compound
from varro.grammar import Tagging
from varro.readers import normalise
from varro.support.arrays import Flags, Ints
from varro.text import Passage

_GAPS = {
    "personal_pronouns": """mecum tecum nobiscum uobiscum egomet memet mihimet nosmet nobismet
        uosmet uobismet tute tutemet tete temet tibimet med ted""",
    "demonstrative_pronouns": """hisce hosce hasce huiusce hicine haecine hocine huncine hancine
        illisce illuc olli ollis olle""",
    "quidam": "quemdam quamdam quorumdam quarumdam",
    "reflexive_pronouns": "secum semet sibimet suimet",
    "iste": "istae istic istaec istuc istunc istanc istoc istac",
    "alius": "alis alid",
    "ipse": "ipsae ipsis ipsus ipsemet",
    "idem": "earundem eumdem eamdem eorumdem",
}
_PRONOUNS = {
    name: [*map(normalise, forms), *_GAPS[name].split()] for name, forms in lists.PRONOUNS.items()
}
_CONDITIONALS = [*lists.PARTICLES["conditionals"], "sei", "ni", "niue"]
# An i or u before a vowel is a consonant, except in these forms of eo and is.
_CONSONANT = r"^(?:[bcdfgk-np-txz]|u[aeiou]|i(?!ens$|er[aiu]|erunt$)[aeou])"
_PAUSES = ",;:.!?()—"


def corrected(text: Document) -> Measures:
    tagging = morphology_of(text)
    words = _Words(text.passage, tagging)
    tokens, tagged = words.tokens, tagging.has
    pronoun = tagged("PRON", "DET", "ADJ")
    before_consonant = followed_by(tokens.matching(_CONSONANT))
    measures = {
        **{name: words.rate(tokens.among(forms) & pronoun) for name, forms in _PRONOUNS.items()},
        **{name: Measure(compound(tokens, name), words.thousands) for name in lists.COMPOUNDS},
        "dum": words.rate(tokens.among(["dum"])),
        "quin": words.rate(tokens.among(["quin"])),
        "ut_adverb": words.rate(tagging.adverbial_ut),
        "ut_conjunction": words.rate(tagging.conjunctive_ut),
        "conditionals": words.rate(tokens.among(_CONDITIONALS)),
        "prepositions": words.rate(tagged("ADP")),
        "interrogative_sentences": words.share(holding(words.sentences, words.places("?"))),
        "superlatives": words.rate(tagging.superlatives),
        "atque_consonant": words.rate(tokens.among(["atque", "adque"]) & before_consonant, 2),
        "relative_clauses": words.share(holding(words.sentences, tokens.starts[tagging.relatives])),
        "mean_length_relative_clauses": mean_weight(words.clauses(tagging.relatives)),
        "gerunds_and_gerundives": words.rate(tagging.gerunds | tagging.gerundives),
        "cum": words.rate(tagging.cum_clauses),
        "quod_conjunction": words.rate(tagging.quod_clauses),
        "conjunctions": words.rate(tagged("CCONJ", "SCONJ")),
        "vocatives": words.rate(tagging.has("Case=Voc") & tagged("NOUN", "PROPN")),
        "interjections": words.rate(tagged("INTJ")),
        "mean_sentence_length": mean_weight(words.sentences),
    }
    return as_punctuated(measures, text.passage)


class _Words:
    """Enclitics are tokens here, but add nothing to a length in words."""

    def __init__(self, passage: Passage, tagging: Tagging) -> None:
        self.string, spans = passage.string, passage.spans[tagging.hosts]
        self.tokens = tokens = Tokens(tagging.form_table, tagging.form_ids, spans)
        self.sizes = (np.diff(tagging.hosts, prepend=-1) > 0).astype(int)
        self.thousands = Hits(tokens.starts, tokens.ends, self.sizes / 1000)
        self.bounds = np.unique(tagging.sentence_starts)
        sentences = tokens.stretches(self.bounds[:-1], self.bounds[1:], self.sizes)
        # A sentence reaches to the next, so that it holds its own stop.
        self.sentences = sentences._replace(ends=np.append(sentences.starts[1:], len(self.string)))

    def places(self, marks: str) -> Ints:
        return places_of(marks, self.string)

    def rate(self, mask: Flags, length: int = 1) -> Measure:
        return Measure(self.tokens.hits(mask, length), self.thousands)

    def share(self, sentences: Flags) -> Measure:
        return Measure(self.sentences.where(sentences).each(), self.sentences.each())

    def clauses(self, opening: Flags) -> Hits:
        """From each opening word to the next, or to the next punctuation."""
        first = np.flatnonzero(opening)
        pauses = np.searchsorted(self.tokens.starts, self.places(_PAUSES))
        return self.tokens.stretches(
            first, next_stop(first, first, pauses, self.bounds), self.sizes
        )

"""What tags change and add in the published features (Chen and others 2024).

As in the paper, an enclitic is no word of its own, and the word lists keep their gaps.
"""

import numpy as np

from varro.document import Document
from varro.features.measures import Measures, followed_by, preceded_by, tagging_of
from varro.features.published import latin_lists as lists
from varro.features.published.original import Published
from varro.support.arrays import Flags


def modified(text: Document) -> Measures:
    """The original features, with seven of them found by their tags."""
    words = _TaggedWords(text)
    replacements = words.replacements()
    return {
        new_name: new
        for name, measure in words.measures().items()
        for new_name, new in replacements.get(name, {name: measure}).items()
    }


def expanded(text: Document) -> Measures:
    """The original features, their replacements and two more. POS n-grams complete the set."""
    words = _TaggedWords(text)
    measures = words.measures()
    for replacement in words.replacements().values():
        measures |= replacement
    return measures | words.additions()


class _TaggedWords(Published):
    def __init__(self, text: Document) -> None:
        super().__init__(text)
        self.tagging = tagging_of(text)
        places = text.passage.spans[self.tagging.hosts, 0]
        tokens = np.searchsorted(places, self.words.starts)
        is_word = np.append(places, -1)[tokens] == self.words.starts  # not a number, say
        self.tokens = np.where(is_word, tokens, -1)

    def tagged(self, *tags: str) -> Flags:
        return np.append(self.tagging.has(*tags), False)[self.tokens]

    def replacements(self) -> dict[str, Measures]:
        words, tagged = self.words, self.tagged
        ut = words.among(lists.PARTICLES["ut"])
        share, length = self.relative_clauses(words.among(lists.RELATIVES) & tagged("PRON"))
        counted = {
            "prepositions": tagged("ADP"),
            "superlatives": words.matching("issim") & tagged("ADJ", "ADV"),
            "cum": words.among(["cum"]) & tagged("SCONJ"),
            "conjunctions": tagged("CCONJ", "SCONJ"),
        }
        measures = {name: self.rate(words.hits(mask)) for name, mask in counted.items()}
        measures |= {"relative_clauses": share, "mean_length_relative_clauses": length}
        return {
            "ut": {
                "ut_adverb": self.rate(words.hits(ut & tagged("ADV"))),
                "ut_conjunction": self.rate(words.hits(ut & tagged("SCONJ"))),
            },
            **{name: {f"{name}_tagged": measure} for name, measure in measures.items()},
        }

    def additions(self) -> Measures:
        words, cry = self.words, self.tagged("INTJ")
        first, last = cry & ~preceded_by(cry), cry & ~followed_by(cry)
        lone_o = first & last & words.among(["o"])
        runs = words.hits(first & ~lone_o)._replace(ends=words.ends[last & ~lone_o])
        quod = words.among(["quod"]) & self.tagged("SCONJ")
        return {"quod_conjunction": self.rate(words.hits(quod)), "interjections": self.rate(runs)}

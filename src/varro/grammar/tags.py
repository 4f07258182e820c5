"""A word's grammar, in the terms of Universal Dependencies."""

from functools import cache
from typing import NamedTuple


class Tag(NamedTuple):
    upos: str
    feats: str = "_"
    xpos: str = "_"  # Greek's nine letters, as the Ancient Greek Dependency Treebank has them

    @property
    def features(self) -> dict[str, str]:
        pairs = (feature.partition("=") for feature in self.feats.split("|"))
        return {name: value for name, _, value in pairs if value}

    @property
    def marks(self) -> frozenset[str]:
        """Its part of speech, and each value of each feature, as ``Gender=Fem``."""
        return _marks(self)

    @classmethod
    def of(cls, upos: str, features: dict[str, str], xpos: str = "_") -> "Tag":
        ordered = sorted(features, key=str.lower)
        return cls(upos, "|".join(f"{name}={features[name]}" for name in ordered) or "_", xpos)


@cache
def _marks(tag: Tag) -> frozenset[str]:
    values = (f"{name}={v}" for name, values in tag.features.items() for v in values.split(","))
    return frozenset([tag.upos, *values])


PARTS_OF_SPEECH = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "name",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "foreign or unknown",
}
FOREIGN = Tag("X", "Foreign=Yes")

# The lemma and part of speech of each enclitic, for treebanks that leave them on their hosts.
ENCLITICS = {
    "que": ("que", "CCONJ"),
    "ue": ("ue", "CCONJ"),
    "ne": ("ne", "PART"),
    "cum": ("cum", "ADP"),
    "st": ("sum", "AUX"),
}

"""The nine-letter tags of the Ancient Greek Dependency Treebank, as GLAUx uses them, in the terms
of Universal Dependencies."""

from varro.grammar.tags import Tag

_PARTS_OF_SPEECH = {
    **{"n": "NOUN", "v": "VERB", "a": "ADJ", "d": "ADV", "l": "DET", "g": "PART"},
    **{"b": "CCONJ", "c": "SCONJ", "r": "ADP", "p": "PRON", "m": "NUM", "i": "INTJ"},
}
_FEATURES = [  # for each letter after the first
    {person: f"Person={person}" for person in "123"},
    {"s": "Number=Sing", "p": "Number=Plur", "d": "Number=Dual"},
    {
        **{"p": "Tense=Pres", "i": "Aspect=Imp|Tense=Past", "f": "Tense=Fut", "a": "Tense=Past"},
        **{"r": "Aspect=Perf|Tense=Past", "l": "Tense=Pqp", "t": "Aspect=Perf|Tense=Fut"},
    },
    {
        **{"i": "Mood=Ind|VerbForm=Fin", "s": "Mood=Sub|VerbForm=Fin", "n": "VerbForm=Inf"},
        **{"o": "Mood=Opt|VerbForm=Fin", "m": "Mood=Imp|VerbForm=Fin", "p": "VerbForm=Part"},
    },
    {"a": "Voice=Act", "m": "Voice=Mid", "p": "Voice=Pass"},
    {"m": "Gender=Masc", "f": "Gender=Fem", "n": "Gender=Neut", "c": "Gender=Fem,Masc"},
    {"n": "Case=Nom", "g": "Case=Gen", "d": "Case=Dat", "a": "Case=Acc", "v": "Case=Voc"},
    {"c": "Degree=Cmp", "s": "Degree=Sup"},
]


def from_agdt(xpos: str, lemma: str) -> Tag:
    """The lemma tells a name from a noun. What is not a word's tag gives ``Tag("_")``."""
    if len(xpos) != 9 or not (upos := _PARTS_OF_SPEECH.get(xpos[0])):
        return Tag("_")
    if upos == "NOUN" and lemma[:1].isupper():
        upos = "PROPN"
    elif upos == "VERB" and lemma == "εἰμί":
        upos = "AUX"
    feats = "|".join(
        table.get(letter, "") for table, letter in zip(_FEATURES, xpos[1:], strict=True)
    )
    return Tag.of(upos, Tag(upos, feats).features, xpos)

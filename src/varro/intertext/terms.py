"""What can be asked of a word besides its spelling: its grammar, and its place in the verse."""

from collections.abc import Set

# Each term, and the marks of Universal Dependencies that mean it: all of any one alternative.
GRAMMAR = {
    "noun": "NOUN | PROPN",
    "name": "PROPN",
    "verb": "VERB | AUX",
    "adjective": "ADJ",
    "adverb": "ADV",
    "pronoun": "PRON | DET",
    "article": "PronType=Art",
    "relative": "PronType=Rel",
    "numeral": "NUM",
    "preposition": "ADP",
    "conjunction": "CCONJ | SCONJ",
    "particle": "PART",
    "interjection": "INTJ",
    "nominative": "Case=Nom",
    "vocative": "Case=Voc",
    "accusative": "Case=Acc",
    "genitive": "Case=Gen",
    "dative": "Case=Dat",
    "ablative": "Case=Abl",
    "locative": "Case=Loc",
    "singular": "Number=Sing",
    "dual": "Number=Dual",
    "plural": "Number=Plur",
    "masculine": "Gender=Masc",
    "feminine": "Gender=Fem",
    "neuter": "Gender=Neut",
    "comparative": "Degree=Cmp",
    "superlative": "Degree=Abs | Degree=Sup",
    "1st": "Person=1",
    "2nd": "Person=2",
    "3rd": "Person=3",
    "indicative": "Mood=Ind",
    "subjunctive": "Mood=Sub",
    "optative": "Mood=Opt",
    "imperative": "Mood=Imp",
    "infinitive": "VerbForm=Inf",
    "participle": "VerbForm=Part",
    "gerund": "VerbForm=Ger",
    "gerundive": "VerbForm=Gdv",
    "supine": "VerbForm=Sup",
    "active": "Voice=Act",
    "middle": "Voice=Mid",
    "passive": "Voice=Pass",
    "present": "Tense=Pres | Aspect=Imp !Tense !VerbForm=Ger !VerbForm=Gdv",
    "imperfect": "Tense=Past Aspect=Imp",
    "future": "Tense=Fut !Aspect=Perf | Aspect=Prosp !VerbForm=Ger !VerbForm=Gdv !VerbForm=Sup",
    "aorist": "Tense=Past !Aspect",
    "perfect": "Aspect=Perf !Tense=Pqp !Tense=Fut",
    "pluperfect": "Tense=Pqp",
    "future-perfect": "Tense=Fut Aspect=Perf",
}
FEET = 8
PLACES = ("start", "end", "caesura", "elided", *(f"foot-{n}" for n in range(1, FEET + 1)))

GRAMMAR_BITS = {term: 1 << number for number, term in enumerate(GRAMMAR)}
PLACE_BITS = {term: 1 << number for number, term in enumerate(PLACES)}


def grammar_bits(marks: Set[str]) -> int:
    """The terms that describe a tag. A mark after ! must be absent."""
    present = {*marks, *(mark.partition("=")[0] for mark in marks)}

    def holds(alternative: str) -> bool:
        return all((m.lstrip("!") in present) != (m[0] == "!") for m in alternative.split())

    return sum(GRAMMAR_BITS[t] for t, rule in GRAMMAR.items() if any(map(holds, rule.split("|"))))

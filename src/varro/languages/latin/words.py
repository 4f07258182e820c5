"""Enclitics: which words hold one, as far as their spelling tells."""

import re

# Words that only seem to end in -que, and compounds in which it has lost its force.
_FIXED_QUE = re.compile(
    r"(?:at|ad|ne|ita|nam|d[eo]ni|undi|ubi|uti|a[bp]s|simulat|usquequa|quin|quando|susque|(?:ad|ab|quo|huc|us)?us"
    r"|(?:un(?:us|a|um|ius|i|o|am))?(?:qu(?:is?|ae?|o|[oi]d|ic|[eao]m|[ao]s|[ao]rum|ibus)|cui|quoi|cuius)"
    r"|quotusquis|uter|utr(?:a[ems]?|um|ius|i[mns]?|os?|[ao]rum|[ou]bi)"
    r"|pler(?:us|um|i|is|os?|a[ems]?|[ao]rum)|(?:qu|cui|u[btn]).*(?:cu[mn]|quom)|cum"
    r"|(?:per|ad)?ae|ini|anti|obli|propin|longin|co|(?:de|con|ex|re|in)?tor|(?:re|de)?lin"
    r"|(?:con|de|ex|in|per)co)que"
)
# -ne follows these endings only as a question; after others it is mostly part of the word.
_ASKS = re.compile(
    r".+(?:[st]|[aeiu]m|[tm]ur|[aeiou]c|[ou]d)(?<!autum)(?<!alum)(?<!ertum)(?<!sollem)(?<!solem)"
    r"(?<!satur)(?<!noctur)(?<!clitum)(?<!ndem)(?<!^dam)(?<!^tem)(?<!^am)(?<!^nec)(?<!^aet)(?<!rac)(?<!pro[cg])ne"
    r"|(?:non|an|id|quid|me|e[ao]|tanto|sicc?i|ego|tu|ita|mihi|tibi|nobis|ille|illa|tanta|adeo|ergo|ideo|nihil|hic[ci]|haec[ci])ne"
)
_OFFERS_A_CHOICE = re.compile(
    r".+(?:[mt]|[^n]s|[tm]ur|[ou]d)(?<!^as)(?<!^ads)(?<!^cons)ue|(?:qu(?:id?|[ao])|cui)ue"
)
_NOT_A_CHOICE = re.compile(
    r"(?:.*(?:stit|stat|[^e]tri?b|met|fat|mut|perpet|mort|aest|as|ns|des|ins))ue"
)
_WITH_CUM = re.compile("(?:me|te|se|nobis|uobis|quo|qua|qui|quibus)cum")
_WITH_EST = re.compile(r"(?!post$|august$).+(?:[aeiou]m|[aiou]|ae|ecesse)st")
# Mostly "and who" or "and when", though quisque has the same forms.
_MOSTLY_AND = frozenset({"cumque", "quomque", "quique", "quosque", "quasque", "quorumque"})
_AND_IF_FIRST = frozenset(
    {"quaeque", "quodque", "quaque", "quamque", "quoque", "quibusque", "quemque"}
)


def joins_clauses(form: str, first_in_clause: bool) -> bool:
    """Whether a form of *quisque* is here *qui* with *-que*: *quisque* cannot open a clause."""
    return form in _MOSTLY_AND or (first_in_clause and form in _AND_IF_FIRST)


def split_enclitic(form: str) -> tuple[str, str]:
    """A normalised form as its host and its enclitic: que, ne, ue, cum, st (est), 's (es) or none.

    Only sure cases are split: *ratione* and *Catone* look alike without a lexicon.
    """
    enclitic = _enclitic(form)
    return form.removesuffix(enclitic), enclitic


def _enclitic(form: str) -> str:
    if form.endswith("'s"):
        return "'s"
    if form.endswith("que"):
        return "" if form == "que" or _FIXED_QUE.fullmatch(form) else "que"
    if form.endswith("ne"):
        return "ne" if _ASKS.fullmatch(form) else ""
    if form.endswith("ue"):
        return "ue" if _OFFERS_A_CHOICE.fullmatch(form) and not _NOT_A_CHOICE.match(form) else ""
    if form.endswith("cum"):
        return "cum" if _WITH_CUM.fullmatch(form) else ""
    return "st" if form.endswith("st") and _WITH_EST.fullmatch(form) else ""

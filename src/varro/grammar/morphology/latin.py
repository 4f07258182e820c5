"""Latin for the tagger."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from varro.grammar.morphology.base import LONG, SHORT, Morphology, QuantityRule
from varro.grammar.tagger.keys import find
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tags import ENCLITICS, Tag
from varro.languages import LATIN
from varro.languages.latin.medieval import classical_forms, is_later_spelling
from varro.languages.latin.variants import assimilate
from varro.languages.latin.words import split_enclitic
from varro.support.arrays import Ints

_NOMINAL = """a ae am as arum is us i o um os orum e em es ibus ium ia u ui uum s x r n on en ius
    ior iorem iora issima issimum iter itas itatem"""
_VERBAL = """at et it ant ent unt are ere ire ari eri iri atur etur itur antur entur untur amus emus
    imus abat ebat aret eret abit ebit ans ens ante ente antem entem andum endum auit uit erat isse
    isset erunt atus ata atum ato ati itus ita eo io or ur"""
_MAY_HOLD_ENCLITIC = re.compile("(?:[^io]ne|[^q]ue|st)$")  # not Catone or Faustine

_RESPELLINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"(?<=[aeo])(?=r(?:[aio][mst]?|[ai](?:mus|tis|nt)|unt)$)", "ue"),  # optaram, optaueram
        (r"(?<=[aeio])(?=s(?:se(?:[mst]|mus|tis|nt)?|tis?)$)", "ui"),  # optasse, optauisse
        ("quu", "cu"),
        ("uo(?=[lmsn])", "uu"),
        ("und(?=(?:[aiou]|ae|[aou]m|[aiou]s|[ao]rum)$)", "end"),  # gerundus
        ("(?<=[aei]r)ier$", "i"),  # amarier
        ("ai$", "ae"),
        ("(?<![ao])e", "ae"),
        ("(?<![ao])e", "oe"),
        ("[ao]e", "e"),
        ("ci(?=[aeiou])", "ti"),
        ("ti(?=[aeiou])", "ci"),
        ("mpn", "mn"),
        ("y", "i"),
        ("k", "c"),
        ("h", ""),
        ("^(?=[aeiou])", "h"),
    )
]


class LatinMorphology(Morphology):
    language = LATIN
    shipped_model = "tagger"
    question_mark = "?"
    has_accents = False
    has_xpos = False
    joins_words = True
    enclitics = ENCLITICS
    endings = ("", *_NOMINAL.split(), *_VERBAL.split())
    stem_features = ("Aspect", "Degree")
    hard_words = ("cum", "ut", "quod")
    quantity_rules = (
        QuantityRule("a", 0, LONG, frozenset({"Case=Nom", "Case=Acc", "Case=Voc"})),
        QuantityRule("a", 0, SHORT, frozenset({"Case=Abl", "Mood=Imp"})),
        QuantityRule("ere", 1, SHORT, frozenset({"Aspect=Perf"})),  # legĕre, lēgēre
    )

    letters = staticmethod(assimilate)

    def is_foreign(self, form: str) -> bool:
        return not form.isascii()

    def split(self, forms: Sequence[str], lexicon: Lexicon) -> list[tuple[str, str]]:
        """The lexicon settles what spelling alone cannot."""
        parts = [(form, "") for form in forms]
        suspects = [
            n for n, form in enumerate(forms) if form.endswith(("ue", "ne", "cum", "st", "'s"))
        ]
        wholes = self.spellings([forms[n] for n in suspects])
        hosts = self.spellings([forms[n][:-2] for n in suspects])
        seen = lexicon.seen(wholes)
        counts = np.bincount(seen.forms, 2**seen.weights, len(suspects))
        likely = (find(lexicon.form_keys, hosts.whole) >= 0) & (hosts.lengths > 3)
        likely[np.append(seen.forms, lexicon.inferred(wholes).forms)] = False
        for n, count, is_likely in zip(suspects, counts, likely, strict=True):
            # A single use may be a slip, and a treebank may leave est and es attached.
            established = count > 1 and not forms[n].endswith(("st", "'s"))
            if not established and not forms[n].startswith("-"):
                host, enclitic = split_enclitic(forms[n])
                if is_likely and not enclitic and _MAY_HOLD_ENCLITIC.search(host):
                    host, enclitic = host[:-2], host[-2:]
                if enclitic in ("st", "'s") and host.endswith("u") and host != "tu":
                    host += "s"  # opust, locutu's
                parts[n] = host, "es" if enclitic == "'s" else enclitic and f"-{enclitic}"
        return parts

    def respellings(self, form: str) -> Iterator[str]:
        """Contracted perfects, and archaic and medieval spellings: one change at a time."""
        for pattern, usual in _RESPELLINGS:
            for found in pattern.finditer(form):
                yield form[: found.start()] + usual + form[found.end() :]

    def classical(self, forms: Sequence[str], ids: Ints) -> Sequence[str]:
        if not is_later_spelling([forms[n] for n in ids.tolist()]):
            return forms
        respelt = classical_forms(dict(zip(forms, np.bincount(ids).tolist(), strict=True)))
        return [respelt.get(form, form) for form in forms]

    def as_lemma(self, letters: str, form: str, tag: Tag) -> str:
        return as_name(letters) if tag.upos == "PROPN" else letters


def as_name(lemma: str) -> str:
    """With a capital, which for consonantal u is V."""
    consonantal = lemma[:1] == "u" and lemma[1:2] in tuple("aeiou")
    return f"V{lemma[1:]}" if consonantal else lemma.capitalize()

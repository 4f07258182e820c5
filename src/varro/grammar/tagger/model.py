"""A trained tagger, and its model file."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagger import evidence
from varro.grammar.tagger.keys import Spellings, find
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tagger.network import TaggerNetwork
from varro.grammar.tagger.usage import LEANING, Usage
from varro.grammar.tags import FOREIGN, Tag
from varro.grammar.words import CAPITAL, LOWER_CASE, QUESTION, UNKNOWN, WordSequence
from varro.languages.latin.variants import assimilate
from varro.languages.latin.words import split_enclitic
from varro.models import ModelFile, load_model, pack_strings, shipped, unpack_strings
from varro.support import cores
from varro.support.arrays import Array, Ints

KIND = "tagger"
_CHUNK = 100_000  # words tagged at a time
_WORDS_A_SECOND = 100_000
_MAY_HOLD_ONE = re.compile("(?:[^io]ne|[^q]ue|st)$")  # not Catone or Faustine
_Part = TypeVar("_Part", Lexicon, Usage, TaggerNetwork)
_PREFIXES = {Lexicon: "Lexicon", Usage: "Usage", TaggerNetwork: "Network"}  # of their arrays


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    tags: Sequence[Tag]
    lemmas: Sequence[str]
    rules: Sequence[str]  # from a form to its lemma, as "ibus>is"
    lexicon: Lexicon
    usage: Usage
    network: TaggerNetwork
    file: ModelFile | None = None

    def split(self, forms: Sequence[str]) -> list[tuple[str, str]]:
        """Each form as host and enclitic. The lexicon settles what spelling alone cannot."""
        parts = [(form, "") for form in forms]
        suspects = [n for n, form in enumerate(forms) if form.endswith(("ue", "ne", "cum", "st"))]
        wholes = Spellings(assimilate([forms[n] for n in suspects]))
        hosts = Spellings(assimilate([forms[n][:-2] for n in suspects]))
        seen = self.lexicon.seen(wholes)
        counts = np.bincount(seen.forms, 2**seen.weights, len(suspects))
        likely = (find(self.lexicon.form_keys, hosts.whole) >= 0) & (hosts.lengths > 3)
        likely[np.append(seen.forms, self.lexicon.inferred(wholes).forms)] = False
        for n, count, is_likely in zip(suspects, counts, likely, strict=True):
            established = count > 1 and not forms[n].endswith("st")  # a single use may be a slip
            if not established and not forms[n].startswith("-"):
                host, enclitic = split_enclitic(forms[n])
                if is_likely and not enclitic and _MAY_HOLD_ONE.search(host):
                    host, enclitic = host[:-2], host[-2:]
                shares_its_s = enclitic == "st" and host.endswith("u")  # opust
                parts[n] = host + "s" * shares_its_s, enclitic
        return parts

    def tag(self, words: WordSequence) -> Ints:
        """The number of each word's tag."""
        light = replace(self, lemmas=(), file=None) if len(words.ids) > _CHUNK else self  # to send
        seconds = len(words.ids) / _WORDS_A_SECOND
        parts = cores.parallel_map(light._tag_part, words.parts(_CHUNK), "Tagging", seconds)
        tags = np.concatenate([np.zeros(0, np.int64), *parts])
        foreign = np.array([not form.isascii() for form in words.forms], bool)
        tags[foreign[words.ids]] = self.tags.index(FOREIGN)
        return tags

    def _tag_part(self, words: WordSequence) -> Ints:
        spellings = Spellings(assimilate(words.forms))
        found = evidence.gather(spellings, self.lexicon)
        usage = self.usage.describe(spellings)
        vectors = self.network.embed(found, usage)
        # Where a text does not show a word's case, the usual one stands in for it.
        usual = np.select([usage[:, LEANING] > 1, usage[:, LEANING] < -1], [CAPITAL, LOWER_CASE])
        cases = np.where(words.cases == UNKNOWN, usual[words.ids], words.cases)
        marks = cases.astype(int) * (QUESTION + 1) + words.pauses
        return self.network.choose(found, vectors, words.ids, marks, words.sentence_starts)

    def lemmatise(self, words: WordSequence, tags: Ints) -> NDArray[np.object_]:
        if self.lemmas == ["_"]:  # it was trained without them
            return np.full(len(tags), "_", object)
        pairs = words.ids.astype(np.int64) * len(self.tags) + tags
        distinct, ids = np.unique(pairs, return_inverse=True)
        lemmas = []
        for start in range(0, len(distinct), _CHUNK):
            forms, their_tags = np.divmod(distinct[start : start + _CHUNK], len(self.tags))
            lemmas += self._lemmas([words.forms[n] for n in forms.tolist()], their_tags)
        return np.array(lemmas, object)[ids]

    def _lemmas(self, forms: Sequence[str], tags: Ints) -> list[str]:
        classes = np.unique([tag.upos for tag in self.tags], return_inverse=True)[1]
        known = self.lexicon.known_lemmas(Spellings(assimilate(forms)), tags, classes)
        lemmas = [self.lemmas[n] for n in known.tolist()]
        unknown = np.flatnonzero(known < 0).tolist()
        guesses = self.lexicon.guessed_lemmas(
            [forms[n] for n in unknown], tags[unknown], self.rules
        )
        attested = self.usage.attested([guess for some in guesses for guess in some])
        for n, some in zip(unknown, guesses, strict=True):
            # The first that the language has. That the form itself occurs proves nothing.
            lemma = next((g for g in some if g in attested and g != forms[n]), some[0])
            lemma = some[0] if some[0] == forms[n] else lemma
            lemmas[n] = as_name(lemma) if self.tags[tags[n]].upos == "PROPN" else lemma
        return lemmas

    def arrays(self) -> dict[str, Array]:
        """What its model file holds."""
        arrays: dict[str, Array] = {
            "tags": pack_strings(map(" ".join, self.tags)),
            "lemmas": pack_strings(self.lemmas),
            "rules": pack_strings(self.rules),
        }
        for part in (self.lexicon, self.usage, self.network):
            for name in (field.name for field in fields(part)):
                array = getattr(part, name)
                halved = array.astype(np.float16) if array.dtype == np.float32 else array
                arrays[f"{_PREFIXES[type(part)]}.{name}"] = halved
        return arrays


def as_name(lemma: str) -> str:
    """With a capital, which for consonantal u is V."""
    consonantal = lemma[:1] == "u" and lemma[1:2] in tuple("aeiou")
    return f"V{lemma[1:]}" if consonantal else lemma.capitalize()


def load_tagger(model: str | os.PathLike[str] | None = None) -> Tagger:
    return _shipped_tagger() if model is None else _open(load_model(model, KIND))


@cache
def _shipped_tagger() -> Tagger:
    return load_tagger(shipped(KIND))


def _open(file: ModelFile) -> Tagger:
    def part(kind: type[_Part]) -> _Part:
        arrays = (file.arrays[f"{_PREFIXES[kind]}.{field.name}"] for field in fields(kind))
        widened: list[Any] = [a.astype(np.float32) if a.dtype == np.float16 else a for a in arrays]
        return kind(*widened)

    tags, lemmas, rules = (unpack_strings(file.arrays[n]) for n in ("tags", "lemmas", "rules"))
    table = [Tag(*tag.split(" ", 1)) for tag in tags]
    return Tagger(table, lemmas, rules, part(Lexicon), part(Usage), part(TaggerNetwork), file)

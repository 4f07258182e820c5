"""A trained tagger, and its model file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varro.grammar.morphology import Morphology, morphology_of
from varro.grammar.morphology.base import QuantityRule
from varro.grammar.tagger import evidence
from varro.grammar.tagger.keys import best, find
from varro.grammar.tagger.lemmas import Lemmatiser
from varro.grammar.tagger.lexicon import Lexicon
from varro.grammar.tagger.network import Context, TaggerNetwork
from varro.grammar.tagger.usage import LEANING, Usage
from varro.grammar.tags import FOREIGN, Tag
from varro.grammar.words import CAPITAL, LOWER_CASE, QUESTION, UNKNOWN, WordSequence
from varro.languages import LANGUAGES, LATIN
from varro.models import ModelFile, load_model, pack_strings, shipped, unpack_strings
from varro.support import cores
from varro.support.arrays import Array, Floats, Ints
from varro.support.threads import one_thread
from varro.text import Language

KIND = "tagger"
_CHUNK = 100_000  # words tagged at a time
_WORDS_A_SECOND = 100_000
_PENALTY = 6  # from the score of a tag that the scansion, which may be wrong, rules out
_Part = TypeVar("_Part", Lexicon, Usage, TaggerNetwork)
_PREFIXES = {Lexicon: "Lexicon", Usage: "Usage", TaggerNetwork: "Network"}  # of their arrays


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    morphology: Morphology
    tags: Sequence[Tag]
    lemmas: Sequence[str]
    rules: Sequence[str]  # from a form to its lemma, as "ibus>is"
    lexicon: Lexicon
    usage: Usage
    network: TaggerNetwork
    file: ModelFile | None = None
    is_from_first_release: bool = False  # such a tagger keeps the answers that it gave then

    def split(self, forms: Sequence[str]) -> list[tuple[str, str]]:
        return self.morphology.split(forms, self.lexicon)

    def respell(self, words: WordSequence) -> WordSequence:
        """Each form that the lexicon cannot analyse as another spelling that it can."""
        if self.is_from_first_release:
            return words
        forms = list(words.forms)
        unknown = np.flatnonzero(self._familiarity(forms) == 0).tolist()
        others = [(n, other) for n in unknown for other in self.morphology.respellings(forms[n])]
        familiarity = self._familiarity([other for _, other in others])
        found = np.flatnonzero(familiarity)
        owners = np.array([n for n, _ in others], int)
        for row in found[best(owners[found], familiarity[found])].tolist():
            forms[owners[row]] = others[row][1]
        return replace(words, forms=forms)

    def _familiarity(self, forms: Sequence[str]) -> Ints:
        """2 for a form that was seen, 1 for one that can be inferred, or else 0."""
        spellings = self.morphology.spellings(forms)
        familiarity = 2 * (find(self.lexicon.form_keys, spellings.whole) >= 0)
        familiarity[self.lexicon.inferred(spellings, familiarity == 0).forms] = 1
        return familiarity

    @property
    def quantity_rules(self) -> Sequence[QuantityRule]:
        return () if self.is_from_first_release else self.morphology.quantity_rules

    def tag(self, words: WordSequence) -> Ints:
        """The number of each word's tag."""
        light = replace(self, lemmas=(), file=None) if len(words.ids) > _CHUNK else self  # to send
        seconds = len(words.ids) / _WORDS_A_SECOND
        parts = cores.parallel_map(light._tag_part, words.parts(_CHUNK), "Tagging", seconds)
        tags = np.concatenate([np.zeros(0, np.int64), *parts])
        foreign = np.fromiter(map(self.morphology.is_foreign, words.forms), bool)
        tags[foreign[words.ids]] = self.tags.index(FOREIGN)
        return tags

    @one_thread()
    def _tag_part(self, words: WordSequence) -> Ints:
        spellings = self.morphology.spellings(words.forms)
        found = evidence.gather(spellings, self.lexicon)
        usage = self.usage.describe(spellings, self.morphology)
        vectors = self.network.embed(found, usage)
        # Where a text does not show a word's case, the usual one stands in for it.
        usual = np.select([usage[:, LEANING] > 1, usage[:, LEANING] < -1], [CAPITAL, LOWER_CASE])
        cases = np.where(words.cases == UNKNOWN, usual[words.ids], words.cases)
        marks = cases.astype(int) * (QUESTION + 1) + words.pauses
        rules = np.zeros(len(marks), int) if words.rules is None else words.rules
        given = Context(words.ids, marks, rules, words.sentence_starts)
        return self.network.choose(found, vectors, given, self._penalties)

    @cached_property
    def _penalties(self) -> Floats:
        """What each tag loses under no rule of quantity, and under each."""
        penalties = np.zeros((1 + len(self.quantity_rules), len(self.tags) + 1), np.float32)
        for row, rule in zip(penalties[1:], self.quantity_rules, strict=True):
            row[:-1] = [not rule.ruled_out.isdisjoint(tag.marks) for tag in self.tags]
        return penalties * _PENALTY

    def lemmatise(self, words: WordSequence, tags: Ints) -> NDArray[np.object_]:
        if self.lemmas == ["_"]:  # it was trained without them
            return np.full(len(tags), "_", object)
        pairs = words.ids.astype(np.int64) * len(self.tags) + tags
        distinct, ids = np.unique(pairs, return_inverse=True)
        lemmas = []
        for start in range(0, len(distinct), _CHUNK):
            forms, their_tags = np.divmod(distinct[start : start + _CHUNK], len(self.tags))
            lemmas += self._lemmatiser([words.forms[n] for n in forms.tolist()], their_tags)
        return np.array(lemmas, object)[ids]

    @cached_property
    def _lemmatiser(self) -> Lemmatiser:
        parts = self.morphology, self.tags, self.lemmas, self.rules, self.lexicon, self.usage
        return Lemmatiser(*parts, prefers_listed=not self.is_from_first_release)

    def arrays(self) -> dict[str, Array]:
        """What its model file holds."""
        arrays: dict[str, Array] = {
            "language": pack_strings([self.morphology.language.name]),
            "tags": pack_strings(f"{tag.upos} {tag.feats}" for tag in self.tags),
            "xpos": pack_strings(tag.xpos for tag in self.tags),
            "lemmas": pack_strings(self.lemmas),
            "rules": pack_strings(self.rules),
        }
        for part in (self.lexicon, self.usage, self.network):
            for name in (field.name for field in fields(part)):
                if (array := getattr(part, name)) is None:
                    continue
                halved = array.astype(np.float16) if array.dtype == np.float32 else array
                arrays[f"{_PREFIXES[type(part)]}.{name}"] = halved
        return arrays


def load_tagger(model: str | os.PathLike[str] | None = None, language: Language = LATIN) -> Tagger:
    """The tagger in a file or, without one, Varro's own for a language."""
    return _shipped_tagger(language) if model is None else _open(load_model(model, KIND))


@cache
def _shipped_tagger(language: Language) -> Tagger:
    return load_tagger(shipped(morphology_of(language).shipped_model))


def _open(file: ModelFile) -> Tagger:
    """A tagger of Varro 0.1.0 has no language, xpos or accents: it is Latin."""

    def part(kind: type[_Part]) -> _Part:
        named = ((f"{_PREFIXES[kind]}.{field.name}", field.default) for field in fields(kind))
        arrays = [file.arrays[n] for n, default in named if n in file.arrays or default is not None]
        widened: list[Any] = [a.astype(np.float32) if a.dtype == np.float16 else a for a in arrays]
        return kind(*widened)

    def strings(name: str) -> list[str]:
        return unpack_strings(file.arrays[name])

    tags = [Tag(*tag.split(" ", 1)) for tag in strings("tags")]
    language: Language = LATIN
    if not (is_from_first_release := "language" not in file.arrays):
        language = LANGUAGES[strings("language")[0]]
        tags = [tag._replace(xpos=xpos) for tag, xpos in zip(tags, strings("xpos"), strict=True)]
    tables = tags, strings("lemmas"), strings("rules")
    parts = part(Lexicon), part(Usage), part(TaggerNetwork)
    return Tagger(morphology_of(language), *tables, *parts, file, is_from_first_release)

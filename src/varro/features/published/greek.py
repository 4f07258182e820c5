"""The 23 Greek features of Gianitsos, Bolt, Chaudhuri and Dexter (2019)."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

import numpy as np

from varro.document import Document
from varro.features.accents import marks_used, unaccented
from varro.features.measures import (
    Hits,
    Measure,
    Measures,
    Tokens,
    as_punctuated,
    followed_by,
    holding,
    mean_weight,
    next_stop,
    preceded_by,
    split,
)
from varro.languages.greek.spelling import ELISION
from varro.readers import normalise
from varro.support.arrays import Array, Flags
from varro.text import WORD

_HODE = "ὅδ τοῦδ τῷδ τόνδ οἵδ τῶνδ τοῖσδ τούσδ ἥδ τῆσδ τῇδ τήνδ αἵδ ταῖσδ τάσδ τόδ τάδ"
_PUBLISHED = {
    "allos": """ἄλλος ἄλλη ἄλλο ἄλλου ἄλλῳ ἄλλον ἄλλοι ἄλλων ἄλλοις ἄλλους ἄλλης ἄλλῃ ἄλλην ἄλλαι
        ἄλλας ἄλλα""",
    "autos": """αὐτός αὐτοῦ αὐτῷ αὐτόν αὐτοί αὐτῶν αὐτοῖς αὐτούς αὐτή αὐτῆς αὐτῇ αὐτήν αὐταί αὐταῖς
        αὐτάς αὐτό αὐτά""",
    "demonstratives": f"""ἐκεῖνος ἐκείνου ἐκείνῳ ἐκεῖνον ἐκεῖνοι ἐκείνων ἐκείνοις ἐκείνους ἐκείνη
        ἐκείνης ἐκείνῃ ἐκείνην ἐκεῖναι ἐκείναις ἐκείνας ἐκεῖνο ἐκεῖνα ἐκεῖν
        {_HODE} {_HODE.replace("δ", "δε")}
        οὗτος τούτου τούτῳ τοῦτον οὗτοι τούτων τούτοις τούτους αὕτη ταύτης ταύτῃ ταύτην αὕται
        ταύταις ταύτας τοῦτο ταῦτα""",
    "indefinites": "τις τινός του τινί τῳ τινά τινές τινῶν τισί τισίν τινάς τι",
    "personal_pronouns": """ἐγώ ἐμοῦ μου ἐμοί μοι ἐμέ με ἡμεῖς ἡμῶν ἡμῖν ἡμᾶς σύ σοῦ σου σοί σοι σέ
        σε ὑμεῖς ὑμῶν ὑμῖν ὑμᾶς μ σ""",
    "reflexives": """ἐμαυτοῦ ἐμαυτῷ ἐμαυτόν ἐμαυτῆς ἐμαυτῇ ἐμαυτήν σεαυτοῦ σεαυτῷ σεαυτόν σεαυτῆς
        σεαυτῇ σεαυτήν ἑαυτοῦ ἑαυτῷ ἑαυτόν ἑαυτῆς ἑαυτῇ ἑαυτήν ἑαυτῶν ἑαυτοῖς ἑαυτούς ἑαυταῖς
        ἑαυτάς ἑαυτό ἑαυτά""",
    "conjunctions": "τε τ καί ἀλλά καίτοι οὐδέ οὐδ μηδέ μηδ οὔτε οὔτ μήτε μήτ ἤ",
    "men": "μέν",
    "particles": """ἄν ἆρα γε γ δέ δ δή ἕως κ κε κέ κεν κέν μά μέν μέντοι μήν μῶν νύ νυ οὖν περ πω
        τοι""",
    "circumstantial_markers": "ἔπειτα ἔπειτ ὅμως ὁμῶς καίπερ ἅτε ἅτ",
    "conditional_markers": "εἰ εἴ ἐάν",
    "hina": "ἵνα ἵν",
    "hopos": "ὅπως",
    "relative_clauses": "ὅς οὗ ᾧ ὅν οἵ ὧν οἷς οὕς ἥ ἧς ᾗ ἥν αἵ αἷς ἅς ὅ ἅ",
    "temporal_causal_markers": "ἕως πρίν ἐπεί ἐπειδή ἐπειδάν ὅτε ὅταν",
    "hoste": "ὥστε",
    "superlatives": """τατος τάτου τάτῳ τατον τατοι τάτων τάτοις τάτους τάτη τάτης τάτῃ τάτην τάταις
        τάτας τατα τατά τατε""",
}
# What the published lists lack: stray forms, elisions, and enclitics that have taken an accent.
_GAPS = {
    "allos": "ἄλλαις ἄλλ",
    "demonstratives": "τοῦτ τοῦθ ταῦτ ταῦθ",
    "indefinites": "τινος τινι τινα τινες τινων τισι τισιν τινας τιν",
    "personal_pronouns": "ἔμ μοί μέ",
    "reflexives": """σαυτοῦ σαυτῷ σαυτόν σαυτῆς σαυτῇ σαυτήν αὑτοῦ αὑτῷ αὑτόν αὑτῆς αὑτῇ αὑτήν αὑτῶν
        αὑτοῖς αὑτούς αὑταῖς αὑτάς αὑτό αὑτά""",
    "conjunctions": "τέ θ ἀλλ οὔθ μήθ",
    "particles": "γέ ἆρ πέρ πώ",
    "circumstantial_markers": "ἔπειθ ἅθ",
    "temporal_causal_markers": "μέχρι μέχρις ὅτ ὅθ",
    "hoste": "ὥστ ὥσθ",
    "superlatives": "ταται",
}
_REFLEXIVE_PAIRS = {
    "ἡμῶν ὑμῶν σφῶν": "αὐτῶν",
    "ἡμῖν ὑμῖν σφίσιν": "αὐτοῖς αὐταῖς",
    "ἡμᾶς ὑμᾶς σφᾶς": "αὐτούς αὐτάς",
}
_PUBLISHED_TOKEN = re.compile(r"((?:[^\W\d_\u02bc]|[\u0300-\u036f])+|\d+|\S)")
_WORD_OR_MARK = re.compile(rf"({WORD.pattern}|[.,:;?·\u037e\u0387])")
_ACCENTS = str.maketrans({"\u0300": "\u0301", "\u0304": None})


def original(text: Document) -> Measures:
    """As published: case matters, and the unit is the character, punctuation included."""
    tokens = Tokens.of(*split(_PUBLISHED_TOKEN, text.passage.string), _with_acute)
    lengths = np.array([len(form) for form in tokens.forms])[tokens.ids]
    measures = _Greek(text, tokens, _PUBLISHED, lengths).measures(per=1, pair=2, pauses=".,:;")
    return {name: measure._replace(undefined=0) for name, measure in measures.items()}


def corrected(text: Document) -> Measures:
    """With the gaps filled, whatever the case or the encoding. The unit is the word."""
    tokens = Tokens.of(*split(_WORD_OR_MARK, text.passage.string), _normalised)
    lists = {name: f"{forms} {_GAPS.get(name, '')}" for name, forms in _PUBLISHED.items()}
    greek = _Greek(text, tokens, lists, tokens.matching(r"\w").astype(int))
    return as_punctuated(greek.measures(per=1000, pair=1, pauses=".,:;·"), text.passage)


def _with_acute(token: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", token).translate(_ACCENTS))


def _normalised(token: str) -> str:
    if WORD.match(token):
        return normalise(token).removesuffix(ELISION)
    return unicodedata.normalize("NFC", token).replace("?", ";")


class _Unaccented(Tokens):
    """Words that differ only in their marks, as ἡ, ἥ and ἤ do, count as each of them."""

    def __init__(self, tokens: Tokens) -> None:
        spans = np.column_stack([tokens.starts, tokens.ends])
        super().__init__(list(map(unaccented, tokens.forms)), tokens.ids, spans)

    def among(self, words: Iterable[str]) -> Flags:
        return super().among(map(unaccented, words))

    def ending(self, endings: Iterable[str]) -> Flags:
        return super().ending(map(unaccented, endings))


class _Greek:
    def __init__(
        self, text: Document, tokens: Tokens, lists: Mapping[str, str], sizes: Array
    ) -> None:
        if not all(marks_used(text.passage)):
            tokens = _Unaccented(tokens)
        self.tokens, self.sizes = tokens, sizes
        self.lists = {name: forms.split() for name, forms in lists.items()}
        ends = np.fromiter(text.language.sentence_ends(text.passage.string), int)
        self.bounds = np.union1d(np.searchsorted(tokens.starts, ends), [0, len(tokens)])
        self.sentences = tokens.stretches(self.bounds[:-1], self.bounds[1:], sizes)

    def measures(self, per: int, pair: int, pauses: str) -> Measures:
        tokens = self.tokens
        units = Hits(tokens.starts, tokens.ends, self.sizes / per)
        listed = {name: tokens.among(forms) for name, forms in self.lists.items()}
        listed["hoste"] &= ~preceded_by(tokens.among(["ἤ"]))
        listed["superlatives"] = tokens.ending(self.lists["superlatives"])
        rates = {name: Measure(tokens.hits(mask), units) for name, mask in listed.items()}
        superlatives = rates.pop("superlatives")
        mark, last, lengths = tokens.among([";"]), self.bounds[1:] - 1, np.diff(self.bounds)
        stated = np.repeat(~(mark | preceded_by(mark))[last] & (lengths > 1), lengths)
        return rates | {
            "indefinites": Measure(
                tokens.hits(listed["indefinites"] & stated), units.where(stated)
            ),
            "reflexives": Measure(rates["reflexives"].found.join(self._pairs().each(pair)), units),
            "relative_clauses": self._share_with(listed["relative_clauses"]),
            "mean_length_relative_clauses": self._clause_length(listed["relative_clauses"], pauses),
            "interrogative_sentences": self._share(mark[last]),
            "superlatives": superlatives,
            "vocative_sentences": self._share_with(tokens.among(["ὦ"])),
            "hos": Measure(tokens.hits(tokens.among(["ὡς"])), units),
            "mean_sentence_length": mean_weight(self.sentences),
            "variance_sentence_length": mean_weight(self.sentences)._replace(variance=True),
        }

    def _pairs(self) -> Hits:
        among = self.tokens.among
        pairs = [
            among(a.split()) & followed_by(among(b.split())) for a, b in _REFLEXIVE_PAIRS.items()
        ]
        return self.tokens.hits(np.any(pairs, axis=0), 2)

    def _share(self, sentences: Flags) -> Measure:
        return Measure(self.sentences.where(sentences).each(), self.sentences.each())

    def _share_with(self, tokens: Flags) -> Measure:
        return self._share(holding(self.sentences, self.tokens.starts[tokens]))

    def _clause_length(self, relatives: Flags, pauses: str) -> Measure:
        first = np.flatnonzero(relatives)
        stop = next_stop(first, first, np.flatnonzero(self.tokens.among(pauses)), self.bounds)
        return mean_weight(self.tokens.stretches(first, stop, self.sizes))

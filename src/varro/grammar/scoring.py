"""How well a tagging agrees with gold annotation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from varro.grammar.tagger.model import Tagger
from varro.grammar.tagging import Tagging, annotation, tag_sentences
from varro.grammar.tags import PARTS_OF_SPEECH, Tag
from varro.readers import Sentence, normalise
from varro.report import Block, Table
from varro.support.arrays import Flags

CONSTRUCTIONS = {
    "cum_clauses": "cum clauses",
    "relatives": "relative pronouns",
    "quod_clauses": "quod as a conjunction",
    "conjunctive_ut": "ut as a conjunction",
    "adverbial_ut": "adverbial ut",
    "superlatives": "superlatives",
    "gerunds": "gerunds",
    "gerundives": "gerundives",
}


class Hits(NamedTuple):
    found: int
    false: int
    missed: int

    @classmethod
    def of(cls, predicted: Flags, gold: Flags) -> "Hits":
        return cls(
            *(int(m.sum()) for m in (predicted & gold, predicted & ~gold, gold & ~predicted))
        )

    @property
    def precision(self) -> float:
        return self.found / max(self.found + self.false, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.found + self.missed, 1)

    @property
    def f1(self) -> float:
        return 2 * self.found / max(2 * self.found + self.false + self.missed, 1)


@cache
def _inflection(tag: Tag) -> tuple[tuple[str | None, ...], frozenset[str]]:
    """A tag's inflection and its genders, in terms that the treebanks share."""
    features = tag.features
    form, aspect, tense = (features.get(name) for name in ("VerbForm", "Aspect", "Tense"))
    if form in ("Ger", "Gdv") or (aspect, features.get("Voice")) == ("Prosp", "Pass"):
        form, time = "Gdv", None
    elif form == "Fin":
        time = f"{tense} {aspect == 'Perf' and tense != 'Pqp'}"
    else:
        time = aspect or {"Pres": "Imp", "Past": "Perf", "Fut": "Prosp"}.get(tense or "")
    voice = features.get("Voice") if form != "Gdv" else None
    degree = {"Abs": "Sup", "Sup": "Sup", "Cmp": "Cmp"}.get(features.get("Degree", ""))
    person = features.get("Person") if form == "Fin" else None
    plain = (features.get(name) for name in ("Case", "Number", "Mood"))
    genders = frozenset(filter(None, features.get("Gender", "").split(",")))
    return (*plain, person, form, time, None if voice == "Act" else voice, degree), genders


def agree(one: Tag, other: Tag) -> bool:
    """Whether two tags, perhaps in different treebanks' conventions, give the same inflection."""
    (inflection, genders), (other_inflection, other_genders) = _inflection(one), _inflection(other)
    compatible = not genders or not other_genders or not genders.isdisjoint(other_genders)
    return inflection == other_inflection and compatible


@dataclass(frozen=True)
class Score:
    """Words count if the gold gives them a part of speech. Punctuation never does."""

    predicted: Tagging
    gold: Tagging

    @cached_property
    def counted(self) -> Flags:
        return self.gold.has(*PARTS_OF_SPEECH)

    @cached_property
    def summary(self) -> dict[str, Any]:
        gold, predicted, counted = self.gold, self.predicted, self.counted
        lemmas = Counter(zip(gold.lemmas[counted], predicted.lemmas[counted], strict=True))
        lemmas = Counter({pair: count for pair, count in lemmas.items() if pair[0] != "_"})
        ids = Counter(zip(gold.tag_ids[counted], predicted.tag_ids[counted], strict=True))
        tags = Counter(
            {(gold.tag_table[a], predicted.tag_table[b]): n for (a, b), n in ids.items()}
        )
        xpos = Counter({pair: count for pair, count in tags.items() if pair[0].xpos != "_"})
        if all(pair[0].feats == "_" for pair in tags):
            tags.clear()

        def share(pairs: Counter[Any], same: Any) -> float | None:
            right = sum(count for pair, count in pairs.items() if same(*pair))
            return right / pairs.total() if pairs else None

        summary = {
            "words": int(counted.sum()),
            "accuracy": self.accuracy(counted),
            "macro_f1": self.macro_f1(counted),
            "lemma_accuracy": share(lemmas, lambda a, b: normalise(a) == normalise(b)),
            "feats_accuracy": share(tags, lambda a, b: a.features == b.features),
            "inflection_accuracy": share(tags, agree),
        }
        if gold.morphology.has_xpos:
            summary["xpos_accuracy"] = share(xpos, lambda a, b: a.xpos == b.xpos)
            summary["xpos_class_accuracy"] = share(xpos, lambda a, b: a.xpos[0] == b.xpos[0])
        return summary

    def subset(self, form: str) -> Flags:
        return self.counted & self.gold.spelt(form)

    def accuracy(self, words: Flags) -> float | None:
        right = self.gold.upos[words] == self.predicted.upos[words]
        return float(right.mean()) if len(right) else None

    def parts_of_speech(self, words: Flags) -> dict[str, Hits]:
        """Those that the gold uses for these words."""
        return {
            upos: Hits.of(self.predicted.has(upos)[words], self.gold.has(upos)[words])
            for upos in sorted(set(self.gold.upos[words]))
        }

    def macro_f1(self, words: Flags) -> float | None:
        scores = [hits.f1 for hits in self.parts_of_speech(words).values()]
        return float(np.mean(scores)) if scores else None

    @cached_property
    def constructions(self) -> dict[str, Hits]:
        """Those of ``CONSTRUCTIONS`` that the gold marks."""
        both = (self.predicted, self.gold)
        hits = {n: Hits.of(*(getattr(t, n)[self.counted] for t in both)) for n in CONSTRUCTIONS}
        return {name: count for name, count in hits.items() if count.found + count.missed}

    @property
    def headline(self) -> str:
        layers = {
            "accuracy": "parts of speech",
            "lemma_accuracy": "lemmas",
            "inflection_accuracy": "inflections",
        }
        scores = {name: self.summary[key] for key, name in layers.items()}
        shares = ", ".join(f"{s:.1%} of the {name}" for name, s in scores.items() if s is not None)
        return f"On {self.summary['words']:,} annotated words, the tagger gets {shares} right."

    @property
    def blocks(self) -> list[Block]:
        subsets = {"all": self.counted} | {
            form: self.subset(form) for form in self.gold.morphology.hard_words
        }
        columns: dict[str, list[Any]] = {
            "subset": list(subsets),
            "words": [int(words.sum()) for words in subsets.values()],
            "accuracy": list(map(self.accuracy, subsets.values())),
            "macro_f1": list(map(self.macro_f1, subsets.values())),
        }
        constructions = {CONSTRUCTIONS[name]: hits for name, hits in self.constructions.items()}
        return [
            Table("scores", columns, "Parts of speech", formats={"accuracy": ".1%"}),
            _hits_table("constructions", "construction", constructions, "Constructions"),
            _hits_table("tags", "upos", self.parts_of_speech(self.counted), "Each part of speech"),
        ]


def _hits_table(name: str, heading: str, rows: dict[str, Hits], title: str) -> Table:
    measures = (*Hits._fields, "precision", "recall", "f1")
    columns = {measure: [getattr(hits, measure) for hits in rows.values()] for measure in measures}
    return Table(name, {heading: list(rows), **columns}, title)


def evaluate(tagger: Tagger, sentences: Sequence[Sentence]) -> Score:
    return Score(
        tag_sentences(sentences, tagger), annotation(sentences, tagger.morphology.language)
    )

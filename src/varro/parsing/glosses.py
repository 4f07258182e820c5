"""Tags as a grammar book would put them, written beneath the words of a text."""

from functools import cache

import numpy as np

from varro.grammar.tagging import Tagging
from varro.grammar.tags import PARTS_OF_SPEECH, Tag
from varro.languages import normalise
from varro.report import AnnotatedLine, AnnotatedPassage, Mark
from varro.text import Passage
from varro.text.words import word_spans

_TENSES = {
    ("Pres", "Imp"): "pres",
    ("Past", "Imp"): "impf",
    ("Fut", "Imp"): "fut",
    ("Past", "Perf"): "perf",
    ("Pqp", "Perf"): "plupf",
    ("Fut", "Perf"): "futpf",
    (None, "Imp"): "pres",
    (None, "Perf"): "perf",
    (None, "Prosp"): "fut",
}
_GREEK_TENSES = {
    **{"p": "pres", "i": "impf", "f": "fut", "a": "aor"},
    **{"r": "perf", "l": "plupf", "t": "futpf"},
}
_TERMS = {  # in the order of a parse
    "PronType": {"Rel": "rel", "Int": "interrog"},
    "Degree": {"Cmp": "comp", "Abs": "superl", "Sup": "superl"},
    "Mood": {"Sub": "subj", "Imp": "imper", "Opt": "opt"},
    "Voice": {"Pass": "pass", "Mid": "mid"},
    "VerbForm": {
        "Inf": "inf",
        "Part": "ptcp",
        "Ger": "gerund",
        "Gdv": "gerundive",
        "Sup": "supine",
    },
    "Person": {"1": "1", "2": "2", "3": "3"},
    "Case": {case: case.lower() for case in ("Nom", "Voc", "Acc", "Gen", "Dat", "Abl", "Loc")},
    "Number": {"Sing": "sg", "Plur": "pl", "Dual": "du"},
}
_COLOURS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adjective"}


@cache
def parse(tag: Tag) -> str:
    """As ``impf subj 3 pl``. The indicative and the active go without saying."""
    features = tag.features
    if features.get("VerbForm") in ("Ger", "Gdv", "Sup"):
        features |= {"Aspect": "", "Voice": ""}
    tense = _TENSES.get((features.get("Tense"), features.get("Aspect", "")))
    tense = _GREEK_TENSES.get(tag.xpos[3:4], tense)
    terms = (terms.get(features.get(name, "")) for name, terms in _TERMS.items())
    return " ".join(filter(None, (tense, *terms)))


def glossed(passage: Passage, tagging: Tagging) -> AnnotatedPassage:
    def annotate(line: int) -> AnnotatedLine:
        hosts = range(*passage.line_starts[line : line + 2])
        limits = np.searchsorted(tagging.hosts, [*hosts, hosts.stop])
        spans = word_spans(passage.lines[line]).tolist()
        words = zip(spans, limits, limits[1:], strict=False)
        text = passage.lines[line]
        return AnnotatedLine([_mark(text, span, tagging, a, b) for span, a, b in words if a < b])

    caption = "Each word has its lemma above it and its grammar below. Point at a word for more."
    return AnnotatedPassage(passage, annotate, "The text", caption)


def _mark(line: str, span: list[int], tagging: Tagging, first: int, stop: int) -> Mark:
    tags = [tagging.tag_table[n] for n in tagging.tag_ids[first:stop]]
    lemmas = tagging.lemmas[first:stop]
    is_crasis = tagging.forms[stop - 1] == normalise(line[span[0] : span[1]])
    main = tags[-1 if is_crasis else 0]
    tips = (
        f"{lemma}: {PARTS_OF_SPEECH[tag.upos]} {tag.feats.strip('_').replace('|', ', ')}".strip()
        for lemma, tag in zip(lemmas, tags, strict=True)
    )
    return Mark(
        span[0],
        span[1],
        above=" + ".join(lemmas),
        below=f"{main.upos} {parse(main)}".strip(),
        category=_COLOURS.get(main.upos, ""),
        tip="; ".join(tips),
    )

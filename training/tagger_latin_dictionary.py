"""Adds to a Latin tagger the words of Morpheus (Lewis and Short) that its treebank lacks.

Each is inflected like the treebank's words that Morpheus puts in the same class.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from training.data import collection
from varro.grammar import Tagger
from varro.grammar.morphology.latin import as_name
from varro.grammar.tagger.keys import Spellings, join, shortened
from varro.languages import normalise
from varro.languages.latin.variants import assimilate

_FILES = ("vbs.latin", "vbs.latin.bas", "ls.nom", "nom.latin.bas")
_HEADWORD = re.compile(
    r"^:le:([A-Za-z]{3,})\S*\s+:(?:no|aj|vs|de|wd):\S+[ \t]+(\w+(?: masc| fem| neut)?)",
    re.MULTILINE,
)
_LONGEST_TAIL = 3  # of a lemma, beyond its stem
_TYPICAL = 0.35  # the share of a class that must have a paradigm
_LEMMA_WEIGHT = -0.5  # below that of a lemma that was seen once


def headwords() -> dict[str, tuple[str, ...]]:
    """Each lemma, with its class: its inflection and gender, last letters and capital."""
    found: dict[str, tuple[str, ...]] = {}
    for name in _FILES:
        text = (collection("morpheus-latin") / "stemsrc" / name).read_text("latin-1")
        for written, inflection in _HEADWORD.findall(text):
            lemma = as_name(normalise(written)) if written[0].isupper() else normalise(written)
            found.setdefault(lemma, (inflection, lemma[-2:], str(written[0].isupper())))
    return found


def with_dictionary(tagger: Tagger) -> Tagger:
    classes, lexicon = headwords(), tagger.lexicon
    known = assimilate(list(map(normalise, tagger.lemmas)))
    sizes = Counter(map(classes.get, tagger.lemmas))
    uses: defaultdict[tuple[str, ...] | None, Counter[tuple[int, int]]] = defaultdict(Counter)
    for tail in range(_LONGEST_TAIL + 1):
        stems = Spellings([lemma[: len(lemma) - tail] for lemma in known])
        lemmas, rows = join(lexicon.stem_keys, stems.whole)
        own = lexicon.stem_lemmas[rows] == lemmas
        for lemma, paradigm in zip(lemmas[own], lexicon.stem_paradigms[rows[own]], strict=True):
            uses[classes.get(tagger.lemmas[lemma])][tail, int(paradigm)] += 1

    spellings = dict(zip(assimilate(list(map(normalise, classes))), classes, strict=True))
    added = [(letters, spellings[letters]) for letters in sorted(spellings.keys() - set(known))]
    rows = [
        (letters[: len(letters) - tail], number, paradigm)
        for number, (letters, lemma) in enumerate(added, len(known))
        for (tail, paradigm), count in uses[classes[lemma]].items()
        if count >= _TYPICAL * sizes[classes[lemma]] and len(letters) - tail > 2
    ]
    new_stems, lemmas, paradigms = zip(*rows, strict=True)
    new_keys = shortened(Spellings(new_stems).whole, lexicon.stem_keys.dtype)
    keys = np.append(lexicon.stem_keys, new_keys)
    order = np.argsort(keys, kind="stable")
    lexicon = replace(
        lexicon,
        stem_keys=keys[order],
        stem_lemmas=np.append(lexicon.stem_lemmas, lemmas).astype(np.int32)[order],
        stem_paradigms=np.append(lexicon.stem_paradigms, paradigms).astype(np.uint16)[order],
        lemma_weights=np.append(lexicon.lemma_weights, [_LEMMA_WEIGHT] * len(added)).astype("f2"),
    )
    return replace(tagger, lemmas=[*tagger.lemmas, *(lemma for _, lemma in added)], lexicon=lexicon)

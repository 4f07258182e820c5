"""Accuracy, beside UDPipe 1 and a CRF: python -m benchmarks.tagging.accuracy [PART...]

The parts are latin, greek and evalatin.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.tagging.peers import EVALATIN, TREEBANKS, score
from training.data import collection
from training.tagger_greek import HELD_OUT, glaux_files, gold
from training.tagger_latin import lasla_files, read_lasla
from training.tagger_latin_conventions import from_lasla
from varro.grammar import Score, Tagger, load_tagger
from varro.grammar.morphology import morphology_of
from varro.grammar.scoring import evaluate
from varro.grammar.tagging import annotation, passage_sentences, tag_sentences
from varro.grammar.words import is_word
from varro.languages import GREEK, LATIN
from varro.metre import scan_passage
from varro.metre.final_syllables import final_quantities
from varro.readers import Sentence, load, read_conllu

# UD Perseus has no names, calls most particles adverbs, and δέ and τε now one thing, now another.
_MERGED = {"PROPN": "NOUN", "AUX": "VERB", "PART": "ADV", "CCONJ": "ADV"}


def show(title: str, scores: dict[str, Score]) -> None:
    summaries = pd.DataFrame({name: s.summary for name, s in scores.items()}).T
    f1 = {name: {c: hits.f1 for c, hits in s.constructions.items()} for name, s in scores.items()}
    print(f"\n{title}\n{summaries.astype(float).round(4).to_string()}")
    if any(f1.values()):
        print(f"\nF1\n{pd.DataFrame(f1).T.round(3).to_string()}")


def evalatin() -> None:
    taggers, tests = ("Varro", "UDPipe 1", "CRF"), (*EVALATIN, "ITTB")
    scores = {f"{test}: {tagger}": score(tagger, test) for test in tests for tagger in taggers}
    show("Trained on EvaLatin 2020", scores)


def latin() -> None:
    groups = {group: lasla_files(group) for group in ("development", "prose", "verse")}
    groups |= {"Bellum Alexandrinum": [f for f in groups["prose"] if "Alexandrinum" in f.name]}
    groups |= {"Persius": [f for f in groups["verse"] if "Persius" in f.name]}
    scores = {name: evaluate(load_tagger(), read_lasla(files)) for name, files in groups.items()}
    scores["verse, scanned"] = scanned(load_tagger(), groups["verse"])
    show("The Latin tagger, on works left out", scores)
    show("On the UD test sets", {name: score("Varro, shipped", name) for name in TREEBANKS})


def scanned(tagger: Tagger, files: list[Path]) -> Score:
    """LASLA's verse, tagged with the quantities of its scansion."""
    sentences, hosts, quantities = [], [], []
    for passage in map(load, files):
        theirs, their_hosts = passage_sentences(passage)
        host = iter(their_hosts + sum(map(len, quantities)))
        for sentence in theirs:
            host_of = {row.id: next(host) for row in sentence.words if is_word(row)}
            sentences.append(from_lasla(sentence))
            for row in filter(is_word, sentences[-1].words):
                hosts.append(host_of[row.id] if row.id in host_of else hosts[-1] + 1)
        quantities.append(final_quantities(scan_passage(passage)))
    tagging = tag_sentences(sentences, tagger, np.array(hosts), np.vstack(quantities))
    return Score(tagging, annotation(sentences, LATIN))


def greek() -> None:
    tagger = load_tagger(language=GREEK)
    groups = {group: gold(glaux_files(group)) for group in HELD_OUT}
    for group in ("prose", "verse"):
        groups |= {file.stem: gold([file]) for file in glaux_files(group)}
    scores = {name: evaluate(tagger, sentences) for name, sentences in groups.items()}
    for group in ("prose", "verse"):
        bare = tag_sentences([_unaccented(sentence) for sentence in groups[group]], tagger)
        scores[f"{group}, unaccented"] = Score(bare, scores[group].gold)
    (file,) = collection("ud").glob("UD_Ancient_Greek-Perseus/*-test.conllu")
    scores["UD Perseus"] = evaluate(tagger, list(read_conllu(file)))
    show("The Greek tagger, on works left out", scores)
    ours, theirs = scores["UD Perseus"].predicted, scores["UD Perseus"].gold
    merged = [[_MERGED.get(upos, upos) for upos in t.upos] for t in (ours, theirs)]
    agreed = np.equal(*merged)[scores["UD Perseus"].counted].mean()
    print(f"UD Perseus's UPOS, without the distinctions that it draws otherwise: {agreed:.4f}")


def _unaccented(sentence: Sentence) -> Sentence:
    forms = morphology_of(GREEK).letters([row.form for row in sentence.words])
    rows = [row._replace(form=form) for row, form in zip(sentence.words, forms, strict=True)]
    return sentence._replace(words=rows)


if __name__ == "__main__":
    for part in (latin, greek, evalatin):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

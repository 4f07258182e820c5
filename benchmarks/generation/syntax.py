"""Signs of faulty syntax in generated Latin, beside the books that validated the model.

python -m benchmarks.generation.syntax FOLDER [--seeds 0 1] [--grammar 1]

Two taggers find them: Varro's, which also steers the generator, and UDPipe 1, which does not
(`pip install ufal.udpipe`; it is trained on first use). Both err on genuine Latin too, so it is
the gap that counts.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from ufal import udpipe

import varro
from benchmarks.tagging.speed import lasla_udpipe
from training.data import collection
from varro.document import Document
from varro.grammar import Tag, Tagging
from varro.readers import load, parse
from varro.text import Passage
from varro.text.ragged import numbered

GENUINE = {
    "verse": ("vergil.eclogues", "statius.thebaid.part.3", "ovid.tristia.part.5"),
    "prose": ("cicero.pro_m_caelio",),
}
REQUESTS = {
    "verse": [{"author": author, "lines": 64} for author in ("Vergil", "Statius", "Ovid")],
    "prose": [{"author": "Cicero", "words": 1500}],
}
REACH = 6  # words


def retagged(tagging: Tagging) -> Tagging:
    """The same words and sentences, as UDPipe tags them."""
    tags = []
    for start, stop in pairwise(tagging.sentence_starts):
        sentence = udpipe.Sentence()
        for form in tagging.forms[start:stop]:
            sentence.addWord(form)
        lasla_udpipe().tag(sentence, "")
        tags += [Tag(word.upostag, word.feats or "_") for word in sentence.words[1:]]
    table, ids = numbered(tags)
    return replace(tagging, tag_table=table, tag_ids=np.asarray(ids))


def agree(one: dict[str, str], other: dict[str, str]) -> bool:
    both = [name for name in ("Case", "Number", "Gender") if name in one and name in other]
    return all(set(one[name].split(",")) & set(other[name].split(",")) for name in both)


def faults(tagging: Tagging) -> Iterable[tuple[str, bool]]:
    """Each chance of a fault, and whether it was taken."""
    features = [tagging.tag_table[tag].features for tag in tagging.tag_ids]
    finite, nouns = tagging.has("VerbForm=Fin"), tagging.has("NOUN", "PROPN", "PRON")
    governed = tagging.has("Case=Acc", "Case=Abl")
    for start, stop in pairwise(tagging.sentence_starts):
        yield "sentence without a verb", not finite[start:stop].any()
        for word in range(start, stop):
            near = range(max(word - REACH, start), min(word + REACH + 1, stop))
            yield "word is an adjective", tagging.upos[word] == "ADJ"  # none could be wrong
            if tagging.upos[word] == "ADJ":
                partners = (nouns[n] and agree(features[word], features[n]) for n in near)
                yield "adjective without a noun", not any(partners)
            if tagging.upos[word] == "ADP":
                yield "preposition without a case", not governed[max(word - 1, 0) : word + 4].any()


def describe(title: str, passages: Iterable[Passage]) -> None:
    ours = [Document(passage).tags for passage in passages]
    for judge, taggings in (("Varro", ours), ("UDPipe", map(retagged, ours))):
        counts = Counter(chance for tagging in taggings for chance in faults(tagging))
        totals = {name: counts[name, True] + counts[name, False] for name, _ in sorted(counts)}
        shares = (f"{name} {counts[name, True] / n:.1%} of {n}" for name, n in totals.items())
        print(f"{title}, by {judge}: {'; '.join(shares)}", flush=True)


def generated(form: str, options: argparse.Namespace) -> Iterator[Passage]:
    for request in REQUESTS[form]:
        for seed in options.seeds:
            file = options.folder / f"{request['author']}_{options.grammar:g}_{seed}.txt"
            if not file.exists():
                report = varro.generate(seed=seed, grammar=options.grammar, **request)
                file.write_text("\n".join(report.blocks[0].columns["text"]), "utf-8")
            yield parse(file.read_text("utf-8"), language="latin", form=form)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--grammar", type=float, default=1)
    parser.add_argument("folder", type=Path, help="where generated texts are kept and reused")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    for form, titles in GENUINE.items():
        files = (next(collection("tesserae-latin").rglob(f"{title}.tess")) for title in titles)
        describe(f"genuine {form}", map(load, files))
        describe(f"generated {form}", generated(form, options))


if __name__ == "__main__":
    main()

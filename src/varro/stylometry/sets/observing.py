"""Tags, scans and measures each text by itself, on as many cores as the job deserves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np

from varro.cores import spread
from varro.readers import normalise
from varro.stylometry.samples import Sample, Words
from varro.stylometry.sets.annotations import Annotated, Notes
from varro.text import Passage, Vocabulary, Work

# What one set of features takes from a text, given the words of each of the text's samples.
Observer = Callable[[Annotated, Sequence[Words]], Any]


class Observed(NamedTuple):
    results: list[Any]  # one from each observer
    notes: Notes


class _Parcel(NamedTuple):
    """The texts from one work, without the vocabulary of the whole corpus."""

    work: Work  # its word ids are places in ``forms``
    forms: list[str]
    texts: list[tuple[str, int, int, list[Words]]]  # name, first line, stop, samples


def observe(
    texts: Sequence[Sequence[Sample]],
    observers: Sequence[Observer],
    seconds: float,
    with_scansions: bool,
) -> Iterator[Observed]:
    """What the observers find in each text, which is given as its samples."""
    by_work = groupby(texts, lambda samples: samples[0].text.passage.work)
    parcels = [_pack(work, list(its)) for work, its in by_work]
    unpack = partial(_observe, observers=observers, with_scansions=with_scansions)
    return chain.from_iterable(spread(unpack, parcels, "Counting", seconds))


def _pack(work: Work, texts: Sequence[Sequence[Sample]]) -> _Parcel:
    used, ids = np.unique(work.word_ids, return_inverse=True)
    return _Parcel(
        replace(work, vocabulary=Vocabulary(normalise), word_ids=ids.astype(np.int32)),
        list(map(work.vocabulary.forms.__getitem__, used.tolist())),
        [
            (text.name, text.passage.start, text.passage.stop, [s.words for s in samples])
            for samples in texts
            for text in [samples[0].text]
        ],
    )


def _observe(
    parcel: _Parcel, observers: Sequence[Observer], with_scansions: bool
) -> list[Observed]:
    work = replace(parcel.work, vocabulary=Vocabulary(normalise))
    for form in parcel.forms:
        work.vocabulary.intern(form)
    observed = []
    for name, start, stop, samples in parcel.texts:
        text = Annotated(name, Passage(work, start, stop))
        results = [observer(text, samples) for observer in observers]
        observed.append(Observed(results, text.notes(with_scansions)))
    return observed

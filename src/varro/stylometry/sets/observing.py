"""Tags, scans and measures each text by itself, on as many cores as the job deserves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from varro.stylometry.samples import Sample, Words
from varro.stylometry.sets.annotations import Annotated, Notes
from varro.support.cores import parallel_map
from varro.text import Passage
from varro.text.packed import PackedWork

# What one set of features takes from a text, given the words of each of the text's samples.
Observer = Callable[[Annotated, Sequence[Words]], Any]


class Observed(NamedTuple):
    results: list[Any]  # one from each observer
    notes: Notes


class _Part(NamedTuple):
    """A text, as lines of its work."""

    name: str
    start: int
    stop: int
    samples: list[Words]


def observe(
    texts: Sequence[Sequence[Sample]],
    observers: Sequence[Observer],
    seconds: float,
    with_scansions: bool,
) -> Iterator[Observed]:
    """What the observers find in each text, which is given as its samples."""
    by_work = groupby(texts, lambda samples: samples[0].text.passage.work)
    jobs = [(PackedWork(work), list(map(_part, its))) for work, its in by_work]
    each = partial(_observe, observers, with_scansions)
    return chain.from_iterable(parallel_map(each, jobs, "Counting", seconds))


def _part(samples: Sequence[Sample]) -> _Part:
    text = samples[0].text
    return _Part(text.name, text.passage.start, text.passage.stop, [s.words for s in samples])


def _observe(
    observers: Sequence[Observer], with_scansions: bool, job: tuple[PackedWork, list[_Part]]
) -> list[Observed]:
    packed, parts = job
    work, observed = packed.unpack(), []
    for name, start, stop, samples in parts:
        text = Annotated(name, Passage(work, start, stop))
        results = [observer(text, samples) for observer in observers]
        observed.append(Observed(results, text.notes(with_scansions)))
    return observed

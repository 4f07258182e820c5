"""Latin word forms with their quantities, from the stems and endings of Perseus's Morpheus."""

import random
import re
from collections.abc import Iterator
from functools import cache

from training.data import collection
from varro.languages.latin.spelling import normalise

_DERIVED = {  # the stems of a regular verb: what each adds, and its table of endings
    "are_vb": (("", "conj1"), ("", "avperf"), ("a_t", "pp4")),
    "ire_vb": (("", "conj4"), ("", "ivperf"), ("i_t", "pp4")),
}
_ENTRY = re.compile(r"^:(no|aj|vs|de|wd|vb):(\S+)[ \t]+(\S+)", re.MULTILINE)


@cache
def endings(table: str) -> tuple[str, ...]:
    """A table's endings, with ``_`` after a long vowel. A table may include others with @."""
    found: list[str] = []
    for path in sorted(collection("morpheus-latin").glob(f"endtables/*/{table}.end"))[:1]:
        for row in path.read_text("latin-1").splitlines():
            if row.strip() and not row.startswith("#"):
                start, _, included = row.split()[0].replace("*", "").partition("@")
                rest = endings(included) if included and included != table else ("",)
                found += [start + ending for ending in rest]
    return tuple(dict.fromkeys(found))


def stems() -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each stem, with ``_`` after a long vowel and ``^`` after a short one, and its endings."""
    for path in sorted(collection("morpheus-latin").glob("stemsrc/*")):
        for kind, stem, table in _ENTRY.findall(path.read_text("latin-1")):
            if kind in ("wd", "vb"):
                yield stem, ("",)
            else:
                for suffix, name in _DERIVED.get(table, (("", table),)):
                    yield stem + suffix, endings(name)


@cache
def short_finals() -> frozenset[str]:
    """The forms in -is and -us whose last vowel is short in every word that has them: *pulvis*."""
    lengths: dict[bool, set[str]] = {False: set(), True: set()}
    for stem, table in dict.fromkeys(stems()):
        plain = normalise(re.sub("[^a-zA-Z]", "", stem))
        for ending, long in _endings_in_s(table):
            lengths[long or (stem + ending).endswith("_s")].add(plain + ending)
    return frozenset(form for form in lengths[False] - lengths[True] if form.endswith(("is", "us")))


@cache
def _endings_in_s(table: tuple[str, ...]) -> list[tuple[str, bool]]:
    """Each without its marks, and whether it may be long. -Es may be spelt -is."""
    found = [ending for ending in table if ending.endswith("s") or not ending]
    found += [ending[:-3] + "i_s" for ending in found if ending.endswith("e_s") and "ium" in table]
    return [(normalise(re.sub("[^a-z]", "", e)), "_" in e[-3:]) for e in found]


def sample_forms(seed: int = 0) -> Iterator[tuple[str, str]]:
    """A few pairs of stem and ending for every stem, favouring the short, common endings."""
    rng = random.Random(seed)
    for stem, table in dict.fromkeys(stems()):
        if table and re.search("[_^]", stem):
            # A short stem is the more easily mistaken for the start of other words.
            count = max(2, 30 - 4 * len(re.findall("[a-zA-Z]", stem)))
            chosen = rng.choices(table, [0.6 ** len(ending) for ending in table], k=count)
            yield from ((stem, ending) for ending in dict.fromkeys(chosen))

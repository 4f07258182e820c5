"""Makes the list of known words and their later spellings: ``python -m training.word_list``."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from training.data import collection
from varro import VarroError
from varro.languages import normalise
from varro.languages.latin.medieval import keys, stands_for, writes_e_for_ae
from varro.languages.word_list import PROBES, entries
from varro.models import Manifest, pack_strings, save_model, shipped
from varro.readers import load, text_files
from varro.text.bloom import BloomFilter
from varro.text.runs import word_hashes

COLLECTIONS = {  # each with the step at which its files are taken
    **dict.fromkeys(["tesserae-latin", "tesserae-latin-more", "latin-library-all"], 1),
    **dict.fromkeys(["tesserae-greek", "perseus-greek-all"], 1),
    "camena": 3,
}
SOURCES = [
    "Tesserae Project (UB Public License 1.0)",
    "The Latin Library (public domain)",
    "Perseus Digital Library (CC BY-SA 4.0)",
    "CAMENA (CC BY-SA 4.0)",
]
# The Remedia, and the medieval texts on which benchmarks.reading.spelling measures.
HELD_OUT = re.compile(r"remedia_amoris|ovid\.rem|walter|dante|bernardcluny|iscanus")

Counts = dict[str, dict[str, dict[str, int]]]  # collection, file, form


def count_words() -> Counts:
    """As they are spelt: ``Passage.words`` would already be respelt."""
    counts: Counts = defaultdict(dict)
    for name, step in COLLECTIONS.items():
        for file in text_files(folder := collection(name))[::step]:
            with suppress(VarroError):
                own = counts[name][file.relative_to(folder).as_posix()] = Counter()
                for spelling, count in Counter(load(file).spellings).items():
                    own[normalise(spelling)] += count
    return counts


def texts(counts: Counts, *names: str) -> Iterator[tuple[str, dict[str, int]]]:
    """Each file's counts, under its collection and author."""
    for name in names:
        for file, own in counts[name].items():
            if not HELD_OUT.search(file):
                path = re.sub("^(texts/la|texts|data|poemata|cera|historicapolitica)/", "", file)
                yield f"{name}/{re.match('tlg[0-9]+|[^./0-9]*', path)[0]}", own


def total(files: Iterable[tuple[str, dict[str, int]]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _, own in files:
        counts.update(own)
    return counts


def authors_using(files: Iterable[tuple[str, dict[str, int]]]) -> Counter[str]:
    used = defaultdict(set)
    for author, own in files:
        used[author].update(own)
    return Counter(entry for forms in used.values() for entry in set(entries(list(forms))))


def later_spellings(standard: Counter[str], later: Counter[str], e_for_ae: bool) -> set[str]:
    """Forms that are rare beside their key's commonest, but ten times less so in later texts."""
    forms = [form for form, _ in standard.most_common()][::-1]
    commonest = dict(zip(keys(forms), forms, strict=True))
    return {
        form
        for form, key in zip(later, keys(later), strict=True)
        if (usual := commonest.get(key, form)) != form
        and later[form] >= 3
        and not (usual == f"h{form}" and standard[form] >= 3)  # abitus is no habitus
        and stands_for(form, usual, e_for_ae)
        and (share := (standard[form] + 0.5) / standard[usual]) < 0.05
        and later[form] / (later[usual] + 1) > 10 * share
    }


def ornate_spellings(standard: Counter[str]) -> set[str]:
    """*Coelum*, *sylva* and *lachryma*, which older editions of the classics still print."""
    plain = {
        f: re.sub("ch(?=[ar])", "c", f).replace("oe", "ae").replace("y", "i") for f in standard
    }
    return {f for f, usual in plain.items() if len(f) > 4 and standard[usual] > 4 * standard[f]}


def build(counts: Counts) -> dict[str, object]:
    tesserae = list(texts(counts, "tesserae-latin", "tesserae-latin-more"))
    library = list(texts(counts, "latin-library-all"))
    with_ae = [file for file in tesserae + library if not writes_e_for_ae(file[1])]
    standard = total(file for file in tesserae if not writes_e_for_ae(file[1]))
    medieval = total(file for file in tesserae + library if writes_e_for_ae(file[1]))
    printed = total(texts(counts, "camena"))
    classical = total(texts(counts, "tesserae-latin"))

    later = later_spellings(standard, medieval, True) | later_spellings(standard, printed, False)
    later |= ornate_spellings(standard)
    later -= {"que"}  # which some texts print apart from its host
    signs = [form for form in later if medieval[form] + printed[form] >= 8 * (classical[form] + 1)]

    edited, users = authors_using(tesserae), authors_using(with_ae)
    latin = {entry for entry, n in users.items() if n >= 2 and (edited[entry] or n >= 6)}
    latin = {entry for entry in latin - later if entry.isascii()}
    users = authors_using(texts(counts, "tesserae-greek", "perseus-greek-all"))
    greek = {entry for entry, n in users.items() if n >= 2 and not entry.isascii()}

    frequency = total(with_ae)
    latin |= {form for form, n in standard.items() if form.endswith("que") and n >= 100} | {
        "queque"
    }
    forms = sorted(latin, key=lambda form: (frequency[form], form))
    commonest = set(dict(zip(keys(forms), forms, strict=True)).values())
    commonest = {form for form in commonest if edited[form] >= 2 or standard[form] >= 5}
    with_e = {form: form.replace("ae", "e") for form in forms if "ae" in form}
    mostly_ae = [f for f, e in with_e.items() if e in latin and standard[f] > 3 * standard[e]]
    print(f"{len(latin):,} Latin and {len(greek):,} Greek words; {len(signs):,} later spellings")
    return {
        "known": BloomFilter.of(word_hashes(latin | greek), PROBES).bits,
        "commonest": pack_strings(sorted(commonest)),
        "others": pack_strings(sorted(set(forms) - commonest)),
        "with_ae": pack_strings(sorted(mostly_ae)),
        "signs": pack_strings(sorted(signs)),
    }


def main() -> None:
    manifest = Manifest("word list", sources=SOURCES, licence="CC BY-SA 4.0")
    save_model(shipped("word-list"), manifest, build(count_words()))


if __name__ == "__main__":
    main()

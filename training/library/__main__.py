"""Rebuilds the library's catalogue from the collections and this folder's tables."""

import json
import re
from collections.abc import Sequence
from typing import Any

from training.library import facts
from training.library.damage import WordList
from training.library.editions import ranked_editions
from training.library.identity import FoundWork, identify, larger_work
from varro.catalogue.entries import CATALOGUE, Collection, Edition, Entry, File
from varro.catalogue.names import key, label
from varro.support.atomic import write_atomically

_PSEUDO = "{title} has come down under {author}'s name, but is generally thought spurious."


def main() -> None:
    works = identify()
    words = WordList(works)
    entries = {work.id: _entry(work, works, words) for work in works}
    for id_ in facts("collections")["gathered"]["ids"]:
        entries |= _gathered(entries[id_], list(entries.values()))
    _check(list(entries.values()))
    collections = [
        Collection(n, **about) for n, about in facts("collections")["collections"].items()
    ]
    rows = [",\n".join(map(_json, each)) for each in (collections, entries.values())]
    write_atomically(
        CATALOGUE, '{{"collections":[\n{}\n],"works":[\n{}\n]}}\n'.format(*rows).encode()
    )
    print(f"{len(entries)} works, {CATALOGUE.stat().st_size:,} bytes")


def _entry(work: FoundWork, works: Sequence[FoundWork], words: WordList) -> Entry:
    titles = work.titles
    title, *others = (t for i, t in enumerate(titles) if key(t) not in map(key, titles[:i]))
    language = work.editions[0][0].language if work.editions else ""
    entry = Entry(work.id, work.author, title, ranked_editions(work, words), language, others)
    wholes = {author: id_ for id_, author in facts("collections")["divided"].items()}
    if work.author in wholes:
        entry = entry._replace(within=wholes[work.author])
    elif whole := larger_work(work, [each for each in works if each.author == work.author]):
        entry = entry._replace(within=whole.id)
    return _judged(entry, work)


def _judged(entry: Entry, work: FoundWork) -> Entry:
    doubts, names = facts("doubts"), {"title": entry.title, "author": entry.author}
    if doubted := doubts["doubted"].get(entry.id):
        return entry._replace(doubt=doubted["doubt"], doubted=doubted["books"])
    for verdict in ("spurious", "disputed"):
        for sentence, ids in doubts[verdict].items():
            if re.fullmatch("|".join(ids.split()), entry.id):
                return entry._replace(
                    doubt=sentence.format(**names), spurious=verdict == "spurious"
                )
    if any("_pseudo." in edition[0].stem for edition in work.editions):
        return entry._replace(doubt=_PSEUDO.format(**names), spurious=True)
    return entry


def _gathered(whole: Entry, entries: list[Entry]) -> dict[str, Entry]:
    """The whole, with an edition from each collection that has all its parts; and those parts."""
    named = facts("works")[whole.author]
    titles = [titles.split("; ")[0] for titles in named]
    parts = [e._replace(within=whole.id) for e in entries if e.author == whole.author]
    parts = [part for part in parts if part.title in titles and part.id != whole.id]
    labels = [label(part.title) for part in parts]
    editions = list(whole.editions)
    for name in facts("collections")["collections"]:
        row = [e for part in parts for e in part.editions if e.collection == name]
        if len(row) == len(parts):
            files = [e.files[0]._replace(label=book) for e, book in zip(row, labels, strict=True)]
            editions.append(Edition(name, files, f"{labels[0]}-{labels[-1]}"))
    whole = whole._replace(editions=editions, language=parts[0].language, within="")
    return {entry.id: entry for entry in (whole, *parts)}


def _check(entries: list[Entry]) -> None:
    ids, doubts, about = [entry.id for entry in entries], facts("doubts"), facts("collections")
    named = [*doubts["doubted"], *(name.split(":")[1] for name in about["strays"] | about["flaws"])]
    for verdicts in (doubts["spurious"], doubts["disputed"]):
        named += " ".join(verdicts.values()).split()
    if unknown := [name for name in named if not any(re.fullmatch(name, id_) for id_ in ids)]:
        raise SystemExit(f"The tables name works that there are not: {unknown}")


def _json(row: Any) -> str:
    return json.dumps(_stored(row), ensure_ascii=False, separators=(",", ":"))


def _stored(value: Any) -> Any:
    """A record without its empty fields. A file is a list, since there are so many."""
    if isinstance(value, File):
        return list(filter(None, value))
    if hasattr(value, "_asdict"):
        return {name: _stored(field) for name, field in value._asdict().items() if field}
    return list(map(_stored, value)) if isinstance(value, list) else value


if __name__ == "__main__":
    main()

"""From a TEXT argument to passages: a file, a folder, or a name in the library."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias, Unpack

from varro.errors import VarroError
from varro.languages import normalise
from varro.readers import conllu, pedecerto
from varro.readers.characters import tidy
from varro.readers.files import STANDARD_INPUT, decode, read_bytes
from varro.readers.formats import read_text
from varro.readers.joining import join_files
from varro.readers.options import Reading, check, narrow, recast
from varro.readers.paths import existing, find, naming, source_of
from varro.readers.works import make_work, read_work, read_works, warned, whole
from varro.support.folders import folder_contents
from varro.text import Corpus, Passage, Vocabulary, Work

TextSource: TypeAlias = str | os.PathLike[str] | Passage


class Group(NamedTuple):
    """The texts that one argument stands for."""

    passages: Sequence[Passage]
    files: Sequence[Path] = ()
    folder: Path | None = None
    from_library: bool = False


def load(text: TextSource, **reading: Unpack[Reading]) -> Passage:
    """One text. A folder's files, or an author's works in the library, are read as one work."""
    check(reading)
    if isinstance(text, Passage):
        return narrow(recast(text, text.work.vocabulary, reading), reading)
    vocabulary = Vocabulary(normalise)
    if (path := find(text)) is None:
        from varro.readers.library import read_as_one

        work = read_as_one(os.fspath(text), vocabulary, reading)
    elif _is_folder(path):
        parts = _read_folder(path, vocabulary, reading)
        work = join_files(path.resolve().name, {f.relative_to(path): w for f, w in parts.items()})
    else:
        work = read_work(path, vocabulary, reading)
    return narrow(whole(work), reading)


def load_corpus(texts: Iterable[TextSource], **reading: Unpack[Reading]) -> Corpus:
    """Several texts over one vocabulary. A folder's files and an author's works stay apart."""
    vocabulary = Vocabulary(normalise)
    groups = gather(texts, vocabulary, reading)
    return Corpus([passage for group in groups for passage in group.passages], vocabulary)


def gather(texts: Iterable[TextSource], vocabulary: Vocabulary, reading: Reading) -> list[Group]:
    """A group for each argument."""
    check(reading)
    groups = []
    recast_works: dict[Work, Work] = {}
    for text in texts:
        if isinstance(text, Passage):
            if text.work not in recast_works:
                recast_works[text.work] = recast(text, vocabulary, reading).work
            group = Group([replace(text, work=recast_works[text.work])])
        else:
            group = _read_group(os.fspath(text), vocabulary, reading)
        groups.append(group._replace(passages=[narrow(p, reading) for p in group.passages]))
    return groups


def parse(string: str, **reading: Unpack[Reading]) -> Passage:
    """A text held in memory, read as a file with that content would be."""
    check(reading)
    parsed = read_text(string, "", reading)
    source = source_of("text", string.encode(errors="replace"))
    parsed.title = parsed.title or "text"
    return narrow(whole(make_work(parsed, source, Vocabulary(normalise), reading)), reading)


def read_pedecerto(file: str | os.PathLike[str]) -> list[pedecerto.PedecertoLine]:
    """Pedecerto's own scansion: one item for each line of ``load(file)``."""
    with naming(path := existing(file)):
        return pedecerto.scanned_lines(tidy(decode(read_bytes(path))))


def read_conllu(file: str | os.PathLike[str]) -> Iterator[conllu.Sentence]:
    """The sentences of a CoNLL-U or CoNLL-U Plus file, with their annotation."""
    with naming(path := existing(file)):
        yield from conllu.sentences(tidy(decode(read_bytes(path))))


def _is_folder(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_dir()


def _read_group(name: str, vocabulary: Vocabulary, reading: Reading) -> Group:
    if (path := find(name)) is None:
        from varro.readers.library import read_each

        return Group(list(map(whole, read_each(name, vocabulary, reading))), from_library=True)
    if _is_folder(path):
        parts = _read_folder(path, vocabulary, reading)
        return Group(list(map(whole, parts.values())), list(parts), path)
    return Group(
        [whole(read_work(path, vocabulary, reading))], [] if path == STANDARD_INPUT else [path]
    )


def _read_folder(folder: Path, vocabulary: Vocabulary, reading: Reading) -> dict[Path, Work]:
    files, warnings = folder_contents(folder)
    results = read_works(files, vocabulary, reading)
    works = {file: work for file, work in results.items() if isinstance(work, Work)}
    faults = [fault for fault in results.values() if isinstance(fault, VarroError)]
    if not works:
        raise faults[0]
    warnings += [f"Left out: {fault}" for fault in faults]
    first = next(iter(works))
    return works | {first: warned(works[first], warnings)}

"""The index on disk: finding the segments that hold some texts, and building those that lack.

A segment is written whole and never changed, and is named for its contents. So nothing needs a
lock: an interrupted build keeps the segments that it finished, and two builds at once only repeat
each other's work.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

import varro
from varro.errors import VarroError
from varro.intertext.index.building import EncodedWork, build_segment
from varro.intertext.index.segment import Segment
from varro.intertext.index.texts import Text, digest, library_texts
from varro.support.arrays import Flags
from varro.support.atomic import write_atomically
from varro.support.cores import parallel_map
from varro.support.home import home
from varro.support.phrasing import counted
from varro.support.progress import track

SEGMENT_WORDS = 2_000_000
WORDS_A_SECOND = {False: 300_000, True: 60_000}  # on one core, without annotation and with it
_WORTH_KEEPING = 20_000  # words outside the library, which are kept only if they were annotated
_SPARE = 8  # segments that are kept though the library has no use for them
_ABANDONED = 3600  # seconds, after which a draft is a killed process's
# All that decides what a segment holds
_CODE = ("text", "languages", "readers", "grammar", "metre", "intertext/index")
_FILES = ("document.py", "intertext/terms.py")
_MODELS = ("tagger*", "quantities*", "word-list*")
_MODEL_HEADER = 65_536  # bytes, which hold its checksum


@dataclass(frozen=True)
class Part:
    """A segment, and the texts that are wanted from it, by their numbers there."""

    segment: Segment
    texts: Mapping[int, Text]

    @cached_property
    def wanted(self) -> Flags:
        """For each of the segment's works."""
        wanted = np.zeros(len(self.segment.keys), bool)
        wanted[list(self.texts)] = True
        return wanted

    @cached_property
    def words(self) -> list[int]:
        return np.diff(self.segment.work_starts).tolist()


@dataclass(frozen=True)
class Index:
    parts: Sequence[Part]
    warnings: Sequence[str] = ()

    def works(self) -> Iterator[tuple[Part, int, Text]]:
        return ((part, *work) for part in self.parts for work in part.texts.items())

    def gathered(self, name: str) -> list[Any]:
        """The works' ``warnings`` or ``inputs``, each once."""
        items = (item for part, work, _ in self.works() for item in part.segment.about(work)[name])
        return list({str(item): item for item in items}.values())

    def sign(self, signature: Mapping[str, Any], named: bool) -> dict[str, Any]:
        """Adds these texts to a signature. The whole library, not ``named``, is one checksum."""
        settings = {name: value for name, value in signature["settings"].items() if value}
        if not named:
            keys = sorted(text.key for _, _, text in self.works())
            settings["library"] = f"{counted(len(keys), 'work')}, {digest(*keys)}"
        abouts = (part.segment.about(min(part.texts)) for part in self.parts)
        models = {model["name"]: model for about in abouts for model in about["models"]}
        inputs = self.gathered("inputs") if named else []
        return {
            **signature,
            "inputs": [*signature["inputs"], *inputs],
            "models": [*signature["models"], *models.values()],
            "settings": settings,
        }

    def where(self, language: str | None = None, form: str | None = None) -> "Index":
        parts = [
            part
            for part in self.parts
            if language in (None, part.segment.language.name) and form in (None, part.segment.form)
        ]
        return Index(parts, self.warnings)


def index_of(texts: Sequence[Text], annotated: bool, language: str | None = None) -> Index:
    """Those of the texts that are not yet in the index are put there first."""
    texts = [text for text in texts if not language or text.language in ("", language)]
    segments = list(_stored(annotated).values())
    warnings: list[str] = []
    if missing := _lacking(texts, segments):
        segments += _build(missing, annotated, warnings)
        prune()
    wanted, parts = {text.key: text for text in texts}, []
    for segment in segments:
        if held := {n: wanted.pop(key) for n, key in enumerate(segment.keys) if key in wanted}:
            parts.append(Part(segment, held))
    return Index(parts, warnings).where(language)


def unindexed(texts: Sequence[Text], annotated: bool) -> list[Text]:
    return _lacking(texts, _stored(annotated).values())


def seconds_to_index(texts: Iterable[Text], annotated: bool) -> float:
    """A rough estimate, for one core."""
    return sum(text.words for text in texts) / WORDS_A_SECOND[annotated]


def prune(spared: int = _SPARE) -> None:
    """Delete what is stale or damaged, and all but the newest of what the library does not use."""
    stored, spare = _stored(annotated=False), []
    with suppress(OSError, VarroError):  # another process may be doing the same
        unplaced = {text.key for text in library_texts()}
        for path, segment in stored.items():
            if unplaced.isdisjoint(segment.keys):
                spare.append(path)
            unplaced.difference_update(segment.keys)
        spare.sort(key=lambda path: (not stored[path].annotated, -path.stat().st_mtime))
        for path in folder().iterdir():
            if path in stored:
                unwanted = path in spare[spared:] or (path in spare and not stored[path].annotated)
            elif path.name.startswith((".", stamp())):  # perhaps another process's, and new
                unwanted = time.time() - path.stat().st_mtime > _ABANDONED
            else:
                unwanted = True
            if unwanted:
                path.unlink()


def folder() -> Path:
    return home() / "cache" / "index"


@cache
def stamp() -> str:
    """Changes with Varro's way of reading, tagging and scanning, and with their models."""
    root, state = Path(varro.__file__).parent, blake2b(digest_size=6)
    code = [p for name in _CODE for p in (root / name).rglob("*.*") if p.suffix in (".py", ".txt")]
    for path in sorted([*code, *(root / name for name in _FILES)]):
        state.update(path.read_bytes())
    for path in sorted(p for name in _MODELS for p in (root / "models" / "shipped").glob(name)):
        with path.open("rb") as model:
            state.update(model.read(_MODEL_HEADER))
    return state.hexdigest()


def _stored(annotated: bool) -> dict[Path, Segment]:
    """The segments that would serve, in the order of preference: annotated, then large."""
    opened = {path: Segment.open(path) for path in sorted(folder().glob(f"{stamp()}-*"))}
    usable = [(path, its) for path, its in opened.items() if its and its.annotated >= annotated]
    return dict(sorted(usable, key=lambda row: (not row[1].annotated, -len(row[1].analyses))))


def _lacking(texts: Sequence[Text], segments: Iterable[Segment]) -> list[Text]:
    held = {key for segment in segments for key in segment.keys}
    return [text for text in texts if text.key not in held]


def _build(texts: Sequence[Text], annotated: bool, warnings: list[str]) -> Iterator[Segment]:
    in_library = [text for text in texts if text.passage is None]
    seconds = seconds_to_index(in_library, annotated)
    encoded = parallel_map(partial(_encode, annotated), in_library, "Indexing", seconds)
    for works in _batches(encoded, warnings):
        yield _segment(works, keep=True)
    outside = [text for text in texts if text.passage is not None]
    encoded = (EncodedWork(t.key, t.read(), annotated) for t in track(outside, "Indexing"))
    keep = annotated and sum(text.words for text in outside) >= _WORTH_KEEPING
    for works in _batches(encoded, warnings):
        yield _segment(works, keep)


def _encode(annotated: bool, text: Text) -> EncodedWork | str:
    """One work that cannot be read must not stop a search of the rest."""
    try:
        return EncodedWork(text.key, text.read(), annotated)
    except VarroError as error:
        return f"{text.name} is left out. {error}"


def _batches(
    encoded: Iterable[EncodedWork | str], warnings: list[str]
) -> Iterator[list[EncodedWork]]:
    waiting: dict[object, list[EncodedWork]] = {}
    for work in encoded:
        if isinstance(work, str):
            warnings.append(work)
            continue
        waiting.setdefault(work.kind, []).append(work)
        if sum(each.length for each in waiting[work.kind]) >= SEGMENT_WORDS:
            yield waiting.pop(work.kind)
    yield from waiting.values()


def _segment(works: Sequence[EncodedWork], keep: bool) -> Segment:
    """On disk if it can be written, and otherwise in memory."""
    content = build_segment(works)
    if keep:
        name = digest(works[0].kind, *(work.key for work in works))
        path = folder() / f"{stamp()}-{name}.safetensors"
        with suppress(OSError, VarroError):
            folder().mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
            return Segment.open(path) or Segment(content)
    return Segment(content)

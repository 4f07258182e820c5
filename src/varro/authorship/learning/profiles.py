"""An author's profile is counts: how often each feature occurs in each block of his works."""

import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from varro.languages.latin.variants import restore_m
from varro.models import Manifest, ModelFile, pack_strings, save_model, unpack_strings
from varro.models.file import Arrays
from varro.text import Form, Passage

KIND = "profiles"
# Sizes are counted in standard windows: 64 lines of verse, or 500 words of prose.
STANDARD_WINDOW: dict[Form, int] = {"verse": 64, "prose": 500}
UNIT: dict[Form, str] = {"verse": "line", "prose": "word"}
# Profiles of verse among those of prose. Without them, a poem that has lost its line breaks would
# go to whoever quotes most poetry.
RUN_ON_VERSE = ("poetry", "comedy")


def size_of(passage: Passage) -> int:
    """In lines of verse or words of prose."""
    return len(passage if passage.form == "verse" else passage.word_ids)


class Block(NamedTuple):
    """A stretch of one work. In verse, its lines of one metre."""

    author: str
    work: str
    part: int  # blocks of different metres from the same stretch share this
    metre: str
    units: int  # lines of verse or words of prose


class Counts(NamedTuple):
    features: Sequence[str]
    table: NDArray[np.float32]  # blocks x features


@dataclass(frozen=True, eq=False)
class Profiles:
    language: str
    form: Form
    blocks: Sequence[Block]
    channels: Mapping[str, Counts]
    fingerprints: Sequence[NDArray[np.uint32]]  # of each block's wording; see overlap.py
    bayes_share: float = 0  # of the score; the rest is the ridge regression's

    @property
    def kind(self) -> str:
        return f"{self.language.title()} {self.form}"

    @property
    def authors(self) -> list[str]:
        return list(dict.fromkeys(block.author for block in self.blocks))

    @property
    def people(self) -> list[str]:
        return [author for author in self.authors if author not in RUN_ON_VERSE]

    @property
    def metres(self) -> list[str]:
        return sorted({block.metre for block in self.blocks})

    def without(self, blocks: Iterable[Block]) -> "Profiles":
        dropped = set(blocks)
        rows = [i for i, block in enumerate(self.blocks) if block not in dropped]
        if len(rows) == len(self.blocks):
            return self
        return replace(
            self,
            blocks=[self.blocks[i] for i in rows],
            channels={name: Counts(f, table[rows]) for name, (f, table) in self.channels.items()},
            fingerprints=[self.fingerprints[i] for i in rows],
        )

    def by(self, author: str) -> list[Block]:
        return [block for block in self.blocks if block.author == author]

    def __add__(self, other: "Profiles") -> "Profiles":
        """Both sets of blocks, over the channels that both have."""
        return replace(
            self,
            blocks=[*self.blocks, *other.blocks],
            channels={
                name: _stack(counts, other.channels[name])
                for name, counts in self.channels.items()
                if name in other.channels
            },
            fingerprints=[*self.fingerprints, *other.fingerprints],
        )

    def save(self, path: str | os.PathLike[str], manifest: Manifest, more: Arrays) -> None:
        arrays = {
            **more,
            "fingerprints": np.concatenate(self.fingerprints),
            "fingerprint_ends": np.cumsum([len(prints) for prints in self.fingerprints]),
        }
        for name, (features, table) in self.channels.items():
            # Byte by byte, the lowest first: the higher are mostly zero, and compress to nothing.
            counts = table.astype("<u4")
            width = max(int(counts.max(initial=0)).bit_length() + 7, 8) // 8
            planes = counts.view(np.uint8).reshape(-1, 4).T[:width]
            arrays[f"features/{name}"] = pack_strings(features)
            arrays[f"counts/{name}"] = np.frombuffer(zlib.compress(planes.tobytes()), np.uint8)
        settings = {
            "language": self.language,
            "form": self.form,
            "blocks": self.blocks,
            "channels": list(self.channels),
            "bayes_share": self.bayes_share,
            "keeps_m": True,
        } | manifest.settings
        save_model(path, replace(manifest, settings=settings), arrays)

    @classmethod
    def from_model(cls, model: ModelFile) -> "Profiles":
        settings, arrays = model.manifest.settings, model.arrays
        blocks = [Block(*block) for block in settings["blocks"]]
        channels = {}
        for name in settings["channels"]:
            planes = np.frombuffer(zlib.decompress(arrays[f"counts/{name}"].tobytes()), np.uint8)
            features = unpack_strings(arrays[f"features/{name}"])
            if not settings.get("keeps_m"):  # version 0.1.0 folded imperium to inperium
                features = restore_m("\n".join(features)).splitlines()
            table = np.zeros((len(blocks), len(features)), np.float32)
            for plane in planes.reshape(-1, *table.shape)[::-1]:
                table *= 256
                table += plane
            channels[name] = Counts(features, table)
        fingerprints = np.split(arrays["fingerprints"], arrays["fingerprint_ends"][:-1])
        kind = settings["language"], settings["form"]
        return cls(*kind, blocks, channels, fingerprints, settings["bayes_share"])


def _stack(upper: Counts, lower: Counts) -> Counts:
    if upper.features == lower.features:
        return Counts(upper.features, np.vstack([upper.table, lower.table]))
    columns = {name: i for i, name in enumerate(dict.fromkeys([*upper.features, *lower.features]))}
    table = np.zeros((len(upper.table) + len(lower.table), len(columns)), np.float32)
    table[: len(upper.table), : len(upper.features)] = upper.table
    table[len(upper.table) :, [columns[name] for name in lower.features]] = lower.table
    return Counts(list(columns), table)

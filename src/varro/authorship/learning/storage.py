"""Profiles and their history in a model file."""

import os
import zlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from varro.authorship.learning.history import History
from varro.authorship.learning.profiles import Block, Counts, Profiles
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.authorship.learning.weights import Weights
from varro.features.tally import members
from varro.languages.latin.variants import restore_m
from varro.models import Manifest, ModelFile, pack_strings, save_model, unpack_strings
from varro.support.arrays import Array
from varro.text.ragged import numbered

KIND = "profiles"
_WEIGHT_LEVELS = 24  # on each side of 0


def save_profiles(
    path: str | os.PathLike[str],
    profiles: Profiles,
    history: History,
    manifest: Manifest,
    weights: Weights | None = None,
) -> None:
    """``weights`` spare the fitting of any text that is not itself in the profiles."""
    # A unit is mostly noise, so a coarse grid loses nothing of a window's mean, and compresses.
    steps = np.clip(history.measures.std(0) / 2, 2**-10, 1)
    steps[len(steps) - len(history.metrical) :] = 1
    grid = np.round(history.measures / steps).clip(-127, 127).astype(np.int8)
    arrays = {
        "sizes": profiles.sizes,
        "fingerprints": np.concatenate(profiles.fingerprints),
        "fingerprint_ends": np.cumsum([len(prints) for prints in profiles.fingerprints]),
        "history/places": _deflate(np.r_[history.block, history.metre].astype("<u2")),
        "history/grid": _deflate(grid.T),
        "history/steps": steps,
    }
    for trait, (features, table) in profiles.traits.items():
        # Feature by feature, and the low bytes first: the others are mostly zero.
        width = max(int(table.max(initial=0)).bit_length() + 7, 8) // 8
        planes = np.ascontiguousarray(table.T, "<u4").view(np.uint8).reshape(-1, 4).T[:width]
        arrays[f"features/{trait}"] = pack_strings(features)
        arrays[f"counts/{trait}"] = _deflate(planes)
    settings = {
        "language": profiles.language,
        "form": profiles.form,
        "metres": profiles.metres,
        "blocks": profiles.blocks,
        "background": sorted(profiles.background),
        "traits": list(profiles.traits),
        "history": {"metres": history.metres, "metrical": history.metrical},
    }
    if weights:
        arrays |= _weight_arrays(weights, STANDARD_WINDOW[profiles.form])
        settings["weights"] = {
            name: getattr(weights, name) for name in ("authors", "channels", "channel")
        }
    save_model(path, replace(manifest, settings=settings | manifest.settings), arrays)


def _weight_arrays(weights: Weights, window: int) -> dict[str, Array]:
    """Each feature's weights on a grid of its own. The offsets take up the mean error."""
    arrays = {"weights/mix": weights.mix, "weights/clarity": weights.clarity}
    offsets = weights.offsets.copy()
    for trait, exact in weights.weights.items():
        steps = (np.abs(exact).max(1, keepdims=True) / _WEIGHT_LEVELS + 1e-6).astype(np.float16)
        grid, usual = np.round(exact / steps).astype(np.int8), weights.usual[trait]
        offsets[..., weights.channel[trait]] += (
            usual @ (exact - grid * steps.astype(float)) / window
        )
        arrays[f"weights/grid/{trait}"], arrays[f"weights/steps/{trait}"] = _deflate(grid), steps
        arrays[f"weights/usual/{trait}"] = usual.astype(np.float16)
    return arrays | {"weights/offsets": offsets}


def load_weights(model: ModelFile) -> Weights | None:
    if not (names := model.manifest.settings.get("weights")):
        return None
    arrays, weights, usual = model.arrays, {}, {}
    for trait in names["channel"]:
        steps = arrays[f"weights/steps/{trait}"].astype(np.float32)
        weights[trait] = (
            _inflate(arrays[f"weights/grid/{trait}"], "i1").reshape(len(steps), -1) * steps
        )
        usual[trait] = arrays[f"weights/usual/{trait}"].astype(np.float32)
    offsets, mix, clarity = (arrays[f"weights/{name}"] for name in ("offsets", "mix", "clarity"))
    return Weights(**names, usual=usual, weights=weights, offsets=offsets, mix=mix, clarity=clarity)


def load_profiles(model: ModelFile) -> Profiles:
    settings, arrays = model.manifest.settings, model.arrays
    if "channels" in settings:
        return _profiles_by_channel(model)
    blocks, traits = [Block(*block) for block in settings["blocks"]], {}
    for trait in settings["traits"]:
        features = unpack_strings(arrays[f"features/{trait}"])
        traits[trait] = Counts(features, _table(model, trait, (len(features), len(blocks))).T)
    kind = settings["language"], settings["form"], settings["metres"]
    background = frozenset(settings["background"])
    return Profiles(*kind, blocks, arrays["sizes"], traits, _fingerprints(model), background)


def load_history(model: ModelFile) -> History:
    settings, arrays = model.manifest.settings, model.arrays
    if "channels" in settings:
        return _history_by_channel(model)
    block, metre = _inflate(arrays["history/places"], "<u2").reshape(2, -1)
    grid = _inflate(arrays["history/grid"], "i1").reshape(-1, len(block)).T
    measures = grid * arrays["history/steps"].astype(np.float32)
    blocks = [Block(*block) for block in settings["blocks"]]
    return History(blocks, block=block, metre=metre, measures=measures, **settings["history"])


def _deflate(array: Array) -> Array:
    """Counts are noise but for their runs of zeros, so nothing longer is worth looking for."""
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return np.frombuffer(packer.compress(array.tobytes()) + packer.flush(), np.uint8)


def _inflate(packed: Array, dtype: str) -> Array:
    return np.frombuffer(zlib.decompress(packed.tobytes()), dtype)


def _table(model: ModelFile, name: str, shape: tuple[int, int]) -> Array:
    planes = _inflate(model.arrays[f"counts/{name}"], "u1")
    table, *higher = planes.reshape(len(planes) // max(shape[0] * shape[1], 1) or 1, *shape)
    for byte, plane in enumerate(higher, 1):
        table = table | np.left_shift(plane, 8 * byte, dtype="u2" if byte == 1 else "u4")
    return table


def _fingerprints(model: ModelFile) -> list[Array]:
    return np.split(model.arrays["fingerprints"], model.arrays["fingerprint_ends"][:-1])


# Varro 0.1.0 saved a table for each channel, and a row for each metre of each block.


def _rows_by_metre(model: ModelFile) -> tuple[list[Block], Array, list[str], Array]:
    """The blocks, and each row's; the metres, and each row's."""
    rows = model.manifest.settings["blocks"]
    return *numbered(Block(*row[:3]) for row in rows), *numbered(row[3] for row in rows)


def _profiles_by_channel(model: ModelFile) -> Profiles:
    settings = model.manifest.settings
    blocks, block, metres, metre = _rows_by_metre(model)
    sizes = np.zeros((len(blocks), len(metres)), np.float32)
    sizes[block, metre] = [units for *_, units in settings["blocks"]]
    by_row = _fingerprints(model)
    prints = [
        np.concatenate([by_row[i] for i in np.flatnonzero(block == b)]) for b in np.unique(block)
    ]
    traits = {
        trait: Counts(features, (members(block, len(blocks)) @ table).astype(np.uint32))
        for trait, (features, table) in _traits_by_channel(model)
    }
    return Profiles(settings["language"], settings["form"], metres, blocks, sizes, traits, prints)


def _traits_by_channel(model: ModelFile) -> Iterator[tuple[str, Counts]]:
    settings = model.manifest.settings
    for channel in settings["channels"]:
        names = [name.split(":", 1) for name in unpack_strings(model.arrays[f"features/{channel}"])]
        table = _table(model, channel, (len(settings["blocks"]), len(names)))
        for trait in dict.fromkeys(trait for trait, _ in names):
            columns = [i for i, (its, _) in enumerate(names) if its == trait]
            labels = [restore_m(names[i][1]) for i in columns]  # it folded imperium to inperium
            yield trait, Counts(labels, table[:, columns])


def _history_by_channel(model: ModelFile) -> History:
    blocks, block, metres, metre = _rows_by_metre(model)
    metrical = [name.split(":")[1] for name in unpack_strings(model.arrays["history/metrical"])]
    columns = len(model.manifest.settings["channels"]) + len(metrical) + 2
    table = _inflate(model.arrays["history"], "<f2").reshape(columns, -1)
    row = table[0].astype(int)
    return History(blocks, metres, metrical, block[row], metre[row], table[1:].T.astype(np.float32))

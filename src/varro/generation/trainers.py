"""`varro train generator`, `base-generator`, `character`, `masked` and `lora`."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import plain_text
from varro.generation.canon import canon_arrays
from varro.generation.corpus import Split, read_corpus, statistics
from varro.generation.extras import require
from varro.generation.options import DEFAULT_BASES, MOST_SEED, check_range
from varro.generation.transformer.lexicon import gather_entries
from varro.generation.transformer.model import KIND, Generator
from varro.generation.transformer.shape import HEAD, Shape
from varro.models import Manifest, load_model, save_model, shipped
from varro.readers import Reading, TextSource
from varro.report import Report, Table, sign
from varro.report.files import check_writable

FilePath = str | os.PathLike[str]
_MOST_STEPS = 10_000_000
_TUNING_RATE = 0.15
_TUNING_PASSES, _PRETRAINING_PASSES = 2, 6
_TOKENS_A_WORD = 2


def train_generator(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    base: FilePath | None = None,
    steps: int | None = None,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Teach Varro's generator an author of your own. A book takes about a minute.

    Args:
        texts: Latin by one author or several: a subfolder each, or files named Author_Title.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote all the texts, where their names do not say.
        base: A generator to start from, instead of the shipped one.
        steps: How long to train. By default, long enough to read the texts twice.
        seed: Fixes the random choices.
    """
    split = _prepare("neural", texts, output, author, steps, seed, reading)
    from varro.generation.transformer.fitting import Schedule
    from varro.generation.transformer.training import Pupil

    generator = Generator(load_model(base or shipped(KIND), KIND))
    pupil = Pupil.after(generator, list(split.authors))
    steps = steps or _steps(split, _TUNING_PASSES, 2048)
    history = pupil.learn(*split[:2], Schedule(steps, rate=_TUNING_RATE, batches=1), seed)
    entries = generator.lexicon.entries()
    for word, entry in gather_entries([*split.training, *split.validation], fewest=1).items():
        known = entries.get(word, entry)
        entries[word] = known._replace(poetic=known.poetic or entry.poetic)
    settings, arrays = pupil.contents(entries)
    settings["base"] = generator.file.identity
    return _save("generator", KIND, output, split, settings, arrays, history, seed)


def train_base_generator(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    width: int = 256,
    layers: int = 4,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Pre-train a generator from nothing. It needs millions of words, and hours without a GPU.

    Args:
        texts: Latin by many authors: a subfolder each, or files named Author_Title.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote all the texts, where their names do not say.
        steps: How long to train. By default, long enough to read the texts six times.
        minutes: Finish within this time, even if that means fewer steps.
        width: The network's width, a multiple of 64.
        layers: The network's depth.
        seed: Fixes the random choices.
    """
    _check_shape(width, layers)
    check_range("minutes", minutes, 0.01, 100_000)
    split = _prepare("neural", texts, output, author, steps, seed, reading)
    import torch

    from varro.generation.transformer.fitting import Schedule
    from varro.generation.transformer.training import Pupil

    torch.manual_seed(seed)
    shape = Shape(width=width, layers=layers, hidden=3 * width)
    pupil = Pupil.new(shape, split.training, split.training)
    schedule = Schedule(steps or _steps(split, _PRETRAINING_PASSES, 8192), minutes or math.inf)
    history = pupil.learn(*split[:2], schedule, seed)
    settings, arrays = pupil.contents(
        gather_entries([*split.training, *split.validation], fewest=1)
    )
    return _save("base-generator", KIND, output, split, settings, arrays, history, seed)


def train_character(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    steps: int = 5000,
    batch_size: int = 64,
    width: int = 384,
    layers: int = 6,
    seed: int = 42,
    **reading: Unpack[Reading],
) -> Report:
    """Train Behr's character transformer on one author. It takes many hours without a GPU.

    Args:
        texts: One author's Latin.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote the texts, where their names do not say.
        steps: How long to train.
        batch_size: How many windows of 256 characters make a step.
        width: The network's width, a multiple of 64.
        layers: The network's depth.
        seed: Fixes the random choices.
    """
    _check_shape(width, layers)
    check_range("batch-size", batch_size, 1, 1024)
    split = _one_author(_prepare("neural", texts, output, author, steps, seed, reading))
    from varro.generation.backends import character

    shape = character.Shape(width, layers)
    training, validation = ("".join(plain_text(d.lines) for d in part) for part in split[:2])
    arrays, history = character.fit(shape, training, validation, steps, batch_size, seed)
    settings = {"shape": asdict(shape)}
    return _save("character", "character", output, split, settings, arrays, history, seed)


def train_masked(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    base: str = DEFAULT_BASES["masked"],
    steps: int = 2000,
    batch_size: int = 8,
    block: int = 256,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Tune a masked language model on one author, with 35% of the tokens masked.

    Args:
        texts: One author's Latin.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote the texts, where their names do not say.
        base: The model to tune: a name on Hugging Face, or a folder.
        steps: How long to train.
        batch_size: How many blocks make a step.
        block: How many tokens make a block.
        seed: Fixes the random choices.
    """
    check_range("batch-size", batch_size, 1, 1024)
    check_range("block", block, 8, 512)
    split = _one_author(_prepare("pretrained", texts, output, author, steps, seed, reading))
    from varro.generation.backends.masked import tune_masked

    tuned = tune_masked(base := _lasting(base), split, steps, batch_size, block, seed)
    return _save("masked", "masked", output, split, {"base": base}, *tuned, seed)


def train_lora(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    base: str = DEFAULT_BASES["lora"],
    steps: int = 1000,
    batch_size: int = 8,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Teach a causal language model to continue passages in your authors' styles, with LoRA.

    Args:
        texts: Latin by one author or several: a subfolder each, or files named Author_Title.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote all the texts, where their names do not say.
        base: The model to tune: a name on Hugging Face, or a folder.
        steps: How long to train.
        batch_size: How many passages make a step.
        seed: Fixes the random choices.
    """
    check_range("batch-size", batch_size, 1, 1024)
    split = _prepare("pretrained", texts, output, author, steps, seed, reading)
    from varro.generation.backends.causal import tune_lora

    tuned = tune_lora(base := _lasting(base), split, steps, batch_size, seed)
    return _save("lora", "lora", output, split, {"base": base}, *tuned, seed)


def _prepare(
    extra: str,
    texts: Sequence[TextSource],
    output: FilePath,
    author: str | None,
    steps: int | None,
    seed: int,
    reading: Reading,
) -> Split:
    require(extra)
    check_range("steps", steps, 1, _MOST_STEPS)
    check_range("seed", seed, 0, MOST_SEED)
    check_writable(output)
    return read_corpus(texts, author, **reading)


def _check_shape(width: int, layers: int) -> None:
    check_range("width", width, HEAD, 2048)
    check_range("layers", layers, 1, 48)
    if width % HEAD:
        raise VarroError(f"--width must be a multiple of {HEAD}.")


def _one_author(split: Split) -> Split:
    if len(split.authors) > 1:
        raise VarroError(
            f"This kind of model learns one author, not {', '.join(split.authors)}. "
            "Give one author's texts, or say with --author that they are all by one."
        )
    return split


def _lasting(base: str) -> str:
    """A name that will find the model again from any folder."""
    folder = Path(base).expanduser()
    return str(folder.resolve()) if folder.is_dir() else base


def _steps(split: Split, passes: int, tokens_a_step: int) -> int:
    words = sum(len(line.split()) for document in split.training for line in document.lines)
    return max(passes * words * _TOKENS_A_WORD // tokens_a_step, 10)


def _save(
    command: str,
    kind: str,
    output: FilePath,
    split: Split,
    settings: Mapping[str, Any],
    arrays: Mapping[str, Any],
    history: Mapping[str, list[float]],
    seed: int,
) -> Report:
    best = int(np.argmin(history["validation_loss"]))
    step, loss = history["step"][best], history["validation_loss"][best]
    unit = "nats a token" if kind in DEFAULT_BASES else "bits a character"
    sources = [passage.name for passage in split.passages]
    accuracy = {"validation_loss": loss, "unit": unit, "step": step}
    manifest = Manifest(kind, {**settings, "authors": split.authors}, sources, accuracy=accuracy)
    save_model(output, manifest, {**arrays, **canon_arrays(split.passages)})
    caption = f"The validation loss is in {unit}, on the last tenth of each text."
    signed = {"base": settings.get("base"), "steps": history["step"][-1]}
    return Report(
        "A trained generator",
        f"Wrote {output}, as it was at step {step:,}, when its validation loss was lowest: "
        f'{loss:.3f} {unit}. Try: varro generate --model "{output}" '
        f'--author "{next(iter(split.authors))}"',
        {"model": str(output), "authors": list(split.authors), **accuracy},
        [Table("history", history, "Training", caption), statistics(split.training)],
        sign(f"train {command}", split.passages, signed, seed=seed),
        [] if step else ["Training made the model no better, so it is unchanged. Give more text."],
    )

"""`varro train generator` and `base-generator`; and Behr's `character`, `masked` and `lora`."""

import os
from dataclasses import asdict
from typing import Unpack

from varro.generation.alphabet import plain_text
from varro.generation.backends.choice import DEFAULT_BASES, lasting_name
from varro.generation.corpus import Split
from varro.generation.trainers.task import TrainingTask
from varro.generation.transformer.model import KIND, Dimensions, open_generator
from varro.readers import Reading, TextSource
from varro.report import Report

_FEWEST_STEPS = 40
_FEWEST_WINDOWS, _MOST_WINDOWS = 6, 16  # in a batch: more only memorise a short text sooner
_TUNING_RATE = 0.15
_TUNING_PASSES, _PRETRAINING_PASSES = 2, 6
_TOKENS_A_WORD = 2


def train_generator(
    *texts: TextSource,
    output: str | os.PathLike[str],
    author: str | None = None,
    base: str | os.PathLike[str] | None = None,
    steps: int | None = None,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Teach Varro's generator an author of your own. A book takes under a minute.

    Args:
        texts: Latin by one author or several: a subfolder each, or files named Author_Title.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote all the texts, where their names do not say.
        base: A generator to start from, instead of the shipped one.
        steps: How long to train. By default, long enough to read the texts twice.
        seed: Fixes the random choices.
    """
    generator = open_generator(base)
    options = {"steps": steps, "seed": seed}
    task = TrainingTask("generator", texts, output, author, reading, options, generator.file)
    from varro.generation.transformer.training import Recipe, Trainer

    trainer = Trainer.after(generator, list(task.split.authors))
    usual, windows = _plan(task.split, _TUNING_PASSES, generator.shape.context)
    recipe, run = Recipe(_TUNING_RATE, windows, batches=1), task.start(steps or usual)
    result = trainer.learn_split(task.split, recipe, run)
    return task.finish(run, KIND, trainer.settings | {"base": generator.file.name}, result)


def train_base_generator(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    options = {"steps": steps, "minutes": minutes, "width": width, "layers": layers, "seed": seed}
    task = TrainingTask("base-generator", texts, output, author, reading, options)
    from varro.generation.transformer.training import Recipe, Trainer

    split, shape = task.split, Dimensions(width=width, layers=layers, hidden=3 * width)
    trainer, recipe = Trainer.new(shape, split.training, seed), Recipe()
    run = task.start(steps or _plan(split, _PRETRAINING_PASSES, shape.context * recipe.batches)[0])
    return task.finish(run, KIND, trainer.settings, trainer.learn_split(split, recipe, run))


def _plan(split: Split, passes: int, window: int) -> tuple[int, int]:
    """How many steps, of how many windows of so many tokens, read the texts ``passes`` times."""
    words = sum(len(line.split()) for document in split.training for line in document.lines)
    windows = passes * words * _TOKENS_A_WORD // window
    steps = max(windows // _MOST_WINDOWS, _FEWEST_STEPS)
    return steps, max(windows // steps, _FEWEST_WINDOWS)


def train_character(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    options = {"steps": steps, "batch_size": batch_size, "width": width, "layers": layers}
    task = TrainingTask("character", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends import character

    shape, run = character.CharacterDimensions(width, layers), task.start(steps)
    training, validation = ("".join(plain_text(d.lines) for d in part) for part in task.split[:2])
    result = character.fit(shape, training, validation, batch_size, run)
    return task.finish(run, "character", {"shape": asdict(shape)}, result)


def train_masked(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    base = lasting_name(base)
    options = {"base": base, "steps": steps, "batch_size": batch_size, "block": block}
    task = TrainingTask("masked", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends.masked import tune_masked

    result = tune_masked(base, task.split, batch_size, block, run := task.start(steps))
    return task.finish(run, "masked", {"base": base}, result)


def train_lora(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    base = lasting_name(base)
    options = {"base": base, "steps": steps, "batch_size": batch_size}
    task = TrainingTask("lora", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends.causal import tune_lora

    result = tune_lora(base, task.split, batch_size, run := task.start(steps))
    return task.finish(run, "lora", {"base": base}, result)

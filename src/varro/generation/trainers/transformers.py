"""`varro train generator` and `base-generator`."""

import os
from typing import Unpack

from varro.generation.corpus import Split
from varro.generation.trainers.job import Job
from varro.generation.transformer.lexicon import gather_entries
from varro.generation.transformer.model import KIND, Generator, shipped_generator
from varro.generation.transformer.shape import Shape
from varro.models import load_model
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
    generator = Generator(load_model(base, KIND)) if base else shipped_generator()
    options = {"steps": steps, "seed": seed}
    job = Job("generator", texts, output, author, reading, options, generator.file)
    from varro.generation.trainers.result import Learned
    from varro.generation.transformer.fitting import Recipe
    from varro.generation.transformer.training import Pupil

    split, pupil = job.split, Pupil.after(generator, list(job.split.authors))
    usual, windows = _plan(split, _TUNING_PASSES, generator.shape.context)
    run = job.start(steps or usual)
    history = pupil.learn(*split[:2], Recipe(_TUNING_RATE, windows, batches=1), run)
    entries = generator.lexicon.entries()
    pupil.tokeniser.update(generator.lexicon.tokens())
    for word, entry in gather_entries([*split.training, *split.validation], fewest=1).items():
        known = entries.get(word, entry)
        entries[word] = known._replace(poetic=known.poetic or entry.poetic)
    settings, arrays = pupil.contents(entries)
    return job.finish(run, KIND, settings | {"base": generator.file.name}, Learned(arrays, history))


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
    job = Job("base-generator", texts, output, author, reading, options)
    import torch

    from varro.generation.trainers.result import Learned
    from varro.generation.transformer.fitting import Recipe
    from varro.generation.transformer.training import Pupil

    torch.manual_seed(seed)
    split, shape = job.split, Shape(width=width, layers=layers, hidden=3 * width)
    pupil = Pupil.new(shape, split.training, split.training)
    recipe = Recipe()
    run = job.start(steps or _plan(split, _PRETRAINING_PASSES, shape.context * recipe.batches)[0])
    history = pupil.learn(*split[:2], recipe, run)
    entries = gather_entries([*split.training, *split.validation], fewest=1)
    settings, arrays = pupil.contents(entries)
    return job.finish(run, KIND, settings, Learned(arrays, history))


def _plan(split: Split, passes: int, window: int) -> tuple[int, int]:
    """How many steps, of how many windows of so many tokens, read the texts ``passes`` times."""
    words = sum(len(line.split()) for document in split.training for line in document.lines)
    windows = passes * words * _TOKENS_A_WORD // window
    steps = max(windows // _MOST_WINDOWS, _FEWEST_STEPS)
    return steps, max(windows // steps, _FEWEST_WINDOWS)

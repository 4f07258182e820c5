"""Trains the generator on a corpus from `python -m training.generator_tokens`.

python -m training.generator large corpus.safetensors -o generator.safetensors

After an interruption, the same command resumes. docs/generation.md describes the recipes.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from training import generator_corpus, generator_tokens
from training.generator_tokens import BIBLE, LATER, held_out, tokenised
from varro.generation.transformer.model import (
    KIND,
    STYLES,
    Dimensions,
    Generator,
    shipped_generator,
    weight_arrays,
)
from varro.generation.transformer.tokens import Tokeniser
from varro.generation.transformer.training import Recipe, Stream, Trainer
from varro.models import Manifest, ModelFile, load_model, save_model
from varro.nn.checkpoint import Checkpoint
from varro.nn.loop import Run

PAIR_SHRINKAGE = 0.6  # the table of pairs memorises; chosen on the validation books
MOST_BYTES = 25_000_000


class Plan(NamedTuple):
    shape: Dimensions | None  # None goes on from the shipped model
    recipe: Recipe
    steps: int
    later: bool = True  # whether it reads the later collections
    favours: bool = True  # a long run would learn the favoured authors by heart
    deepens: bool = False  # whether it doubles the layers of the shipped model


PLANS = {
    "small": Plan(Dimensions(), Recipe(compiled=True), 1787, later=False),
    "continued": Plan(None, Recipe(rate=0.5, compiled=True), 7500),
    "annealed": Plan(None, Recipe(rate=0.15, compiled=True), 1200, favours=False),
    "deepened": Plan(None, Recipe(rate=0.5, compiled=True), 5000, favours=False, deepens=True),
    "medium": Plan(
        Dimensions(width=320, layers=5, hidden=960), Recipe(compiled=True), 10_000, favours=False
    ),
    "large": Plan(
        Dimensions(width=512, layers=8, hidden=1536, pairs=8191),
        Recipe(windows=256, batches=1),
        6000,
        favours=False,
    ),
}


def weigh(plan: Plan, part: str, author: str, style: str) -> tuple[float, float]:
    """How often a text is read, at the start of the run and at its end."""
    dactylic = style in ("hexameter", "elegiac")
    if part == BIBLE:
        return 0.2, 0
    if part == LATER:
        return (1.5, 0.1) if dactylic else (1, 0.03)
    if not plan.favours:
        return (1.5, 1.5) if dactylic else (1, 1)
    if author in ("Vergil", "Caesar"):
        return 3, 10
    if author in ("Ovid", "Lucretius", "Lucan"):
        return 2.5, 5
    if dactylic:
        return 2.5, 2.5
    if author in ("Tacitus", "Seneca", "Sallust"):
        return 1.3, 2.5
    return (1, 1.2) if author in ("Cicero", "Livy") else (1, 0.4)


def start(plan: Plan, pieces: list[str], names: list[str]) -> Trainer:
    if plan.shape:
        torch.manual_seed(0)
        return Trainer(plan.shape, Tokeniser(pieces), sorted({"", *names}))
    if pieces != shipped_generator().tokeniser.pieces:
        raise SystemExit("To go on from the shipped model, tokenise without --new-tokens.")
    trainer = Trainer.after(shipped_generator(), names)
    return deepened(trainer) if plan.deepens else trainer


@torch.no_grad()
def deepened(old: Trainer) -> Trainer:
    """The same function in twice the layers: after each comes one that as yet does nothing."""
    torch.manual_seed(0)
    new = Trainer(replace(old.shape, layers=2 * old.shape.layers), old.tokeniser, old.names)
    network = new.network
    for name in ("token", "pair", "head"):
        setattr(network, name, getattr(old.network, name))
    for number, block in enumerate(old.network.blocks):
        network.blocks[2 * number] = block
        network.blocks[2 * number + 1].get_parameter("mix")[1:] = 0
    for table, known in ((network.author, old.network.author), (network.form, old.network.form)):
        by_layer = -1, old.shape.width
        table.weight.view(by_layer)[::2] = known.weight.view(by_layer)
    return new


def held_out_bits(trainer: Trainer, corpus: ModelFile) -> dict[str, float]:
    books = held_out(corpus, "test")
    return {
        author: round(trainer.bits_per_character([b for b in books if b.author == author], 256), 3)
        for author in ("Vergil", "Caesar")
    }


def save(trainer: Trainer, corpus: ModelFile, plan: Plan, output: Path) -> None:
    """With the ancient lexicon, and the finest rounding of the weights that is small enough."""
    trainer.network.pair.weight.data *= PAIR_SHRINKAGE
    offered = shipped_generator().file.manifest.settings["authors"]
    authors = {name: forms for name, forms in offered.items() if name in trainer.names}
    settings = trainer.settings | {"authors": authors, "steps": plan.steps}
    sources = corpus.manifest.sources if plan.later else generator_corpus.SOURCES
    about = KIND, settings, sources, corpus.manifest.licence
    lexicon = {name: array for name, array in corpus.arrays.items() if name.startswith("lexicon.")}
    for levels in (127, 63, 31):
        arrays = weight_arrays(trainer.weights, levels) | lexicon
        if sum(array.nbytes for array in arrays.values()) < 0.99 * MOST_BYTES:
            break
    rounded = Trainer.after(Generator(ModelFile("", Manifest(*about), arrays)))
    accuracy = {"bits_per_character": held_out_bits(rounded, corpus)}
    save_model(output, Manifest(*about, accuracy), arrays)
    print(accuracy, f"{output.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", choices=PLANS)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, help="instead of the recipe's")
    parser.add_argument("--trial", action="store_true", help="tiny batches, and no compiler")
    options = parser.parse_args()
    plan, corpus = PLANS[options.recipe], load_model(options.corpus, generator_tokens.KIND)
    plan = plan._replace(steps=options.steps or plan.steps)
    validation = held_out(corpus, "validation")
    if options.trial:
        plan = plan._replace(recipe=Recipe(plan.recipe.rate, windows=2, batches=1))
        validation = [validation[0]._replace(lines=validation[0].lines[:10])]
    parts = [part for part in tokenised(corpus) if plan.later or part[0] != LATER]
    names = [author for _, author, *_ in parts] + [book.author for book in validation]
    trainer = start(plan, corpus.manifest.settings["pieces"], names)
    streams = [
        Stream(tokens, trainer.names.index(by), STYLES.index(style), weigh(plan, part, by, style))
        for part, by, style, tokens in parts
    ]
    checkpoint = Checkpoint(options.output, repr((plan, corpus.checksum)).encode())
    run = Run(plan.steps, 0, checkpoint)
    print(*trainer.learn(streams, validation, plan.recipe, run), sep="\n")
    save(trainer, corpus, plan, options.output)
    checkpoint.remove()


if __name__ == "__main__":
    main()

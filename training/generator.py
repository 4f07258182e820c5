"""Pre-trains the shipped generator.

python -m training.generator          the shipped model's recipe, for one CPU core
python -m training.generator --full   deeper and far longer, for a GPU

After an interruption, the same command resumes.
"""

import argparse
from pathlib import Path

from training.generator_corpus import LICENCE, SOURCES, Corpus, corpus
from varro.generation.corpus import Split, TrainingText, statistics
from varro.generation.transformer.lexicon import gather_words
from varro.generation.transformer.model import KIND, Dimensions, Generator
from varro.generation.transformer.training import Recipe, Trainer
from varro.models import Manifest, load_model, save_model, shipped
from varro.nn.checkpoint import Checkpoint
from varro.nn.loop import Run
from varro.report import Report

AUTHORS = "Caesar Cicero Livy Seneca Tacitus Lucan Lucretius Ovid Statius Vergil"
SHIPPED = Dimensions(), Recipe(compiled=True), 1787  # steps
FULL = Dimensions(layers=5, pairs=8191), Recipe(windows=128, batches=1), 4000
PAIR_SHRINKAGE = 0.6  # the table of pairs memorises; chosen on the validation books


def is_bible(document: TrainingText) -> bool:
    return document.title.startswith("jerome.vulg")


def weigh(document: TrainingText) -> tuple[float, float]:
    """How often a text is read, at the start of the run and at its end."""
    if is_bible(document):
        return 0.2, 0
    if document.author in ("Vergil", "Caesar"):
        return 3, 10
    if document.author in ("Ovid", "Lucretius", "Lucan"):
        return 2.5, 5
    if document.style in ("hexameter", "elegiac"):
        return 2.5, 2.5
    if document.author in ("Tacitus", "Seneca", "Sallust"):
        return 1.3, 2.5
    return (1, 1.2) if document.author in ("Cicero", "Livy") else (1, 0.4)


def held_out_bits(trainer: Trainer, texts: Corpus, window: int | None = 256) -> dict[str, float]:
    return {
        author: trainer.bits_per_character([d for d in texts.test if d.author == author], window)
        for author in ("Vergil", "Caesar")
    }


def save(trainer: Trainer, texts: Corpus, steps: int, output: Path) -> None:
    trainer.network.pair.weight.data *= PAIR_SHRINKAGE
    trainer.words = gather_words([*texts.training, *texts.validation], fewest=3)
    settings, arrays = trainer.contents()
    styles = Split(texts.training, [], []).authors
    settings |= {"authors": {author: styles[author] for author in AUTHORS.split()}, "steps": steps}
    save_model(output, Manifest(KIND, settings, SOURCES, LICENCE), arrays)
    bits = held_out_bits(Trainer.after(Generator(load_model(output, KIND))), texts)  # as rounded
    accuracy = {"bits_per_character": {author: round(value, 3) for author, value in bits.items()}}
    save_model(output, Manifest(KIND, settings, SOURCES, LICENCE, accuracy), arrays)
    print(accuracy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("-o", "--output", type=Path, default=shipped(KIND))
    options = parser.parse_args()
    shape, recipe, steps = FULL if options.full else SHIPPED
    texts = corpus()
    print(Report("Corpus", "", {}, [statistics(texts.training)], {}))
    verse = [document for document in texts.training if document.style != "prose"]
    sample = [document for document in [*texts.training, *verse] if not is_bible(document)]
    trainer = Trainer.new(shape, sample, seed=0)
    # A long run reads everything five times, and would learn the favoured authors by heart.
    streams = []
    for weights in {(1, 1)} if options.full else set(map(weigh, texts.training)):
        some = [text for text in texts.training if options.full or weigh(text) == weights]
        streams += [stream._replace(weights=weights) for stream in trainer.streams(some)]
    run = Run(steps, 0, Checkpoint(options.output, repr((shape, recipe, steps, texts)).encode()))
    print(*trainer.learn(streams, texts.validation, recipe, run), sep="\n")
    save(trainer, texts, steps, options.output)
    run.checkpoint.remove()


if __name__ == "__main__":
    main()

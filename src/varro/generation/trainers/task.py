"""What every trainer of a generator does first and last."""

import math
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from varro.errors import VarroError
from varro.generation.backends.choice import DEFAULT_BASES
from varro.generation.corpus import read_corpus, statistics
from varro.generation.known import known_arrays
from varro.generation.transformer.model import HEAD
from varro.models import Manifest, ModelFile, save_model
from varro.readers import Reading, TextSource
from varro.report import Report, Table, files, sign
from varro.support.extras import require
from varro.support.options import MOST_SEED, check_range

if TYPE_CHECKING:
    from varro.generation.backends.weights import TrainingResult
    from varro.nn.loop import Run

_LIMITS = {
    "steps": (1, 10_000_000),
    "minutes": (0.01, 100_000),
    "batch_size": (1, 1024),
    "block": (8, 512),
    "width": (HEAD, 2048),
    "layers": (1, 48),
    "seed": (0, MOST_SEED),
}
_ONE_AUTHOR = ("character", "masked")
_UNCHANGED = "Training made the model no better, so it is unchanged. Give more text."


class TrainingTask:
    """Checks the options and reads the texts, before PyTorch is imported."""

    def __init__(
        self,
        command: str,
        texts: Sequence[TextSource],
        output: str | os.PathLike[str],
        author: str | None,
        reading: Reading,
        options: dict[str, Any],
        parent: ModelFile | None = None,
    ) -> None:
        self.command, self.output, self.options = command, output, options
        self.parents = [parent] if parent else []  # the generator that it goes on from
        for name in filter(_LIMITS.__contains__, options):
            check_range(name.replace("_", "-"), options[name], *_LIMITS[name])
        if options.get("width", 0) % HEAD:
            raise VarroError(f"--width must be a multiple of {HEAD}.")
        require("pretrained" if command in DEFAULT_BASES else "neural")
        self.target = files.check_writable(output)
        self.split = read_corpus(texts, author, **reading)
        sources = (source for passage in self.split.passages for source in passage.work.sources)
        if files.holds_any(self.target, [source.sha256 for source in sources]):
            raise files.refusal_to_overwrite(output)
        if command in _ONE_AUTHOR and len(self.split.authors) > 1:
            raise VarroError(
                f"This kind of model learns one author, not {', '.join(self.split.authors)}. "
                "Give one author's texts, or say with --author that they are all by one."
            )

    def start(self, steps: int) -> "Run":
        from varro.nn.checkpoint import Checkpoint
        from varro.nn.loop import Run

        run = self.command, self.options, self.split[:2], [each.checksum for each in self.parents]
        checkpoint = Checkpoint(self.target, repr(run).encode())
        return Run(steps, self.options["seed"], checkpoint, self.options.get("minutes") or math.inf)

    def finish(
        self, run: "Run", kind: str, settings: Mapping[str, Any], result: "TrainingResult"
    ) -> Report:
        from varro.nn.loop import lowest_loss

        split, (step, _, (loss,)) = self.split, lowest_loss(result.history)
        unit = "nats a token" if kind in DEFAULT_BASES else "bits a character"
        accuracy = {"validation_loss": loss, "unit": unit, "step": step}
        manifest = Manifest(
            kind,
            {**settings, "authors": split.authors},
            [passage.name for passage in split.passages],
            "".join(parent.manifest.licence for parent in self.parents),
            accuracy,
        )
        save_model(self.target, manifest, {**result.arrays, **known_arrays(split.passages)})
        run.checkpoint.remove()
        steps, training, measures = zip(*result.history, strict=True)
        validation = [loss for (loss,) in measures]
        history = {"step": steps, "training_loss": training, "validation_loss": validation}
        caption = f"The validation loss is in {unit}, on the last tenth of each text."
        signed = self.options | {"steps": result.history[-1].step}
        seed = signed.pop("seed")
        return Report(
            "A trained generator",
            f"Wrote {self.output}, as it was at step {step:,}, when its validation loss was "
            f'lowest: {loss:.3f} {unit}. Try: varro generate --model "{self.output}" '
            f'--author "{next(iter(split.authors))}"',
            {"model": str(self.output), "authors": list(split.authors), **accuracy},
            [Table("history", history, "Training", caption), statistics(split.training)],
            sign(f"train {self.command}", split.passages, signed, self.parents, seed),
            [] if step else [_UNCHANGED],
        )

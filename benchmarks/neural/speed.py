"""An epoch of Nagy's CNN and LSTM, in Varro and in Keras, on the same windows and threads.

Keras needs an environment of its own, with tensorflow-cpu: give its Python as --keras.
"""

import argparse
import json
import math
import subprocess
import tempfile
from itertools import islice
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import torch

from benchmarks.neural import nagy_split
from varro.neural.encoding import blocks
from varro.neural.encoding.corpus import read_training_verse
from varro.neural.encoding.grids import PAD, TokenEncoder
from varro.neural.networks.designs import Design
from varro.neural.networks.model import build
from varro.neural.training import fitting
from varro.neural.training.stages import paper_stages
from varro.nn.device import keep_freed_memory

WARM_UP = 3  # batches, as in keras_peer.py
BATCHES = {"cnn": 100, "lstm": 20}


def time_varro(kind, encoder, grid, windows):
    """Seconds a batch, with the embedding learning, as in the first stage."""
    stage = paper_stages(kind, 1, freeze=False, settle=False)[0]
    network = build(Design(kind, "syllables", 64), encoder, windows.authors.max() + 1)
    examples = fitting.Examples(torch.from_numpy(grid), windows, windows, windows)
    loop = fitting.training_loop(network, examples, stage, 0)
    for steps in (WARM_UP, BATCHES[kind]):
        clocks = perf_counter(), process_time()
        for batches in islice(loop.steps, steps):
            loop.step(batches, 1)
    wall, cpu = np.subtract((perf_counter(), process_time()), clocks) / BATCHES[kind]
    parameters = sum(weights.numel() for weights in network.parameters() if weights.requires_grad)
    return {"wall": wall, "cpu": cpu, "parameters": parameters}


def time_keras(kind, encoder, grid, windows, python, threads):
    tokens = grid[windows.starts[:, None] + np.arange(windows.length), :, 0]
    if kind == "lstm":
        streams = [picture[picture != PAD] for picture in tokens]
        longest = max(map(len, streams))
        tokens = np.array([np.pad(stream, (0, longest - len(stream))) for stream in streams])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "windows.npz"
        np.savez(file, tokens=tokens, authors=windows.authors, vocabulary=len(encoder.vocabulary))
        command = [python, Path(__file__).with_name("keras_peer.py"), kind, file, str(threads)]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keras", required=True, help="a Python that has tensorflow-cpu")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    keep_freed_memory()

    corpus = read_training_verse([file for work in nagy_split.works() for file in work.files])
    split = corpus.split(64)
    encoder = TokenEncoder("syllables")
    encoder.learn(corpus.verse, blocks.lines_of([*split.training, *split.validation]))
    grid, every = encoder.encode(corpus.verse).inputs, blocks.windows(split.training, 64)
    epoch = math.ceil(16093 / 32)
    print(f"Seconds for the paper's epoch of {epoch} batches, on {arguments.threads} thread(s)")
    print(f"{'':6}{'batches':>8}{'':7}{'parameters':>11}{'wall':>8}{'CPU':>8}")
    for kind, batches in BATCHES.items():
        chosen = np.random.default_rng(0).permutation(len(every.starts))[: 32 * (WARM_UP + batches)]
        windows = blocks.Windows(every.starts[chosen], every.authors[chosen], 64)
        ours = time_varro(kind, encoder, grid, windows)
        theirs = time_keras(kind, encoder, grid, windows, arguments.keras, arguments.threads)
        for name, found in (("Varro", ours), ("Keras", theirs)):
            seconds = f"{epoch * found['wall']:8.1f}{epoch * found['cpu']:8.1f}"
            print(f"{kind:6}{batches:8}{name:>7}{found['parameters']:11,}{seconds}")
        ratios = "".join(f"{ours[clock] / theirs[clock]:8.2f}" for clock in ("wall", "cpu"))
        print(f"{'ratio':>21}{'':11}{ratios}")


if __name__ == "__main__":
    main()

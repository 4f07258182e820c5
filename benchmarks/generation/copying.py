"""Runs of five words that generated text shares with each part of the training corpus.

python -m benchmarks.generation.copying corpus.safetensors [--model FILE]

The generator refuses only what ancient texts hold. The test books, which no model saw, show how
many runs a real author shares with the ancient part. The later part is cleared of their runs.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

import varro
from training.generator_tokens import KIND, held_out, tokenised
from varro.generation.alphabet import WORDS, plain_text
from varro.generation.known import RUN
from varro.models import load_model
from varro.text.runs import run_hashes, word_hashes

REQUESTS = {"verse": {"author": "Vergil", "lines": 64}, "prose": {"author": "Caesar", "words": 500}}


def runs(plain: str) -> np.ndarray:
    return run_hashes(word_hashes(WORDS.findall(plain)), RUN)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="from training.generator_tokens")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--samples", type=int, default=3)
    options = parser.parse_args()
    corpus, texts = load_model(options.corpus, KIND), defaultdict(list)
    for name, request in REQUESTS.items():
        for seed in range(options.samples):
            report = varro.generate(seed=seed, model=options.model, **request)
            texts[f"generated {name}"].append(report.blocks[0].columns["text"])
    texts["the test books"] = [book.lines for book in held_out(corpus, "test")]
    pieces, parts = np.array(corpus.manifest.settings["pieces"], object), defaultdict(list)
    for part, _, _, tokens in tokenised(corpus):
        parts[part].append(runs("".join(pieces[tokens])))
    for name, samples in texts.items():
        ours = np.concatenate([runs(plain_text(lines)) for lines in samples])
        shared = (f"{np.isin(ours, np.hstack(some)).sum()} {part}" for part, some in parts.items())
        print(f"{name}: of {len(ours):,} runs, {', '.join(shared)}")


if __name__ == "__main__":
    main()

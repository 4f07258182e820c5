"""Sampling speed beside the dissertation's way, and what the whole command costs.

python -m benchmarks.generation.speed
"""

import sys
import time
from collections.abc import Callable
from itertools import islice

import varro
from benchmarks.processes import cost

REQUESTS = {
    "hexameters": {"author": "Vergil", "lines": 64},
    "elegiacs": {"author": "Ovid", "lines": 64},
    "prose": {"author": "Cicero", "words": 500},
}


def characters_a_second(write: Callable[[], str]) -> tuple[float, float]:
    """By the clock, and by the processor's time."""
    wall, cpu = time.perf_counter(), time.process_time()
    count = len(write())
    return count / (time.perf_counter() - wall), count / (time.process_time() - cpu)


def dissertation() -> tuple[float, float]:
    """Its network with a full context. Untrained weights take as long as trained ones."""
    from varro.generation.backends.character import CharacterDimensions, CharacterNetwork

    characters = (
        CharacterNetwork(CharacterDimensions())
        .eval()
        .sample("olim sapiens uir " * 16, temperature=1, seed=0)
    )
    next(characters)
    return characters_a_second(lambda: "".join(islice(characters, 60)))


def main() -> None:
    for lines in (1, 10, 100):  # first, since a child's peak memory includes its parent's
        arguments = ["generate", "--author", "Vergil", "--seed", 0, "--lines", lines]
        print(
            f"varro generate --lines {lines:<4}{cost([sys.executable, '-m', 'varro', *arguments])}"
        )
    theirs = dissertation()
    print(f"dissertation: {theirs[0]:.0f} characters a second, {theirs[1]:.0f} a CPU second")
    for name, request in REQUESTS.items():
        wall, cpu = characters_a_second(
            lambda request=request: "\n".join(
                varro.generate(seed=0, **request).blocks[0].columns["text"]
            )
        )
        print(
            f"{name}, loading included: {wall:.0f} characters a second ({wall / theirs[0]:.0f} "
            f"times), {cpu:.0f} a CPU second ({cpu / theirs[1]:.0f} times)"
        )


if __name__ == "__main__":
    main()

"""Sampling speed beside the dissertation's way, and the command's memory and first line.

python -m benchmarks.generation_speed
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice

import varro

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
    from varro.generation.backends.character import Network, Shape

    characters = Network(Shape()).eval().sample("olim sapiens uir " * 16, temperature=1, seed=0)
    next(characters)
    return characters_a_second(lambda: "".join(islice(characters, 60)))


def command(lines: int) -> str:
    start = time.perf_counter()
    arguments = ["generate", "--author", "Vergil", "--seed", "0", "--lines", str(lines)]
    process = subprocess.Popen([sys.executable, "-m", "varro", *arguments], stdout=subprocess.PIPE)
    times = [time.perf_counter() - start for _ in process.stdout]
    usage = os.wait4(process.pid, 0)[2]
    return (
        f"varro generate --lines {lines}: first line after {times[0]:.1f} s, last after "
        f"{times[-1]:.1f} s; {usage.ru_utime + usage.ru_stime:.1f} s of CPU; "
        f"{usage.ru_maxrss / 1024:.0f} MB"
    )


def main() -> None:
    for lines in (1, 200):  # first, since a child's peak memory includes its parent's
        print(command(lines))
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

"""What a whole process costs, start-up included."""

import os
import time
from subprocess import DEVNULL, Popen
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:7.2f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


def cost(command, stdin=None, stdout=DEVNULL):
    start = time.perf_counter()
    process = Popen(list(map(str, command)), stdin=stdin, stdout=stdout, stderr=DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )

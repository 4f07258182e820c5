"""What a whole process costs, start-up included."""

import json
import os
import sys
import tempfile
import time
from subprocess import DEVNULL, Popen, run
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of its largest process

    def __str__(self):
        return f"{self.cpu:7.2f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


def cost(command, stdin=None, stdout=DEVNULL):
    """A small process starts the command, since a child's peak memory begins at its parent's."""
    with tempfile.TemporaryFile() as measured:
        launcher = [sys.executable, "-I", __file__, *map(str, command)]
        if run(launcher, stdin=stdin, stdout=stdout, stderr=measured).returncode:
            raise SystemExit(f"Failed: {command}")
        measured.seek(0)
        return Cost(*json.load(measured))


if __name__ == "__main__":
    start = time.perf_counter()
    _, status, usage = os.wait4(Popen(sys.argv[1:], stderr=DEVNULL).pid, 0)
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    json.dump([wall, cpu, usage.ru_maxrss / 1024], sys.stderr)
    sys.exit(bool(status))

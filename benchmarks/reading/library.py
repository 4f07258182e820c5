"""What a name in the library costs, and whether every edition in the catalogue loads."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import varro
from training.data import collection
from varro.catalogue.entries import catalogue
from varro.readers import load
from varro.readers.library import list_works

_LOADING = (
    "import sys, time; from varro.readers import load; start = time.process_time(); "
    "load(sys.argv[1]); print(time.process_time() - start)"
)
_LISTING = (
    "import time; from varro.readers.library import list_works; start = time.process_time(); "
    "list_works(); print(time.process_time() - start)"
)
_RUNS = 9


def main() -> None:
    corpora = collection("perseus-latin").parent
    with tempfile.TemporaryDirectory() as home:
        os.environ["VARRO_HOME"] = home
        start = time.process_time()
        print(
            varro.library("adopt", corpora, index=False).summary,
            f"{time.process_time() - start:.1f} s",
        )
        start = time.process_time()
        print(len(list_works()), f"works listed in {1000 * (time.process_time() - start):.0f} ms")
        print(f"The first listing in a process: {_first(_LISTING):.0f} ms")
        for entry in catalogue().entries:
            if entry.id in ("horace/ars-poetica", "vergil/aeneid"):
                file = corpora / entry.editions[0].files[0].path
                by_name, by_path = _first(_LOADING, entry.id), _first(_LOADING, str(file))
                print(f"{entry.id}: {by_name:.0f} ms by name, {by_path:.0f} ms by path")
        _sweep()


def _first(program: str, *arguments: str) -> float:
    """Milliseconds of CPU in a new process."""
    command = [sys.executable, "-c", program, *arguments]
    return 1000 * median(float(subprocess.check_output(command)) for _ in range(_RUNS))


def _sweep() -> None:
    editions = [(entry, edition) for entry in catalogue().entries for edition in entry.editions]
    sound = 0
    for entry, edition in editions:
        text = load(name := f"{edition.collection}:{entry.id}")
        if (text.work.title, text.language) == (entry.title, entry.language):
            sound += 1
        else:
            print(f"{name} was read as {text.work.title}, in {text.language}")
    print(f"{sound} of {len(editions)} editions load under their title, in their language")


if __name__ == "__main__":
    main()

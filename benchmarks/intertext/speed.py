"""Times indexing, `search` beside grep, and `echoes`, in a library of one collection.

python -m benchmarks.intertext.speed [COLLECTION]
"""

import os
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import varro
import varro.document
from benchmarks.processes import cost
from training.data import collection
from varro.intertext.index import cache, texts
from varro.report.page import render_body

VARRO = [sys.executable, "-m", "varro"]
# Each with as near as grep can come to it
QUERIES = {
    "arma virumque": r"\barma\W+[uv]ir[uo]mque\b",
    "*bundus": r"bund[uv]s\b",
    "lemma:amor[end of hexameter]": r"\bamor(is|i|em|e|es|um|ibus)?\W*$",
    "lemma:saevus NEAR lemma:ira": r"\bsae[uv]\w+(\W+\w+){0,4}\W+ir(a|ae|am|as|is|arum)\b",
    "et": r"\bet\b",
    "[ablative]": None,
}


def time_indexing() -> None:
    spent, tag_passage, read = Counter(), varro.document.tag_passage, texts._read

    def timed(name, function):
        def wrapped(*arguments, **options):
            start = time.process_time()
            result = function(*arguments, **options)
            getattr(result, "lemmas", None)  # which a tagging finds only when it is asked
            spent[name] += time.process_time() - start
            return result

        return wrapped

    varro.document.tag_passage, texts._read = timed("tagger", tag_passage), timed("reading", read)
    timed("all", varro.library)("index")
    size = sum(file.stat().st_size for file in cache.folder().iterdir())
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(", ".join(f"{name} {seconds:.1f} s" for name, seconds in spent.items()))
    print(f"{spent['all'] / (spent['tagger'] + spent['reading']):.2f} times reading and tagging")
    print(f"{memory / 1024:.0f} MB of memory, and {size / 1e6:.0f} MB on disk")


def least(command: list):
    return min((cost(command) for _ in range(3)), key=lambda its: its.cpu)


def time_searches(folder: Path) -> None:
    print("Start-up alone:", least([*VARRO, "search", "--help"]))
    for query, pattern in QUERIES.items():
        warm = []
        for _ in range(3):
            start = time.process_time()
            render_body(report := varro.search(query, limit=200))
            warm.append(time.process_time() - start)
        print(f"{query}: {report.summary['hits']:,} hits in {report.summary['words']:,} words")
        print(f"  warm, with 200 hits as HTML {min(warm):.3f} s")
        print("  command", least([*VARRO, "search", query]))
        if pattern:
            grep = ["sh", "-c", 'LC_ALL=C.UTF-8 grep -RiE "$0" "$1" | cat', pattern, folder]
            print("  grep   ", least(grep))


def time_echoes() -> None:
    lucan = [*VARRO, "echoes", "lucan/civil-war", "--passage", "1"]
    print("Against the Aeneid:", least([*lucan, "--sources", "vergil/aeneid"]))
    print("Against all verse: ", cost([*lucan, "--only", "verse"]))
    print("Against everything:", cost(lucan))


if __name__ == "__main__":
    name = (sys.argv[1:] or ["tesserae-latin"])[0]
    with tempfile.TemporaryDirectory() as home:
        os.environ["VARRO_HOME"] = home
        os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # so that it indexes in this process, which is timed
        varro.library("adopt", collection(name), index=False)
        time_indexing()
        time_searches(collection(name))
        time_echoes()

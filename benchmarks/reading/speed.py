"""How fast and how well texts are read: ``python -m benchmarks.reading.speed``."""

import random
import re
import resource
import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from training.data import collection
from varro.readers import load_corpus, parse, text_files
from varro.text import Corpus

Result = TypeVar("Result")

# None of these served to set the weights that tell verse from wrapped prose.
POETS = ("lucan.", "ovid.fasti", "juvenal.", "catullus.", "seneca.medea", "plautus.rudens")
PROSE_WRITERS = ("livy.", "suetonius.", "quintilian.", "apuleius.")
SAMPLES = 300


def timed(name: str, job: Callable[[], Result]) -> Result:
    cpu, wall = time.process_time(), time.perf_counter()
    result = job()
    print(f"{name}: {time.process_time() - cpu:.2f} s CPU, {time.perf_counter() - wall:.1f} s")
    return result


def count_with_a_regex(folder: Path) -> list[Counter[str]]:
    """The least that a script could do: no citations, spelling or checks."""
    texts = (re.sub("<[^>\n]*>", "", file.read_text("utf-8")) for file in text_files(folder))
    return [Counter(re.findall(r"[^\W\d_]+", text.lower())) for text in texts]


def speed() -> Corpus:
    folder = collection("tesserae-latin")
    corpus = timed("Tesserae's Latin", lambda: load_corpus([folder]))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"  {sum(len(text.word_ids) for text in corpus):,} words, peak {megabytes:.0f} MB")
    timed("  a bare regex and Counter", lambda: count_with_a_regex(folder))
    with tempfile.TemporaryDirectory() as plain:
        for text in corpus:
            Path(plain, f"{text.name}.txt").write_text(text.string, "utf-8")
        timed("  as plain text", lambda: load_corpus([plain]))
    timed("  its sentences", lambda: [text[:].sentence_starts for text in corpus])
    return corpus


def scaling(corpus: Corpus) -> None:
    verse = [line for text in corpus if text.form == "verse" for line in text.lines]
    tenths = ["\n".join(verse[start : start + 15_000]) for start in range(0, 150_000, 15_000)]
    timed("150,000 plain verses in ten texts", lambda: [len(parse(page)) for page in tenths])
    timed("  in one text", lambda: parse("\n".join(tenths)))


def forms(corpus: Corpus) -> None:
    verse = [line for text in corpus if text.name.startswith(POETS) for line in text.lines]
    prose = [text.string for text in corpus if text.name.startswith(PROSE_WRITERS)]
    words = " ".join(prose).split()
    draw = random.Random(0).randrange
    print("rows  verse kept whole  prose recognised at 50, 65, 80 columns")
    for rows in (2, 5, 10, 30):
        starts = [draw(len(verse) - rows) for _ in range(SAMPLES)]
        pages = [verse[start : start + rows] for start in starts]
        shares = [sum(parse("\n".join(page)).lines == page for page in pages)]
        for width in (50, 65, 80):
            starts = [draw(len(words) - 15 * rows) for _ in range(SAMPLES)]
            texts = (" ".join(words[start : start + 15 * rows]) for start in starts)
            pages = [textwrap.wrap(text, width)[:rows] for text in texts]
            shares.append(sum(map(is_prose, pages)))
        print(f"{rows:4}", *(f"{share / SAMPLES:12.1%}" for share in shares))


def is_prose(rows: list[str]) -> bool:
    return parse("\n".join(rows), language="latin").form == "prose"


if __name__ == "__main__":
    latin = speed()
    scaling(latin)
    forms(latin)

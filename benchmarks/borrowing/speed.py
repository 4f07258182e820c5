"""Time and memory of a search in the shipped index, its loading included, in a new process.

python -m benchmarks.borrowing.speed TEXT [--passage CITATION]
"""

import argparse
import resource
import time

from varro.borrowing import find_borrowings
from varro.readers import load


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("text")
    parser.add_argument("--passage")
    passage = load(**vars(parser.parse_args()))
    for turn in ("first", "second"):
        start, before = time.process_time(), megabytes()
        found = find_borrowings(passage)
        print(
            f"{turn}: {found.words:,} words, {found.share:.1%} borrowed, "
            f"{len(found.identified)} copies; {time.process_time() - start:.3f} s CPU; "
            f"peak {before:.0f} MB before, {megabytes():.0f} MB after"
        )

"""CPU seconds to start, to save a report, and to render 50,000 rows beside pandas and rich.

python -m benchmarks.product.reports
"""

import io
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Table as RichTable

from benchmarks.processes import cost
from varro.report import Report, Table, sign

ROWS = 50_000
EXAMPLE = Path(__file__).parents[2] / "examples" / "remedia.txt"


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def start_up(flag):
    return cost([sys.executable, "-m", "varro", flag]).cpu


def rich_table(frame):
    table = RichTable(*frame)
    for row in frame.itertuples(index=False):
        table.add_row(*map(str, row))
    Console(file=io.StringIO(), width=120).print(table)


def main():
    for flag in ("--help", "--version"):
        print(f"varro {flag}: {min(start_up(flag) for _ in range(5)):.2f}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VARRO_HOME"] = folder
        for name in ("first.html", "later.html", "report.txt", "chart.svg"):
            command = [sys.executable, "-m", "varro", "analyse", EXAMPLE, "-o", f"{folder}/{name}"]
            print(f"varro analyse -o {name}: {cost(command).cpu:.2f}")
    columns = {
        "ref": [f"{row // 700 + 1}.{row % 700 + 1}" for row in range(ROWS)],
        "text": [f"μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος {row}" for row in range(ROWS)],
        "quantities": ["-uu-uu---uu-uu-x"] * ROWS,
        "confidence": np.random.default_rng(0).random(ROWS),
    }
    report = Report("", "", {}, [Table("lines", columns, terminal_rows=None)], sign("", []))
    frame = report.tables["lines"]
    peers = {
        "text": ("rich", lambda: rich_table(frame)),
        "csv": ("pandas", frame.to_csv),
        "json": ("pandas", lambda: frame.to_json(orient="records", force_ascii=False)),
        "html": ("pandas", frame.to_html),
    }
    for format, (peer, job) in peers.items():
        ours = seconds(lambda format=format: report.render(format))
        print(f"{format}: Varro {ours:.2f}, {peer} {seconds(job):.2f}")


if __name__ == "__main__":
    main()

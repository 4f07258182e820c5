"""What a text shares word for word with the Bible and other authors, and who had it first."""

from varro.borrowing.finding import Borrowing, Borrowings, find_borrowings, shared_runs
from varro.borrowing.index import SourceIndex, SourceWork, shipped_index
from varro.borrowing.table import Matches, RunTable

__all__ = [
    "Borrowing",
    "Borrowings",
    "Matches",
    "RunTable",
    "SourceIndex",
    "SourceWork",
    "find_borrowings",
    "shared_runs",
    "shipped_index",
]

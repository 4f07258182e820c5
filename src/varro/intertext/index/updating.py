"""Keeps the index abreast of the library, without making a large download wait for the tagger."""

from varro.intertext.index.cache import index_of, prune, seconds_to_index, unindexed
from varro.intertext.index.texts import library_texts
from varro.support.phrasing import counted

_MOST_SECONDS = 60  # seconds of tagging, on one core, that a download may add


def update_index(completely: bool = False) -> list[str]:
    """Index the works that have entered the library, and return any warnings.

    Where that would take long, and unless asked to do it ``completely``, only their words are
    indexed. The first search that needs lemmas adds them.
    """
    texts = library_texts()
    waiting = unindexed(texts, annotated=True)
    seconds = seconds_to_index(waiting, annotated=True)
    if completely or seconds <= _MOST_SECONDS:
        warnings = list(index_of(waiting, annotated=True).warnings)
    else:
        warnings = [
            *index_of(waiting, annotated=False).warnings,
            f"{counted(len(waiting), 'work')} can be searched by spelling, but lemmas, grammar and "
            f"metre are not indexed yet. That takes about {counted(round(seconds / 60), 'minute')} "
            "on one core, and less on several. It is done when `search` or `echoes` first needs "
            "them, or now with: varro library index",
        ]
    prune()
    return warnings

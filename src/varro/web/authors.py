"""The authors that Varro knows, for the page to suggest."""

from functools import cache

from varro.authorship.learning.sets import SETS
from varro.authorship.panel import shipped_authors
from varro.generation.transformer.model import shipped_generator


@cache
def known_authors() -> dict[str, list[str]]:
    """By the kind of text, as ``latin verse``; and under ``generate``, those it can imitate."""
    authors = {"generate": set(shipped_generator().file.manifest.settings["authors"])}
    for kind in SETS.values():
        authors.setdefault(f"{kind.language} {kind.form}", set()).update(shipped_authors(kind))
    return {kind: sorted(names) for kind, names in authors.items()}

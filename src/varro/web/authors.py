"""The authors that Varro knows, for the page to suggest."""

from functools import cache

from varro.authorship.learning.profiles import KIND, RUN_ON_VERSE
from varro.generation.transformer.model import shipped_generator
from varro.models import load_model, shipped

_PROFILES = ("latin-verse", "latin-prose", "greek-epic", "greek-drama", "greek-prose")


@cache
def known_authors() -> dict[str, list[str]]:
    """By the kind of text, as ``latin verse``; and under ``generate``, those it can imitate."""
    authors = {"generate": set(shipped_generator().file.manifest.settings["authors"])}
    for name in _PROFILES:
        settings = load_model(shipped(f"profiles-{name}"), KIND).manifest.settings
        kind = f"{settings['language']} {settings['form']}"
        authors.setdefault(kind, set()).update(author for author, *_ in settings["blocks"])
    return {kind: sorted(names.difference(RUN_ON_VERSE)) for kind, names in authors.items()}

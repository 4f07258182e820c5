"""The sets of profiles. Like is compared with like: one language, and prose or kindred metres."""

from collections.abc import Mapping
from typing import NamedTuple

from varro.features.observation import PROSE
from varro.text import Form, LanguageName

# Sizes are counted in standard windows: 64 lines of verse, or 500 words of prose.
STANDARD_WINDOW: dict[Form, int] = {"verse": 64, "prose": 500}
UNIT: dict[Form, str] = {"verse": "line", "prose": "word"}
SCHOOL = "Pseudo-"  # before an author's name, stands for all who are known to have imitated him
# Profiles of verse among those of prose. Without them, a poem that has lost its line breaks would
# go to whoever quotes most poetry.
RUN_ON_VERSE = ("poetry", "comedy")


class ProfileSet(NamedTuple):
    name: str
    language: LanguageName
    description: str
    metres: tuple[str, ...]

    @property
    def form(self) -> Form:
        return "prose" if PROSE in self.metres else "verse"


_LYRIC = (
    *("hendecasyllable", "choliamb", "dimeter", "sapphic", "adonic"),
    *("alcaic hendecasyllable", "alcaic enneasyllable", "alcaic decasyllable"),
    *("glyconic", "pherecratean", "asclepiad", "greater asclepiad"),
)
SETS = {
    kind.name: kind
    for kind in (
        ProfileSet("latin-verse", "latin", "Latin verse", ("hexameter", "pentameter")),
        ProfileSet("latin-drama", "latin", "Latin trimeter", ("trimeter", "senarius")),
        ProfileSet("latin-lyric", "latin", "Latin lyric", _LYRIC),
        ProfileSet("latin-prose", "latin", "Latin prose", (PROSE,)),
        ProfileSet("greek-epic", "greek", "Greek hexameter", ("hexameter",)),
        ProfileSet("greek-drama", "greek", "Greek trimeter", ("trimeter",)),
        ProfileSet("greek-prose", "greek", "Greek prose", (PROSE,)),
    )
}


def sets_for(language: str, sizes: Mapping[str, float]) -> list[ProfileSet]:
    """The sets of a language and form, that with most of a text's metres first."""
    form = "prose" if PROSE in sizes else "verse"
    alike = [kind for kind in SETS.values() if (kind.language, kind.form) == (language, form)]
    return sorted(alike, key=lambda kind: -sum(sizes.get(metre, 0) for metre in kind.metres))

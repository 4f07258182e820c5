"""The tables of ``varro rhythm``."""

from collections.abc import Mapping, Sequence

import numpy as np

from varro.report import Table
from varro.report.blocks import Columns
from varro.rhythm.chance import Tally
from varro.rhythm.clausulae import REASONS, Clausulae
from varro.rhythm.profiles import Profile
from varro.rhythm.types import CURSUS, REGULAR_CURSUS, Types
from varro.support.arrays import Ints

_SHARES = dict.fromkeys(("share", "by_chance", "artistic", "cursus", "cursus_by_chance"), ".1%")


def clausulae_table(clausulae: Clausulae) -> Table:
    counted, types = clausulae.counted, clausulae.types
    columns = {
        **_cited(clausulae, *clausulae.words_of(counted)),
        "quantities": list(map(clausulae.signs, counted.tolist())),
        "type": np.array(types.names, object)[clausulae.type[counted]],
    }
    if clausulae.cursus is not None:
        columns["pattern"] = types.pattern_of(clausulae.endings.shapes[counted])
        columns["cursus"] = np.array(CURSUS, object)[clausulae.cursus[counted]]
    columns["doubtful"] = clausulae.doubtful[counted]
    shown = [name for name in columns if name != "pattern"]
    return Table("clausulae", columns, "Endings", in_page=False, terminal_rows=15, shown=shown)


def left_out_table(clausulae: Clausulae) -> Table:
    clauses = np.flatnonzero(clausulae.left_out)
    reasons = np.array(REASONS, object)[clausulae.left_out[clauses]]
    columns = {**_cited(clausulae, *clausulae.words_of(clauses)), "reason": reasons}
    return Table("left_out", columns, "Clauses that are not counted", terminal_rows=0)


def hiatus_table(clausulae: Clausulae) -> Table:
    words = np.flatnonzero(clausulae.hiatus)
    return Table("hiatus", _cited(clausulae, words, words + 1), terminal_rows=0, in_page=False)


def _cited(clausulae: Clausulae, first: Ints, last: Ints) -> Columns:
    """Runs of words, each cited by the line of its last."""
    passage = clausulae.passage
    string = passage.string.replace("\n", " ")
    spans = zip(passage.spans[first, 0].tolist(), passage.spans[last, 1].tolist(), strict=True)
    return {
        "ref": [passage.refs[line] for line in passage.line_of_word[last].tolist()],
        "text": [string[start:end] for start, end in spans],
    }


def tally_table(name: str, title: str, tally: Tally, kinds: Sequence[str], legend: str) -> Table:
    found = [tally.of(kind) for kind in range(len(kinds))]
    columns: Columns = {
        "type": kinds,
        "count": tally.found,
        **{field: [getattr(one, field) for one in found] for field in ("share", "by_chance", "p")},
    }
    caption = (
        f"{legend} p is the probability of so great a difference from chance, for that row alone; "
        "0.000 is any value under 0.0005."
    ).strip()
    return Table(name, columns, title, caption, _SHARES | {"p": ".3f"}, terminal_rows=None)


def works_table(profiles: Mapping[str, Profile], types: Types) -> Table:
    rows = [{"work": work, **figures(profile, types)} for work, profile in profiles.items()]
    columns = {name: [row[name] for row in rows] for name in rows[0] if rows[0][name] is not None}
    formats = _SHARES | dict.fromkeys(("hiatus", "hiatus_by_chance"), ".1f")
    return Table("works", columns, "Beside other works", formats=formats, terminal_rows=None)


def figures(profile: Profile, types: Types) -> dict[str, float | None]:
    """Shares run from 0 to 1, and hiatus is in 1,000 words."""
    artistic = profile.types.of(types.artistic)
    found: dict[str, float | None] = {"clausulae": artistic.total, "artistic": None}
    if types.artistic.any():
        found |= {"artistic": artistic.share, "by_chance": artistic.by_chance}
    if profile.cursus:
        cursus = profile.cursus.of(REGULAR_CURSUS)
        found |= {"cursus": cursus.share, "cursus_by_chance": cursus.by_chance}
    if hiatus := profile.hiatus:
        found |= {"hiatus": 1000 * hiatus.share, "hiatus_by_chance": 1000 * hiatus.by_chance}
    return found

import random

import pytest

SHARED = "et in est non cum sed quod arma urbem bellum terra mare rex populus uidit fecit dixit"
HABITS = {
    "Alpha": "enim autem igitur quidam etiam fortissimus",
    "Beta": "nec iam tibi mihi dum o",
    "Gamma": "atque tamen ipse haec inter sibi",
}


def pastiche(author, words=1200, seed=0):
    """Latin words in the proportions of an imaginary author, ten to a sentence and a line."""
    draw = random.Random(f"{author}{seed}")
    pool = SHARED.split() + HABITS[author].split() * 2
    return "".join(f"{' '.join(draw.choices(pool, k=10))}.\n" for _ in range(words // 10))


@pytest.fixture
def compose():
    return pastiche


@pytest.fixture
def corpus(write):
    """A folder as stylo's users keep it: three authors with three works each."""
    for author in HABITS:
        for work in ("One", "Two", "Three"):
            path = write(pastiche(author, seed=work), f"corpus/{author}_{work}.txt")
    return path.parent

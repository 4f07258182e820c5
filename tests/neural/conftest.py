import random

import pytest

import varro

# Any word from each list, in order, makes a hexameter.
WORDS = """litora moenia carmina tempora numina corpora sidera flumina lumina pectora
felices fatales mortales crudeles divinos Romanos ventosos
longos magnos duros multos veros laetos veteres dominos socios miseros
fatalia mortalia caelestia crudelia regalia navalia
ventos campos fata regna bella dona muros"""
SLOTS = [line.split() for line in WORDS.splitlines()]
PLANTED = "murmura"


def compose(poet, lines, seed=0):
    """Aulus likes a dactyl in the third foot, and Bassus a spondee; only Bassus says *murmura*,
    and he says *Sullanos* for *Romanos*."""
    chance = random.Random(f"{poet}{seed}")
    verses = []
    for _ in range(lines):
        words = [chance.choice(slot) for slot in SLOTS]
        if chance.random() < 0.4:
            words[2] = chance.choice(SLOTS[2][6:] if poet == "Aulus" else SLOTS[2][:6])
        if poet == "Bassus":
            words[0] = PLANTED if chance.random() < 0.5 else words[0]
            words[1] = words[1].replace("Romanos", "Sullanos")
        verses.append(" ".join(words))
    return "\n".join(verses)


@pytest.fixture(scope="session")
def torch():
    pytest.importorskip("captum", reason="needs the neural extra")
    return pytest.importorskip("torch", reason="needs the neural extra")


@pytest.fixture(scope="session")
def verse_by():
    return compose


@pytest.fixture(scope="session")
def poets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("poets")
    for poet in ("Aulus", "Bassus"):
        (folder / f"{poet}_Carmina.txt").write_text(compose(poet, 700))
    return folder


@pytest.fixture(scope="session")
def trained(torch, poets, tmp_path_factory):
    """Trains a small network, once, and returns its file and its report."""
    folder, done = tmp_path_factory.mktemp("networks"), {}

    def trained(kind, encoding="syllables"):
        if (kind, encoding) not in done:
            small = {} if kind == "additive" else {"window": 8, "epochs": 2}
            path = folder / f"{kind}-{encoding}.safetensors"
            report = varro.train(kind, poets, output=path, encoding=encoding, **small)
            done[kind, encoding] = path, report
        return done[kind, encoding]

    return trained

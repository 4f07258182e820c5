import random

import pytest

WORDS = {
    "latin": """arma virumque cano Troiae qui primus ab oris Italiam fato profugus venit litora
    multum ille et terris iactatus alto vi superum saevae memorem Iunonis ob iram multa quoque bello
    passus dum conderet urbem inferretque deos Latio genus unde patres atque altae moenia Romae""",
    "other": """Gallia est omnis divisa in partes tres quarum unam incolunt aliam tertiam ipsorum
    lingua nostra appellantur hi omnes institutis legibus inter se differunt flumen dividit""",
    "greek": """μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος οὐλομένην ἣ μυρί’ Ἀχαιοῖς ἄλγε’ ἔθηκε πολλὰς δ’
    ἰφθίμους ψυχὰς Ἄϊδι προΐαψεν ἡρώων αὐτοὺς δὲ ἑλώρια τεῦχε κύνεσσιν οἰωνοῖσί τε πᾶσι Διὸς""",
}


@pytest.fixture
def verses():
    """Lines of words drawn at random from the opening of a work."""

    def verses(count, kind="latin", seed=0):
        draw = random.Random(seed)
        return [" ".join(draw.sample(WORDS[kind].split(), 6)) for _ in range(count)]

    return verses


@pytest.fixture
def poem(write):
    """Saves lines as a .tess file, in books of a given length."""

    def poem(lines, book=100, name="poem"):
        tagged = (
            f"<a. b. {n // book + 1}.{n % book + 1}>\t{line}\n" for n, line in enumerate(lines)
        )
        return write("".join(tagged), f"{name}.tess")

    return poem

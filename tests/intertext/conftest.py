import pytest

AENEID = """\
Arma virumque cano, Troiae qui primus ab oris
Italiam, fato profugus, Laviniaque venit
litora, multum ille et terris iactatus et alto
vi superum saevae memorem Iunonis ob iram;
multa quoque et bello passus, dum conderet urbem,
inferretque deos Latio, genus unde Latinum,
Albanique patres, atque altae moenia Romae.
Musa, mihi causas memora, quo numine laeso,
quidve dolens, regina deum tot volvere casus
insignem pietate virum, tot adire labores
impulerit. Tantaene animis caelestibus irae?
"""
ECLOGUE = """\
Tityre, tu patulae recubans sub tegmine fagi
silvestrem tenui Musam meditaris avena;
nos patriae fines et dulcia linquimus arva:
nos patriam fugimus; tu, Tityre, lentus in umbra
formosam resonare doces Amaryllida silvas.
"""
GALLIA = """\
Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam qui \
ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, legibus inter se \
differunt. Gallos ab Aquitanis Garumna flumen, a Belgis Matrona et Sequana dividit.
"""
ILIAD = """\
μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος
οὐλομένην, ἣ μυρί᾽ Ἀχαιοῖς ἄλγε᾽ ἔθηκε,
πολλὰς δ᾽ ἰφθίμους ψυχὰς Ἄϊδι προΐαψεν
ἡρώων, αὐτοὺς δὲ ἑλώρια τεῦχε κύνεσσιν
οἰωνοῖσί τε πᾶσι, Διὸς δ᾽ ἐτελείετο βουλή,
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VARRO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def texts(write):
    """A folder of the user's own texts."""
    write(ECLOGUE, "texts/Vergil_Eclogues.txt")
    write(GALLIA, "texts/Caesar_Gallia.txt")
    write(ILIAD, "texts/Homer_Iliad.txt")
    return write(AENEID, "texts/Vergil_Aeneid.txt").parent


@pytest.fixture
def aeneid(texts):
    return texts / "Vergil_Aeneid.txt"


@pytest.fixture
def library(texts):
    import varro

    varro.library("adopt", texts)
    return texts

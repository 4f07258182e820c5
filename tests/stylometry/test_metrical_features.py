import pytest

from varro import compare, features
from varro.errors import VarroError

AENEID = """Arma virumque cano, Troiae qui primus ab oris
Italiam fato profugus Laviniaque venit
litora, multum ille et terris iactatus et alto
vi superum saevae memorem Iunonis ob iram.
"""
AMORES = """Arma gravi numero violentaque bella parabam
edere, materia conveniente modis.
par erat inferior versus; risisse Cupido
dicitur atque unum surripuisse pedem.
"""


@pytest.fixture
def poems(write):
    return write(AENEID, "aeneid.txt"), write(AMORES, "amores.txt")


def test_features_are_per_line_of_their_metre(poems):
    table = features(*poems, set="metre").tables["features"].set_index("text")
    assert list(table["hexameter_elision"]) == [0.5, 0]
    assert list(table["hexameter_spondee_in_first_foot"]) == [0, 0]
    assert list(table["pentameter_elision"].fillna(-1)) == [-1, 0.5]
    assert not any(name.startswith("hendecasyllable") for name in table)


def test_the_lines_are_listed(poems):
    found = features(*poems, set="metre", list="hexameter elision").tables["occurrences"]
    assert found[["ref", "counted", "weight"]].to_numpy().tolist() == [
        ["3", AENEID.splitlines()[2], 2]
    ]


def test_texts_are_compared_on_the_metre_they_share(poems):
    report = compare(*poems, set="metre")
    assert all(name.startswith("hexameter") for name in report.tables["differences"].feature)
    assert "pentameter" in " ".join(report.warnings)


def test_prose_is_refused(poems):
    with pytest.raises(VarroError, match="no metre to count in prose: aeneid, amores"):
        features(*poems, set="metre", form="prose")


def test_metre_tells_vergil_from_ovid(data):
    books = ("vergil.aeneid.part.[12].tess", "ovid.metamorphoses.part.[12].tess")
    files = [file for pattern in books for file in (data / "tesserae-latin").rglob(pattern)]
    assert "4 of 4" in compare(*files, set="metre").headline
    assert len(features(*files, set="metre").tables["hexameter_profile"].columns) > 10


def test_a_stray_line_in_another_metre_does_not_stand_for_the_text(remedia, write):
    hexameter = "Arma virumque cano, Troiae qui primus ab oris\n"
    lyric = write("Vivamus mea Lesbia atque amemus\n" * 30 + f"\n{hexameter}" * 2)
    table = features(remedia, lyric, set="metre").tables["features"]
    assert table.hexameter_spondee_in_first_foot.isna().tolist() == [False, True]
    assert table.filter(like="hendecasyllable").iloc[1].notna().any()
    with pytest.raises(VarroError, match=r"do not apply to .*another metre"):
        compare(remedia, lyric, set="metre")

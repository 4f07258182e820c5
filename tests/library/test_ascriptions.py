import pytest

from varro.catalogue.authors import author_and_work, canonical_author
from varro.readers import load_authored, text_files

TEI = (
    "<TEI><teiHeader><fileDesc><titleStmt><author>P. Ovidius Naso</author></titleStmt></fileDesc>"
    "</teiHeader><text><l>Legerat huius Amor titulum nomenque libelli</l></text></TEI>"
)


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("Aeneid_II", (None, "Aeneid")),
        ("Livy XLI", (None, "Livy")),
        ("Livy_AUC_XL", ("Livy", "AUC")),
        ("Ovid_Haec_illi", ("Ovid", "Haec_illi")),
    ],
)
def test_a_roman_numeral_is_a_book_and_no_title(name, meaning):
    assert author_and_work(name) == meaning


def test_quintus_is_not_his_brother():
    names = ["Q. Cicero", "M. Tullius Cicero"]
    assert list(map(canonical_author, names)) == ["Quintus Cicero", "Cicero"]


def test_a_header_outranks_the_numbered_folders_of_perseus(write, tmp_path):
    write(TEI, "texts/data/phi0959/phi005/edition.xml")
    write("All rights reserved", "texts/LICENCE-STATEMENT.txt")
    assert len(text_files(tmp_path / "texts")) == 1
    assert load_authored([tmp_path / "texts"])[0][:2] == ("Ovid", "phi0959.phi005")

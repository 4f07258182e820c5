import numpy as np

from training.generator_later import by_style, is_latin, quotes, runs
from varro.readers import parse

COUPLET = ["Arma gravi numero violentaque bella parabam", "edere, materia conveniente modis."]
HEXAMETER = "Ibant obscuri sola sub nocte per umbram"


def verse(*lines):
    return parse("\n".join(lines), language="latin", form="verse")


def test_a_quotation_is_found_in_any_spelling_and_across_lines():
    later = verse("Dixit poeta: IBANT OBSCVRI", "solâ sub nocte; sed nos", "in luce ambulamus")
    assert quotes(later, runs(verse(HEXAMETER))).tolist() == [True, True, False]


def test_german_is_dropped():
    lines = verse(HEXAMETER, "Nox erat, schwarze Wolken in caelo", *COUPLET)
    assert is_latin(lines).tolist() == [True, False, True, True]


def test_only_whole_couplets_and_verses_that_scan_are_kept():
    lines = verse(
        *COUPLET, *COUPLET, "Gallia est omnis divisa in partes tres quarum unam", *COUPLET
    )
    kept = np.arange(7) != 2
    assert by_style(lines, kept) == {"elegiac": COUPLET * 2}

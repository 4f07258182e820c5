import pytest

from varro.generation.composing.syntax import (
    SERIOUS,
    Word,
    fault_costs,
    unfinished_period,
    words_of,
)
from varro.grammar import LONG, SHORT


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("Caesar magnum exercitum ducit.", "Caesar magnarum exercitum ducit."),
        ("Caesar ad urbem venit.", "Caesar ad militibus venit."),
        ("Caesar ex urbe venit.", "Caesar ex urbem venit."),
        ("Milites urbem capiunt.", "Miles urbem capiunt."),
        ("Milites urbem capiunt.", "Milites cum duce in urbem."),
        ("Cum hostes venissent, Caesar fugit.", "Cum hostes venissent, ut Caesar fugeret."),
        ("Caesar venit et vicit.", "Caesar venit vicit."),
        ("Rex urbem et arcem capit.", "Rex urbem arcem navem capit."),
    ],
)
def test_a_fault_costs_more_than_the_sentence_mended(good, bad):
    mended, faulty = fault_costs([words_of(good), words_of(bad)])
    assert mended == 0
    assert faulty >= SERIOUS


def test_an_unfinished_period_may_still_find_its_verb():
    begun, ended = fault_costs(
        [words_of("Caesar cum militibus"), words_of("Caesar cum militibus.")]
    )
    assert begun < SERIOUS < ended
    assert unfinished_period(words_of("Veni; vidi, vici")) == [Word("vidi", ","), Word("vici")]


def test_a_quantity_is_a_case():
    def sentence(quantity):
        first, adjective, *rest = words_of("Sub nigra nocte venit.")
        return [first, adjective._replace(quantities=(quantity, 0, 0)), *rest]

    ablative, nominative = fault_costs([sentence(LONG), sentence(SHORT)])
    assert ablative < nominative

import pytest

from varro import VarroError
from varro.generation.composing.filtering import ProposalFilter
from varro.generation.composing.request import Request
from varro.generation.known import KnownLatin


def kept(proposals, style="hexameter", **asked):
    """The lines kept from some proposals, and what the model was shown before each."""
    shown, proposals = [], iter(proposals)

    def propose(draft, seed):
        shown.append(draft.text)
        return next(proposals, "")  # a character at a time

    request = Request("Vergil", style, **{"lines": 1, "borrow": True, **asked})
    return list(ProposalFilter(propose, request, KnownLatin(), attempts=10).write()), shown


def test_a_verse_is_kept_up_to_the_word_that_breaks_it():
    lines, shown = kept(["nauta videt amorem ", " silvas et magno murmure cantat. Finis"])
    assert lines == ["Nauta videt silvas et magno murmure cantat."]
    assert shown == ["", "Nauta videt"]


def test_line_breaks_come_from_the_metre():
    couplet = "nauta videt silvas et magno murmure cantat edere materia conveniente modis."
    assert kept([couplet], "elegiac", lines=2)[0][1] == "edere materia conveniente modis."


def test_unattested_words_repeats_and_half_words_are_refused():
    proposals = ["que venit.", " florifragum ", " rex ", " venit. Tum"]
    assert kept(proposals, "prose", prompt="Olim rex") == (["Olim rex venit."], ["Olim rex"] * 4)


def test_borrowing_is_refused_unless_allowed():
    famous = [" qui primus ab oris."] * 10
    assert kept(famous, prompt="Arma virumque cano, Troiae")[0][0].endswith("oris.")
    with pytest.raises(VarroError, match="In 10 attempts the model wrote no hexameter"):
        kept(famous, prompt="Arma virumque cano, Troiae", borrow=False)


def test_a_dead_end_is_abandoned():
    _, shown = kept(
        [" videt ", *[""] * 6, " canit silvas et magno murmure currit."], prompt="Nauta"
    )
    assert shown[-2:] == ["Nauta videt", "Nauta"]

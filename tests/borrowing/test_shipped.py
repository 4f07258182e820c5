import pytest

from training.works import works
from varro.borrowing import find_borrowings, shipped_index
from varro.models import shipped
from varro.readers import load, parse


@pytest.mark.parametrize(
    ("text", "citation"),
    [
        ("Poeta scripsit: QVIDQVID ID EST, TIMEO DANAOS ET DONA FERENTES.", "Vergil, Aeneid 2.49"),
        ("Legimus enim: beati mundo corde, quoniam ipsi Deum videbunt.", "Bible, Vulgate"),
        ("ὁ δὲ ποιητὴς φησίν· ανδρα μοι εννεπε μουσα πολυτροπον", "Homer, Odyssey 1.1"),
        ("γέγραπται· ματαιότης ματαιοτήτων, τὰ πάντα ματαιότης.", "Bible, Septuagint Ecclesiastes"),
    ],
)
def test_a_quotation_is_cited_in_any_spelling(text, citation):
    assert find_borrowings(parse(text, form="prose")).stretches[0].citation.startswith(citation)


def test_the_remedia_is_unknown(remedia):
    passage = load(remedia)
    assert not find_borrowings(passage).identified
    assert not any("remedia" in work.id for work in shipped_index(passage.work.language).works)


def test_the_cento_borrows_from_vergil_and_not_he_from_it(data):
    catalogue = {work.id: work for work in works("latin")}
    cento = find_borrowings(catalogue["ausonius/cento-nuptialis"].load())
    assert [copy.source.author for copy in cento.identified] == ["Ausonius"]
    assert sum(s.words for s in cento.stretches if s.source.author == "Vergil") > 700
    eclogues = find_borrowings(catalogue["vergil/eclogues"].load())
    assert {copy.source.id for copy in eclogues.identified} == {"vergil/eclogues"}
    assert eclogues.share < 0.01


def test_the_indexes_fit_their_budget():
    assert sum(shipped(f"sources-{name}").stat().st_size for name in ("latin", "greek")) < 18e6

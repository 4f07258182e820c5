"""What a text's model is to learn from, and whether that is enough."""

import numpy as np

from varro.errors import VarroError
from varro.surprisal.characters.model import CharacterModel
from varro.surprisal.study import Study
from varro.surprisal.units import in_units, unit_of
from varro.text import Passage

FEWEST_WORDS, ENOUGH_WORDS = 500, 5000  # to train on at all, and to train on well


def plan_study(
    passage: Passage,
    reference: Passage | None,
    model: CharacterModel,
    without_twins: bool = False,
    *,
    or_at_large: bool = False,
) -> Study:
    """The study of a passage against a reference, or else against the rest of its own work.

    With ``or_at_large``, the language at large stands in for a work too short to learn well from.
    """
    text = in_units(passage)
    if not len(text.word_ids):
        raise VarroError(f"There are no words to score in {passage.name}.")
    if reference is not None:
        study = Study(text, in_units(reference), True, model, without_twins)
        _check_reference(study)
        return study
    work = Passage(text.work, 0, len(text.work.lines))
    if or_at_large and not (can_train(work) and len(work.word_ids) >= ENOUGH_WORDS):
        return Study(text, work, False, model, at_large=True)
    remedy = "Give the whole work with --passage, or a text to learn from, such as a work by the "
    _require_enough(work, "text", f"{remedy}same author, with --reference")
    return Study(text, work, False, model, without_twins)


def can_train(passage: Passage) -> bool:
    with_words = int(np.count_nonzero(np.diff(passage.line_starts)))
    return len(passage.word_ids) >= FEWEST_WORDS and with_words >= 10


def _check_reference(study: Study) -> None:
    text, reference = study.text, study.baseline
    if reference.language != text.language:
        raise VarroError(
            f"The text is {text.language.title()} but the reference is "
            f"{reference.language.title()}. Give a reference in the same language."
        )
    _require_enough(reference, "reference", "Give a longer one")
    if study.drops_text and study.split.learned @ study.letters.words_per_line < FEWEST_WORDS:
        raise VarroError(
            "The reference is the text itself. Leave out --reference to score each book against "
            "the others."
        )


def _require_enough(passage: Passage, role: str, remedy: str) -> None:
    if not can_train(passage):
        raise VarroError(
            f"The {role} is too short to train on: it has {len(passage.word_ids):,} words, and "
            f"needs {FEWEST_WORDS} in at least ten {unit_of(passage)}s. {remedy}."
        )

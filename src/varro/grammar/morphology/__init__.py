"""What the tagger must be told of each language. The rest it learns."""

from varro.grammar.morphology.base import FINAL_SYLLABLES, LONG, SHORT, Morphology
from varro.grammar.morphology.greek import GreekMorphology
from varro.grammar.morphology.latin import LatinMorphology
from varro.text import Language

__all__ = ["FINAL_SYLLABLES", "LONG", "SHORT", "Morphology", "morphology_of"]

_MORPHOLOGIES: dict[Language, Morphology] = {
    each.language: each for each in (LatinMorphology(), GreekMorphology())
}


def morphology_of(language: Language) -> Morphology:
    return _MORPHOLOGIES[language]

"""Features in a philologist's words. One that has no such name is never singled out."""

import re
from collections.abc import Callable, Mapping

from varro.document import Document
from varro.features.observation import classes
from varro.grammar import PARTS_OF_SPEECH
from varro.metre.style.features import ORDINALS, OTHER

_SIGNS = str.maketrans({"-": " –", "u": " ∪"})
_SHAPES = {
    "-": "long monosyllabic",
    "u": "short monosyllabic",
    "--": "spondaic",
    "-u": "trochaic",
    "u-": "iambic",
    "uu": "pyrrhic",
    "-uu": "dactylic",
    "uu-": "anapaestic",
    "---": "molossic",
    "-uu-": "choriambic",
}


class Phrases:
    def __init__(self, text: Document) -> None:
        own = {
            word.content: form
            for word, form in zip(classes(text), text.spellings, strict=True)
            if not word.enclitic
        }
        self._spellings: Mapping[str, str] = own | dict(text.language.function_words)
        self._by_trait: dict[str, Callable[[str], str]] = {
            "line": line_feature,
            "feet": lambda label: "{} with the feet {}".format(*label.rsplit(" ", 1)),
            "shape": _shape,
            "elided": lambda label: f"elision of {self._spell(label)}",
            "junction": lambda label: "a word in -{} before one in {}-".format(*label.split()),
            "initials": _alliteration,
            "sounds": _sounds,
            "function word": self._spell,
            "function pair": self._spell,
            "word": lambda label: self._spellings.get(label, ""),
            "ending": lambda label: f"words ending in {label}" if label != "-es" else "",
            "part of speech": _parts_of_speech,
            "placed part of speech": _placed_part_of_speech,
            "two parts of speech": _parts_of_speech,
            "agreement": _agreement,
        }

    def __call__(self, trait: str, label: str) -> str:
        return self._by_trait[trait](label) if trait in self._by_trait else ""

    def _spell(self, label: str) -> str:
        return re.sub(
            r"(?<![\w-])[\w’]+", lambda word: self._spellings.get(word[0], word[0]), label
        )


def line_feature(label: str) -> str:
    metre, name = (OTHER, label[len(OTHER) + 1 :]) if OTHER in label else label.split(" ", 1)
    return name if metre == "hexameter" or metre in name else f"{name} ({metre})"


def _shape(label: str, word: str = "word") -> str:
    metre, place, *shape = label.split()
    if metre != "hexameter" or not shape or (foot := int(place) // 4) < 0 or "(" in shape[0]:
        return ""
    where = "inside" if int(place) % 4 else "the start of"
    if shape[0] in _SHAPES:
        word = f"{_SHAPES[shape[0]]} {word}".replace("monosyllabic word", "monosyllable")
    else:
        word = f"{word} of {len(shape[0])} syllables ({shape[0].translate(_SIGNS).strip()})"
    return f"{word} from {where} the {ORDINALS[foot]} foot"


def _placed_part_of_speech(label: str) -> str:
    tag, shape = label.split(" ", 1)
    return _shape(shape, PARTS_OF_SPEECH[tag]) if tag in PARTS_OF_SPEECH else ""


def _alliteration(label: str) -> str:
    first, second = label.split()
    return f"alliteration on {first}" if first == second else ""


def _sounds(label: str) -> str:
    edges = f"-{label}-".replace("-_", "").replace("_-", "")
    return f"the sounds {edges}"


def _parts_of_speech(label: str) -> str:
    names = [PARTS_OF_SPEECH.get(tag) for tag in label.split()]
    return ", then ".join(filter(None, names)) if all(names) else ""


def _agreement(label: str) -> str:
    first, distance, second = (PARTS_OF_SPEECH.get(part, part) for part in label.split())
    if {first, second} != {"adjective", "noun"}:
        return ""
    return f"{first} and its {second} " + (
        "side by side" if distance == "1" else f"{distance} words apart"
    )

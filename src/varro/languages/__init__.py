"""Latin and Greek, each a ``Language``."""

from varro.errors import VarroError
from varro.languages.greek import GREEK
from varro.languages.latin import LATIN
from varro.text import GREEK_LETTER, Language

MAX_WORD = 1000  # letters
LANGUAGES: dict[str, Language] = {language.name: language for language in (LATIN, GREEK)}

__all__ = ["GREEK", "LANGUAGES", "LATIN", "normalise"]


def normalise(word: str) -> str:
    """The form under which a word is counted. Its own letters decide the language."""
    if len(word) > MAX_WORD:
        raise VarroError(
            f"It has a word of over {MAX_WORD:,} letters, '{word[:20]}...'. Divide it into words."
        )
    greek = not word.isascii() and GREEK_LETTER.search(word)
    return GREEK.normalise(word) if greek else LATIN.normalise(word)

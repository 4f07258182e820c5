"""What is asked of a back end, and what it has written so far."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.generation.alphabet import STOPS, WORDS, plain_line, plain_word
from varro.languages.latin.sentences import sentence_ends
from varro.text import GREEK_LETTER, WORD

Form = Literal["hexameter", "elegiac", "hendecasyllable", "sapphic", "trimeter", "prose"]

_STANZAS = {
    "prose": ("",),
    "elegiac": ("hexameter", "pentameter"),
    "sapphic": ("sapphic", "sapphic", "sapphic", "adonic"),
}
_LONGEST_PROMPT = 5000  # characters
_LONGEST_WORD = 20  # letters
_LONGEST_VERSE = 12  # words


@dataclass(frozen=True)
class Request:
    author: str
    form: Form
    prompt: str = ""
    lines: int | None = None  # verses, or sentences of prose
    words: int | None = None  # at least so many, where no number of lines is given
    seed: int = 0
    temperature: float = 0.8
    borrow: bool = False
    include: tuple[str, ...] = ()  # words that must appear

    def __post_init__(self) -> None:
        check_latin(self.prompt, "prompt")
        for word in self.include:
            if not (WORD.fullmatch(word) and 0 < len(plain_word(word)) <= _LONGEST_WORD):
                raise VarroError(f"--include takes Latin words, and '{word}' is not one.")

    @property
    def stanza(self) -> tuple[str, ...]:
        return _STANZAS.get(self.form, (self.form,))

    def metre(self, line: int) -> str:
        """The metre of a line, counting from 0. Prose has none."""
        return self.stanza[line % len(self.stanza)]

    def is_met(self, lines: int, words: int) -> bool:
        """Whether so much is enough. A length in words is rounded up to a whole stanza."""
        if self.lines is not None:
            return lines >= self.lines
        return words >= (self.words or 1) and lines % len(self.stanza) == 0

    @property
    def opening_lines(self) -> list[str]:
        lines = typed_lines(self.prompt)
        return [" ".join(lines)] if lines and self.form == "prose" else lines


def typed_lines(text: str) -> list[str]:
    """Verses, divided at line breaks and slashes."""
    return [" ".join(part.split()) for part in re.split(r"[\n/|]", text) if WORD.search(part)]


def check_latin(text: str, name: str) -> None:
    if len(text) > _LONGEST_PROMPT:
        raise VarroError(f"The {name} may have at most {_LONGEST_PROMPT:,} characters.")
    if GREEK_LETTER.search(text) or re.search(r"\d", text):
        raise VarroError(f"Write the {name} in Latin words, without Greek or figures.")
    if text.strip() and not WORD.search(text):
        raise VarroError(f"The {name} holds no Latin words.")


def known_author(name: str, authors: Collection[str]) -> str:
    if known := [author for author in authors if same_author(author, name)]:
        return known[0]
    guess = "".join(f" Did you mean {a}?" for a in get_close_matches(name.title(), authors, 1, 0.7))
    raise VarroError(
        f"The model knows no author '{name}'.{guess} Choose from: {', '.join(sorted(authors))}. "
        "`varro train generator` teaches it an author from your own texts."
    )


def chosen_form(author: str, styles: Sequence[Form | Literal["verse"]], form: Form | None) -> Form:
    """``form``, or else the author's usual one. A poet may be asked for any metre."""
    writable: list[Form] = [style for style in styles if style != "verse"]
    if form is None and not writable:
        raise VarroError(
            f"The model saw no hexameters, elegiacs or prose by {author}. "
            "Say with --form which metre to write in that diction."
        )
    if form and all((style == "prose") != (form == "prose") for style in styles):
        raise VarroError(
            f"The model has seen no {'prose' if form == 'prose' else 'verse'} by {author}. "
            "Leave out --form, or choose another author."
        )
    return form or writable[0]


class TextSoFar:
    """Gathers words and marks into lines: verses, or sentences of prose."""

    def __init__(self, request: Request) -> None:
        self.request = request
        *self.lines, self.line = request.opening_lines or [""]  # the finished, and the unfinished
        self.words = WORDS.findall(plain_line(self.text))  # all of them, in the plain alphabet
        self._delivered = 0

    @property
    def text(self) -> str:
        return ("\n" if self.metre else " ").join([*self.lines, self.line]).rstrip(" ")

    @property
    def metre(self) -> str:
        """Of the unfinished line."""
        return self.request.metre(len(self.lines))

    @property
    def line_words(self) -> list[str]:
        return WORDS.findall(plain_line(self.line))

    @property
    def is_complete(self) -> bool:
        return not self.line and self.request.is_met(len(self.lines), len(self.words))

    @property
    def may_be_on_last_line(self) -> bool:
        return self.request.is_met(len(self.lines) + 1, len(self.words) + _LONGEST_VERSE)

    @property
    def takes_mark(self) -> bool:
        return plain_line(self.line)[-1:].isalpha()

    def add_word(self, spelling: str) -> None:
        last = self.line or (self.lines[-1] if self.lines else ".")
        if last[-1] in STOPS and not (self.line and self._is_abbreviated()):
            spelling = spelling[0].upper() + spelling[1:]
        self.line = f"{self.line} {spelling}".lstrip()
        self.words.append(plain_line(spelling))

    def add_mark(self, mark: str) -> None:
        self.line += mark
        if not self.metre and mark in STOPS and not self._is_abbreviated():
            self.end_line()

    def end_line(self) -> None:
        self.lines.append(self.line)
        self.line = ""

    def restart_line(self, opening: str) -> None:
        del self.words[len(self.words) - len(self.line_words) :]
        self.line = opening
        self.words += self.line_words

    def new_lines(self) -> list[str]:
        """The lines finished since this was last asked."""
        lines, self._delivered = self.lines[self._delivered :], len(self.lines)
        return lines

    def _is_abbreviated(self) -> bool:
        return len(self.line) not in sentence_ends(self.line)

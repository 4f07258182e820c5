"""What is asked of a back end, and what it has written so far."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.generation.alphabet import STOPS, WORDS, plain_line
from varro.generation.corpus import Style
from varro.languages.latin.sentences import sentence_ends
from varro.text import GREEK_LETTER, WORD

_METRES = {"hexameter": ("hexameter",), "elegiac": ("hexameter", "pentameter")}
_LONGEST_PROMPT = 5000  # characters


@dataclass(frozen=True)
class Request:
    author: str
    style: Style
    prompt: str = ""
    lines: int | None = None  # verses, or sentences of prose
    words: int | None = None  # at least so many, where no number of lines is given
    seed: int = 0
    temperature: float = 0.8
    borrow: bool = False

    def __post_init__(self) -> None:
        if len(self.prompt) > _LONGEST_PROMPT:
            raise VarroError(f"The prompt may have at most {_LONGEST_PROMPT:,} characters.")
        if GREEK_LETTER.search(self.prompt) or re.search(r"\d", self.prompt):
            raise VarroError("Write the prompt in Latin words, without Greek or figures.")
        if self.prompt.strip() and not WORD.search(self.prompt):
            raise VarroError("The prompt holds no Latin words.")

    def metre(self, line: int) -> str:
        """The metre of a line, counting from 0. Prose has none."""
        metres = _METRES.get(self.style, ("",))
        return metres[line % len(metres)]

    def is_met(self, lines: int, words: int) -> bool:
        """Whether so much is enough. A length in words is rounded up to a whole couplet."""
        if self.lines is not None:
            return lines >= self.lines
        return words >= (self.words or 1) and self.metre(lines) != "pentameter"

    @property
    def opening_lines(self) -> list[str]:
        """The prompt, divided in verse at line breaks and slashes."""
        parts = [self.prompt] if self.style == "prose" else re.split(r"[\n/|]", self.prompt)
        return [" ".join(part.split()) for part in parts if WORD.search(part)]


def known_author(name: str, authors: Mapping[str, Sequence[Style]]) -> str:
    if known := [author for author in authors if same_author(author, name)]:
        return known[0]
    guess = "".join(f" Did you mean {a}?" for a in get_close_matches(name.title(), authors, 1, 0.7))
    raise VarroError(
        f"The model knows no author '{name}'.{guess} Choose from: {', '.join(sorted(authors))}. "
        "`varro train generator` teaches it an author from your own texts."
    )


def chosen_style(author: str, styles: Sequence[Style], form: Style | None) -> Style:
    """``form``, or else the author's usual one. A poet may be asked for either metre."""
    writable = [style for style in styles if style != "verse"]
    if form is None and not writable:
        raise VarroError(
            f"Varro writes hexameters, elegiacs and prose, and the model saw none of them by "
            f"{author}. Add --form hexameter or --form elegiac for that diction in such verse."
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
    def is_on_last_line(self) -> bool:
        return self.request.is_met(len(self.lines) + 1, len(self.words) + 5)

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

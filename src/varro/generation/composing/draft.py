"""The text so far, as the models see it and as the reader will."""

from varro.generation.alphabet import STOPS, WORDS, plain_line
from varro.generation.composing.request import Request
from varro.languages.latin.sentences import sentence_ends


class Draft:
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

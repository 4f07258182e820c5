"""Whether a prompt can begin a verse and, if not, why; and which lines take the required words."""

from collections.abc import Sequence
from itertools import accumulate, islice

from varro.errors import VarroError
from varro.generation.alphabet import WORDS, plain_line, plain_word
from varro.generation.composing.request import Request
from varro.generation.composing.verse import LINE_START, Shapes, States, metre_rules, typed_shapes
from varro.metre.metres.automaton import quantities_of
from varro.metre.prosody.junctions import Ending
from varro.text import WORD

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SHORT = (Ending.SHORT_VOWEL, Ending.QUE)
_LONG = (Ending.LONG_VOWEL, Ending.DIPHTHONG, Ending.LONG_CLOSED, Ending.INTERJECTION)


def check_prompt(request: Request) -> None:
    lines = request.opening_lines
    if request.lines is not None and len(lines) > request.lines:
        raise VarroError(f"The prompt has {len(lines)} lines already. Raise --lines.")
    for number, line in enumerate(lines if request.form != "prose" else ()):
        metre = request.metre(number)
        whole = metre_rules(metre).ends(opening_states(metre, line))
        if whole and number + 1 == request.lines:
            raise VarroError(
                f"The prompt leaves nothing to write. Raise --lines above {number + 1}."
            )
        if not whole and number < len(lines) - 1:
            raise VarroError(
                f"'{line}' is not a whole {metre}. Only the prompt's last line may be unfinished."
            )


def required_words(request: Request) -> dict[int, str]:
    """For each word that must appear and is not in the prompt, the first free line with room."""
    prompted, required = set(WORDS.findall(plain_line(request.prompt))), dict[int, str]()
    *finished, opening = request.opening_lines or [""]

    def has_room(line: int, word: str) -> bool:
        if not (metre := request.metre(line)):
            return True
        states = opening_states(metre, opening if line == len(finished) else "")
        return metre_rules(metre).has_room_for(states, *typed_shapes([word]))

    for word in (word for word in request.include if plain_word(word) not in prompted):
        prompted.add(plain_word(word))
        free = (n for n in range(len(finished), 1 << 20) if n not in required)
        lines = (n for n in islice(free, len(request.include) * 4 + 1) if has_room(n, word))
        if (line := next(lines, None)) is None:
            raise VarroError(
                f"{_described(word, *typed_shapes([word]))} fits no usual {request.metre(0)}. "
                "Choose another word or another --form, or mark its long vowels with macrons."
            )
        if request.lines is not None and line >= request.lines:
            raise VarroError(
                f"No line has room for '{word}': each takes one word of --include. Raise --lines."
            )
        required[line] = word
    return required


def opening_states(metre: str, opening: str) -> States:
    """Where a verse stands after its first words, which need not keep to the poets' habits."""
    if not (spellings := WORD.findall(opening)):
        return LINE_START
    for usual in (True, False):
        words = typed_shapes(spellings, usual)
        states = list(accumulate(words, metre_rules(metre, False).after, initial=LINE_START))
        if hopeful := frozenset(filter(metre_rules(metre).can_finish, states[-1])):
            return hopeful
    if states[-1]:
        fault = "it scans so far, but no usual caesura and ending can follow"
    else:
        index = states.index(frozenset()) - 1
        fault = _fault(metre, spellings[: index + 1], states[index], words[index])
    raise VarroError(
        f"'{opening}' cannot begin a {metre}: {fault}. Change the words or their order. "
        "A / begins a new line."
    )


def _described(spelling: str, shapes: Shapes) -> str:
    """A word with its likeliest quantities."""
    if not shapes:
        return f"'{spelling}'"
    _, body, length, ending = shapes[0]
    last = "u" if ending in _SHORT else "-" if ending in _LONG else "x"
    return f"'{spelling}' ({' '.join(quantities_of(1 << length | body) + last)})"


def _fault(metre: str, spellings: Sequence[str], before: States, shapes: Shapes) -> str:
    """Why the last of some words cannot follow the others."""
    word, rules = _described(spellings[-1], shapes), metre_rules(metre)
    if not shapes:
        return f"Varro finds no way to pronounce {word}"
    if rules.ends(before):
        return f"the verse is full before {word}"
    if metre not in ("hexameter", "pentameter"):
        scheme = " ".join("x" if len(signs) > 1 else signs[0] for signs in rules.elements)
        return f"{word} does not fit its place in {scheme}"
    if len(spellings) == 1:
        return f"the verse opens with - u u or - -, which {word} does not fit"
    morae = min(before).place
    foot, within = divmod(morae + 2 * (metre == "pentameter" and morae >= 10), 4)
    return (
        f"'{spellings[-2]}' ends in the {_ORDINALS[within > 0]} half of the "
        f"{_ORDINALS[foot]} foot, and {word} cannot follow it there"
    )

"""Whether a prompt can begin a verse and, if not, why."""

from collections.abc import Iterable

from varro.errors import VarroError
from varro.generation.composing.request import Request
from varro.generation.composing.verse import State, States, WordShapes, metre_rules
from varro.metre.metres.automaton import quantities_of
from varro.metre.prosody.junctions import Ending
from varro.metre.prosody.marks import mark
from varro.readers import normalise
from varro.text import WORD

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SHORT = (Ending.SHORT_VOWEL, Ending.QUE)
_LONG = (Ending.LONG_VOWEL, Ending.DIPHTHONG, Ending.LONG_CLOSED, Ending.INTERJECTION)


def check_prompt(request: Request) -> None:
    lines = request.opening_lines
    if request.lines is not None and len(lines) > request.lines:
        raise VarroError(f"The prompt has {len(lines)} lines already. Raise --lines.")
    for number, line in enumerate(lines if request.style != "prose" else ()):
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


def opening_states(metre: str, opening: str) -> States:
    """Where a verse stands after its first words, which need not keep to the poets' habits."""
    if not (spellings := WORD.findall(opening)):
        return frozenset([State()])
    forms = [mark(normalise(spelling), spelling, "latin") for spelling in spellings]
    for usual in (True, False):
        words, states = WordShapes(forms, usual), frozenset([State()])
        for index in range(len(spellings)):
            shapes, before = words.shapes[words.shapes_of(index)], states
            moves = (metre_rules(metre).moves(state, shapes, idiomatic=False) for state in before)
            if not (states := frozenset(after for some in moves for after in some if after)):
                break
        if hopeful := frozenset(filter(metre_rules(metre).can_finish, states)):
            return hopeful
    if states:
        fault = "it scans so far, but no usual caesura and ending can follow"
    else:
        fault = _fault(metre, spellings, index, before, shapes.tolist())
    raise VarroError(
        f"'{opening}' cannot begin a {metre}: {fault}. Change the words or their order. "
        "A / begins a new line."
    )


def _fault(
    metre: str, spellings: list[str], index: int, before: States, shapes: Iterable[list[int]]
) -> str:
    word = f"'{spellings[index]}'"
    if not (shape := next(iter(shapes), None)):
        return f"Varro finds no way to pronounce {word}"
    _, body, length, ending = shape
    last = "u" if ending in _SHORT else "-" if ending in _LONG else "x"
    word += f" ({' '.join(quantities_of(1 << length | body) + last)})"
    if not index:
        return f"the verse opens with - u u or - -, which {word} does not fit"
    if metre_rules(metre).ends(before):
        return f"the verse is full before {word}"
    morae = min(before).morae
    foot, within = divmod(morae + 2 * (metre == "pentameter" and morae >= 10), 4)
    return (
        f"'{spellings[index - 1]}' ends in the {_ORDINALS[within > 0]} half of the "
        f"{_ORDINALS[foot]} foot, and {word} cannot follow it there"
    )

"""Which metre each line is in, given how well it and its neighbours fit each.

A hidden Markov model: a line stands at some place in the stanza of some kind of poem, or in a
miscellany of single verses, or in something that Varro does not know. In the last, lines that
happen to scan are left unscanned.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from varro.metre.metres.definitions import Repertoire
from varro.support.arrays import Flags, Floats, Ints

FAULTY, EARLY_FAULTY = 0.006, 0.04  # the share of a poem's lines that do not scan
CHANGE = 3e-4  # the chance that the kind of poem changes where no citation shows a new one
SCENE = 0.005  # the chance that one metre of drama gives way to another
SLIP = 0.01  # the chance that a stanza has lost or gained lines
NEW_POEM = 0.7  # where a citation shows one, the chance that its metre owes nothing to the last
UNKNOWN, MISCELLANY = 0.08, 0.02  # odds beside those of the kinds of poem
MISCELLANY_FAULTY = 0.02
MEDLEY_UNKNOWN = 0.7
BY_CHANCE = 0.002  # the share of unknown verse that scans in a metre that is not dactylic
_BLOCK, _CONTEXT = 96, 16  # lines are taken in blocks, all at once, with context on both sides


class Recognition(NamedTuple):
    """Probabilities, a row for each line."""

    metre: Floats  # a column for each metre, and a last for none
    expected: Floats  # the same, for the metre that belongs at its place, whether it scans or not


def recognise(
    likelihood: Floats, new_poem: Flags, repertoire: Repertoire, *, named: bool
) -> Recognition:
    """``likelihood`` has a column for each metre. ``named``: the user has named the metre."""
    if len(likelihood) > _BLOCK:
        repertoire = _possible(repertoire, likelihood.max(axis=0) > 1)
    emits, prior, transitions = (table.astype(np.float32) for table in _model(repertoire, named))
    emission = np.ones((len(likelihood), emits.shape[1]), np.float32)
    emission[:, :-1] = likelihood
    metre, expected = np.empty((2, *emission.shape), np.float32)
    for lines, state, emitted in _smooth(emission, emits, new_poem, prior, transitions):
        found = (state / emitted)[:, :-1] @ emits[:-1] * emission[lines]
        found[:, -1] += state[:, -1]
        metre[lines], expected[lines] = found, state[:, :-1] @ emits[:-1]
        expected[lines, -1] = state[:, -1]
    return Recognition(metre, expected)


def _possible(repertoire: Repertoire, fits_some_line: Flags) -> Repertoire:
    """For speed, without the kinds of poem that need a metre which no line fits well."""
    fitted = set(compress(repertoire.names, fits_some_line))
    whole = [p for p in repertoire.poems if fitted.issuperset(p.metres[: 1 if p.shares else None])]
    strays = fitted.difference(*(poem.metres for poem in whole))
    poems = [poem for poem in repertoire.poems if poem in whole or strays & set(poem.metres)]
    return replace(repertoire, poems=tuple(poems) or repertoire.poems)


def _model(repertoire: Repertoire, named: bool) -> tuple[Floats, Floats, Floats]:
    """What each state emits, where a poem starts, and what follows what."""
    stanzas = {poem: 1 if poem.shares else len(poem.metres) for poem in repertoire.poems}
    places = [(poem, at) for poem, lines in stanzas.items() for at in range(lines)]
    names, states = repertoire.names, len(places) + 2
    emits, prior = np.zeros((states, len(names) + 1)), np.zeros(states)
    transitions = np.eye(states)
    for state, (poem, at) in enumerate(places):
        first, lines = state - at, stanzas[poem]
        metres = list(map(names.index, poem.metres if poem.shares else [poem.metres[at]]))
        faulty = EARLY_FAULTY if repertoire.metres[metres[0]].early else FAULTY
        emits[state, -1] = faulty = MEDLEY_UNKNOWN if poem.medley else faulty
        shares = np.array(poem.shares or [1])
        np.add.at(emits[state], metres, (1 - faulty) * shares / shares.sum())
        prior[state] = poem.odds * (1 if at else 2) / (lines + 1)
        transitions[state, first : first + lines] = SLIP / lines
        transitions[state, first + (at + 1) % lines] += 1 - SLIP
    emits[-2] = prior @ emits / prior.sum() * (1 - MISCELLANY_FAULTY)
    emits[-2, -1] = MISCELLANY_FAULTY
    emits[-1, :-1] = [0 if name in ("hexameter", "pentameter") else BY_CHANCE for name in names]
    emits[-1, -1] = 1
    if named:  # there is no unknown state to fall into
        emits[-1] = emits[-2]
    prior[-2:] = (MISCELLANY, 0 if named else UNKNOWN)
    prior /= prior.sum()
    changes = np.sqrt(prior) / np.sqrt(prior).sum()  # a change favours no metre as much
    dramatic = np.array([bool(metre.prosody) for metre in repertoire.metres] + [False])
    if len(scenes := np.flatnonzero(emits[:-2] @ dramatic)):
        transitions[scenes] *= 1 - SCENE
        transitions[np.ix_(scenes, scenes)] += SCENE * changes[scenes] / changes[scenes].sum()
    return emits, prior, (1 - CHANGE) * transitions + CHANGE * changes


def _smooth(
    likelihood: Floats, emits: Floats, new_poem: Flags, prior: Floats, transitions: Floats
) -> Iterator[tuple[Ints, Floats, Floats]]:
    """The forward-backward algorithm, a line of each block at a time.

    Gives those lines, the probability of each state at them, and that of the line in each state.
    """
    lines = len(likelihood)
    reach = np.arange(-_CONTEXT, min(_BLOCK, lines) + _CONTEXT)
    line = reach[:, None] + np.arange(0, lines, _BLOCK)  # step, block
    inside, wrapped = (line >= 0) & (line < lines), line % max(lines, 1)
    fresh = np.where(line <= 0, 1, new_poem[wrapped] * NEW_POEM)[..., None].astype(np.float32)

    def emitted(step: int) -> Floats:
        chances = likelihood[wrapped[step]] @ emits.T
        chances[~inside[step]] = 1
        return chances

    forward, belief = [], np.tile(prior, (line.shape[1], 1))
    for step in range(len(reach) - _CONTEXT):
        belief = ((1 - fresh[step]) * belief @ transitions + fresh[step] * prior) * emitted(step)
        forward.append(belief := _normalised(belief))
    future = np.ones_like(belief)
    for step in reversed(range(_CONTEXT, len(reach))):
        chances, kept = emitted(step), inside[step]
        if step < len(forward):
            yield line[step, kept], _normalised(forward.pop() * future)[kept], chances[kept]
        future *= chances
        future = (1 - fresh[step]) * future @ transitions.T + fresh[step] * future @ prior[:, None]
        future = _normalised(future)


def _normalised(odds: Floats) -> Floats:
    return np.divide(odds, odds.sum(axis=1, keepdims=True), out=odds)

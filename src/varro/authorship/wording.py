"""An attribution in plain sentences."""

from varro.authorship.evidence import Evidence
from varro.authorship.learning.profiles import STANDARD_WINDOW, UNIT
from varro.authorship.learning.verdicts import SHORTEST, lopsided
from varro.authorship.panel import Panel
from varro.support.phrasing import counted, listed

CIRCULAR = "That proves nothing, since this very text is the main source of Varro's profile of him."
RUN_ON = (
    "The text was read as prose, but its style is that of verse. If its line breaks were "
    "lost, put each verse on a line of its own."
)
_FEW_AUTHORS = 4


def percent(probability: float) -> str:
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"


def extent(evidence: Evidence) -> str:
    return counted(evidence.whole.size, UNIT[evidence.passage.form])


def headline(evidence: Evidence) -> str:
    whole, panel = evidence.whole, evidence.panel
    probability = whole.probabilities[evidence.authors.index(whole.nearest)]
    chance = percent(probability)
    nearest = f"The nearest is {whole.nearest}, at {chance}"
    if whole.verdict.author in panel.circular:
        return f"The style is {whole.nearest}'s. {CIRCULAR}"
    if whole.verdict.author:
        return (
            f"The style is {whole.nearest}'s, with a probability of {chance} on {extent(evidence)}."
        )
    if evidence.is_run_on_verse:
        return f"Varro cannot decide. {RUN_ON}"
    if whole.verdict.reason == "too-short" and whole.repeats_itself:
        return "The text is too short to tell, once its repetitions are left out."
    if whole.verdict.reason == "too-short":
        form = evidence.passage.form
        return (
            f"The text is too short to tell: Varro can use {extent(evidence)} of it, and does best "
            f"with {STANDARD_WINDOW[form]} or more."
        ) + (f" {nearest}." if whole.length >= SHORTEST else "")
    if not whole.legible:
        return (
            "Varro cannot decide: most of the text is in no metre that the candidates use. For "
            "other metres, give a folder of texts by your own candidates."
        )
    if len(evidence.comparable) == 1:
        return f"Varro cannot decide: it has only {evidence.comparable[0]} in this kind of verse."
    if whole.verdict.reason == "none-of-these":
        likeliest = evidence.authors[whole.probabilities.argmax()]
        named = whole.probabilities.max() >= panel.rules.name_above
        return "The style is not like that of any of the candidates. " + (
            f"It is like {likeliest}'s, who is not among them." if named else f"{nearest}."
        )
    his = whole.scores[evidence.authors.index(whole.nearest)]
    if probability >= panel.rules.name_above and lopsided(his):
        channel = list(panel.weights.channels)[his.argmax()]
        return (
            f"Varro cannot decide. The text is like {whole.nearest} in {channel}, and little else."
        )
    if probability >= panel.rules.name_above:
        return (
            f"Varro cannot decide. The style is much nearer to {whole.nearest}'s than to anyone "
            "else's, yet less like his than almost any known passage of his of this length."
        )
    return (
        f"Varro cannot decide. {nearest}, and it names no one below {panel.rules.name_above:.0%}."
    )


def error_rate(panel: Panel, length: float) -> str:
    """The measured error rate at the longest tested length that the text reaches."""
    if not panel.measured:
        return "The candidates' texts are too short to measure an error rate on."
    reached = [rates for rates in panel.measured if rates.length <= length * 1.05]
    rates, form = (reached or panel.measured[:1])[-1], panel.profiles.form
    sentence = (
        f"On {rates.windows:,} passages of {round(rates.length * STANDARD_WINDOW[form]):,} "
        f"{UNIT[form]}s from {panel.held_out}, Varro named the right author for {rates.right:.0%} "
        f"and a wrong one for {rates.wrong:.1%}."
    )
    if rates.strangers_named is None:
        return sentence
    fooled = f"{rates.strangers_named:.0%}"
    return f"{sentence} Where it had never seen the author, it named someone for {fooled}."


def reliability(evidence: Evidence) -> str:
    return (
        f"{error_rate(evidence.panel, evidence.whole.length)} The likeliest error is to take an "
        "imitator for his model, or a stranger for the only author of his genre that Varro knows."
    ) + _long_odds(evidence)


def _long_odds(evidence: Evidence) -> str:
    nearest, prior = evidence.whole.nearest, evidence.panel.prior
    if not prior or nearest not in prior.complete:
        return ""
    return (
        f" Varro has {nearest}'s works, and did not find this text in them, so he began at a "
        "tenth of the usual odds. If you have reason to think of him, name him in --candidates, "
        "or use `varro verify`."
    )


def gaps(evidence: Evidence) -> list[str]:
    """Warnings about lines that did not count, and metres that few authors use."""
    warnings, metres = [], evidence.panel.weights.metres
    mostly_unscanned = bool((evidence.tally.units.metres == "").mean() > 0.5)
    if unused := evidence.tally.units.sizes.sum() - evidence.whole.size:
        warnings.append(
            f"{unused:,} of {len(evidence.passage):,} lines did not count, since they do not scan "
            f"as {' or '.join(filter(None, metres))}. `varro scan` shows them."
            + " If the text is prose, give --form prose."
            * mostly_unscanned
        )
    if evidence.whole.repeats_itself:
        warnings.append("Much of the text repeats itself, and adds nothing to the evidence.")
    if 1 < len(evidence.comparable) < _FEW_AUTHORS:
        warnings.append(
            f"Varro has only {listed(evidence.comparable)} in this kind of verse, too few to "
            "tell reliably whether the author is someone else altogether."
        )
    return warnings

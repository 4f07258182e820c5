"""An attribution in plain sentences."""

from collections import Counter

from varro.authorship.evidence import Evidence, Finding
from varro.authorship.learning.sets import SCHOOL, STANDARD_WINDOW, UNIT
from varro.authorship.learning.verdicts import SHORTEST
from varro.authorship.panel import Panel
from varro.support.phrasing import counted, listed
from varro.text import Passage

RUN_ON = (
    "The text was read as prose, but its style is that of verse. If its line breaks were "
    "lost, put each verse on a line of its own."
)
_FEW_AUTHORS = 4
_FAINT = 0.01  # a nearest author with a lower probability is not worth naming
_SEEMS_SURE = 0.9  # beside an abstention, a higher probability would be read as a verdict


def percent(probability: float) -> str:
    if probability > 0.99:
        return "over 99%"
    return "under 1%" if probability < 0.01 else f"{probability:.0%}"


def limit(threshold: float) -> str:
    return f"{threshold:.1%}" if threshold > 0.99 else f"{threshold:.0%}"


def subject(passage: Passage) -> str:
    """The work, with the author under whose name it goes."""
    author = passage.work.author
    return f"{passage.name} ({author})" if author and author not in passage.name else passage.name


def opening(passage: Passage) -> str:
    return f"{subject(passage)}. " if passage.work.author else ""


def extent(evidence: Evidence) -> str:
    return counted(evidence.whole.size, UNIT[evidence.passage.form])


def no_test(evidence: Evidence) -> str:
    """Why no author at all can be tested for the text, if none can."""
    if evidence.whole.reason == "circular":
        return (
            f"No verdict: this very text is nearly all that Varro has of "
            f"{listed(evidence.panel.circular)}, so any likeness is circular, and proves nothing."
        )
    if evidence.whole.reason == "borrowed":
        sources: Counter[str] = Counter()
        for start, stop, source, _ in evidence.text.borrowings.stretches:
            sources[source.author] += stop - start
        return (
            "No verdict: most of the text is borrowed word for word, chiefly from "
            f"{sources.most_common(1)[0][0]}, and so does not show its writer's style."
        )
    if evidence.whole.reason == "mixed":
        starts = evidence.cite(evidence.parts)["start"]
        parts = (
            f"From {at} it is {_style(part)}."
            for at, part in zip(starts, evidence.parts, strict=True)
        )
        return f"No single verdict: the style changes at {listed(starts[1:])}. {' '.join(parts)}"
    return ""


def _style(part: Finding) -> str:
    if part.verdict:
        return f"{part.verdict}'s"
    is_unlike = part.reason == "none-of-these" or part.probability < _FAINT
    return "like no candidate's" if is_unlike else "undecided"


def headline(evidence: Evidence) -> str:
    return opening(evidence.passage) + (no_test(evidence) or _verdict(evidence))


def _verdict(evidence: Evidence) -> str:
    whole, panel = evidence.whole, evidence.panel
    chance, threshold = percent(whole.probability), float(panel.rules.threshold(whole.length))
    if whole.verdict:
        return (
            f"The style is {whole.nearest}'s, with a probability of {chance} on {extent(evidence)}."
        )
    if evidence.is_run_on_verse:
        return f"Varro cannot decide. {RUN_ON}"
    nearest = f" The nearest is {whole.nearest}, at {chance}"
    if whole.reason == "too-short" and evidence.repeated.any():
        return "The text is too short to tell, once its repetitions are left out."
    if whole.reason == "too-short":
        return (
            f"The text is too short to tell: Varro can use {extent(evidence)} of it, and does best "
            f"with {STANDARD_WINDOW[evidence.passage.form]} or more."
        ) + (f"{nearest}." if whole.length >= SHORTEST and whole.probability >= _FAINT else "")
    if not whole.legible:
        return (
            "Varro cannot decide: most of the text is in no metre that the candidates use. For "
            "other metres, give texts by your own candidates."
        )
    if len(evidence.comparable) == 1:
        return f"Varro cannot decide: it has only {evidence.comparable[0]} in this kind of verse."
    if whole.probability >= threshold:
        his = whole.scores.channels[evidence.authors.index(whole.nearest)]
        channel = panel.weights.channels[int(his.argmax())]
        return (
            f"Varro cannot decide. The text is like {whole.nearest} in {channel}, and little else."
        )
    likeliest, other = evidence.authors[whole.probabilities.argmax()], ""
    if whole.probabilities.max() >= threshold:
        other = f" It is like {likeliest}'s, who is not among them."
        if likeliest.startswith(SCHOOL):
            other = f" It is like that of {likeliest.removeprefix(SCHOOL)}'s known imitators."
    if whole.reason == "none-of-these":
        return f"The style is like that of none of the candidates.{other}"
    if whole.probability < _FAINT:
        return (
            f"Varro cannot decide. The style is like that of none of the candidates, but a genuine "
            f"work now and then stands as far from its author.{other}"
        )
    if whole.probability > min(threshold - 0.01, _SEEMS_SURE):
        return (
            f"Varro cannot decide. The nearest is {whole.nearest}, but an author whom Varro does "
            "not know can come as near."
        )
    return f"Varro cannot decide.{nearest}, and it names no one below {limit(threshold)}.{other}"


def error_rate(panel: Panel, length: float) -> str:
    """The measured error rate at the longest tested length that the text reaches."""
    if not panel.error_rates:
        return "The candidates' texts are too short to measure an error rate on."
    reached = [rates for rates in panel.error_rates if rates.length <= length * 1.1]
    rates, form = (reached or panel.error_rates[:1])[-1], panel.profiles.form
    sentence = (
        f"On {rates.windows:,} passages of {round(rates.length * STANDARD_WINDOW[form]):,} "
        f"{UNIT[form]}s from {panel.held_out}, Varro named the right author for {rates.right:.0%} "
        f"and a wrong one for {rates.wrong:.1%}."
    )
    if rates.strangers_named is None:
        return sentence
    fooled = f"{rates.strangers_named:.1%}"
    return f"{sentence} Where it had never seen the author, it named someone for {fooled}."


def reliability(evidence: Evidence) -> str:
    return (
        f"{error_rate(evidence.panel, evidence.whole.length)} The likeliest error is to take an "
        "imitator for his model, or a stranger for the only author of his genre that Varro knows. "
        "`varro verify` tests one claim against both."
    )


def gaps(evidence: Evidence) -> list[str]:
    """Warnings about words that did not count, and metres that few authors use."""
    passage, warnings = evidence.passage, []
    lines = len(set(passage.line_of_word[~evidence.in_metre].tolist()))
    if lines:
        warnings.append(
            f"{lines:,} of {len(passage):,} lines did not count, since they do not scan as "
            f"{' or '.join(evidence.panel.profiles.metres)}. `varro scan` shows them."
        )
        if evidence.text.scansion.scanned.mean() < 0.5:
            warnings[-1] += " If the text is prose, give --form prose."
    if (share := evidence.text.borrowings.share) > 0.1:
        warnings.append(f"{share:.0%} of the words are found in other works, and count for no one.")
    if evidence.repeated.any():
        warnings.append("Much of the text repeats itself, and adds nothing to the evidence.")
    if 1 < len(evidence.comparable) < _FEW_AUTHORS:
        warnings.append(
            f"Varro has only {listed(evidence.comparable)} in this kind of verse, too few to "
            "tell reliably whether the author is someone else altogether."
        )
    return warnings

"""An analysis in a few plain sentences, and in figures."""

from collections import Counter
from typing import Any

from varro.analysis.findings import Findings
from varro.authorship.explanation import channel_leaders
from varro.support.phrasing import listed

_STRANGEST, _FEWEST_WORDS = 3, 100  # in a shorter text nothing stands out


def in_figures(findings: Findings) -> dict[str, Any]:
    metres = {"metres": findings.scansion.summary["metres"]} if findings.scansion else {}
    return {
        **findings.reading.summary,
        **metres,
        **({"rhythm": findings.rhythm.summary} if findings.rhythm else {}),
        **findings.attribution.summary,
        **({"echoes": findings.echoes.report.summary} if findings.echoes.report else {}),
        "most_unexpected": findings.surprise.summary["most_unexpected"],
    }


def in_words(findings: Findings) -> str:
    """The answer first; then what was read, what is strange in it, and what it recalls."""
    paragraphs = [
        [findings.attribution.headline, _agreement(findings), _along_the_text(findings)],
        [_what_was_read(findings), findings.scansion.headline if findings.scansion else ""],
        [findings.rhythm.headline if findings.rhythm else ""],
        [_strangest(findings)],
        [findings.echoes.report.headline if findings.echoes.report else "", findings.echoes.note],
    ]
    return "\n".join(filter(None, (" ".join(filter(None, each)) for each in paragraphs)))


def _agreement(findings: Findings) -> str:
    evidence = findings.evidence
    author = evidence.whole.verdict
    if not author or len(evidence.panel.candidates) == 1:
        return ""
    leaders = dict(zip(evidence.panel.weights.channels, channel_leaders(evidence), strict=True))
    his = [channel for channel, leader in leaders.items() if leader == author]
    others = [
        f"to {leader} in {channel}" for channel, leader in leaders.items() if leader != author
    ]
    nearest = f"to him in {listed(his)}" if his else "", listed(others)
    return f"It is nearest {', but '.join(filter(None, nearest))}."


def _along_the_text(findings: Findings) -> str:
    evidence = findings.evidence
    verdicts = Counter(found.verdict for found in evidence.windows)
    if not verdicts or not (findings.has_nearest or evidence.whole.reason == "mixed"):
        return ""
    unnamed = verdicts.pop(None, 0)
    shares = [f"{author} for {count:,}" for author, count in verdicts.most_common(3)]
    if rest := sum(count for _, count in verdicts.most_common()[3:]):
        shares.append(f"others for {rest:,}")
    shares += [f"no one for {unnamed:,}"] if unnamed else []
    return f"Of its {len(evidence.windows):,} stretches, Varro names {listed(shares)}."


def _what_was_read(findings: Findings) -> str:
    kinds = dict.fromkeys(item.kind for item in findings.passage.work.set_aside)
    aside = f" Some other matter in the file was set aside ({', '.join(kinds)})."
    return f"The text was read as {findings.reading.headline}{aside if kinds else ''}"


def _strangest(findings: Findings) -> str:
    found = findings.surprise.summary
    refs = list(dict.fromkeys(found["most_unexpected"]))[:_STRANGEST]
    if len(findings.passage.word_ids) < _FEWEST_WORDS or len(refs) < _STRANGEST:
        return ""
    return (
        f"Beside {findings.learned_from}, its most unexpected {found['unit']}s are at "
        f"{listed(refs)}. Every text has some: that alone does not make them spurious."
    )

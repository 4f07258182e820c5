"""A network's judgement in words, and what a reader should know before trusting it."""

from varro.neural.encoding.verse import Verse
from varro.neural.networks.calibration import Judgement, shortest_reliable
from varro.neural.networks.model import Model

WITHIN_WORKS = (
    "The network's error rate was measured within the works that it was trained on. On another "
    "work, even by one of its poets, it errs more often, and by how much it cannot say."
)
# python -m benchmarks.neural.explanations: 3 of 37 windows with nine poets, 8 of 30 with two
STRANGERS = (
    "Nor has it been tested on poets whom it does not know. Other networks, which were, took "
    "from 8% to 27% of strangers' passages for one of their own poets', and more the fewer poets "
    "they knew. On a question of authorship, use `varro attribute` without a network."
)


def state(model: Model, judgement: Judgement, lines: int) -> str:
    leader = model.authors[judgement.leader]
    match judgement.reason:
        case "too-short":
            return (
                f"Too short for a verdict: this network needs "
                f"{shortest_reliable(model.calibrations)} lines that scan, and there "
                f"{'is 1' if lines == 1 else f'are {lines}'}."
            )
        case "none-of-these":
            return (
                f"Unlike any of the works that the network knows. {leader} comes nearest, but "
                "scores far higher on his own lines. Another work by one of its poets can look "
                "so too."
            )
        case "undecided":
            return f"Undecided. {leader} comes first, but not clearly enough for a verdict."
    return (
        f"Of the network's {len(model.authors)} poets, this is most like {leader}. That is a "
        "resemblance and no proof of authorship: an imitator can score as well."
    )


def cautions(model: Model, verse: Verse) -> list[str]:
    learned = int(model.has_learned(verse).sum())
    familiar = (
        f"The network was trained on {learned:,} of these {len(verse):,} lines, so that its "
        "answer is no independent evidence of who wrote them."
    )
    return [*verse.warnings, familiar] if learned > len(verse) / 20 else verse.warnings

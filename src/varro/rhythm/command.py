"""``varro rhythm``."""

from typing import Unpack

from varro.errors import VarroError
from varro.grammar import licence_note
from varro.metre.macrons import find_quantities
from varro.readers import Reading, TextSource, load
from varro.report import AnnotatedPassage, Block, Paragraph, Report, sign
from varro.rhythm import charts, tables
from varro.rhythm.annotation import annotator
from varro.rhythm.chance import SEED, Comparison
from varro.rhythm.clausulae import REASONS, Clausulae, find_clausulae
from varro.rhythm.profiles import Profile, profile_of, reference_file, reference_profiles
from varro.rhythm.types import CURSUS, REGULAR_CURSUS
from varro.support.phrasing import counted, listed

FEWEST_CLAUSES = 30  # for a comparison with chance
SIGNIFICANT = 0.01
_LONGEST_CLAUSES = 80  # words, on average; Cicero has about 20
_FEWEST_VERSES = 5  # a sentence or two, typed in, looks like verse
_KEY = "Quantities stand above the words that end each clause."
_CURSUS = "The cursus goes by word accent, as in late and medieval prose, and not by quantity."


def rhythm(text: TextSource, **reading: Unpack[Reading]) -> Report:
    """Show how the clauses of prose end, beside chance and beside other authors.

    For Latin: the quantitative clausulae, and the accentual cursus. For Greek: the last five
    syllables of each clause, and hiatus.

    Args:
        text: Prose, with its punctuation. Any macrons and breves in it are heeded.
    """
    passage = load(text, **reading)
    return rhythm_report(find_clausulae(passage, find_quantities(passage)))


def rhythm_report(clausulae: Clausulae) -> Report:
    """The report of ``rhythm``, for clausulae already found."""
    passage, types = clausulae.passage, clausulae.types
    if not len(clausulae.counted):
        reasons = listed(REASONS[reason] for reason in sorted(set(clausulae.left_out.tolist())))
        raise VarroError(f"{passage.name} has no clause whose ending can be counted ({reasons}).")
    profile = profile_of(clausulae)
    profiles = {charts.THIS_TEXT: profile, **reference_profiles(passage.language)}
    models = clausulae.quantities.models
    key = f"{_KEY} ¦ marks hiatus." if profile.hiatus else _KEY
    blocks = [
        tables.clausulae_table(clausulae),
        tables.tally_table("types", "Types of ending", profile.types, types.names, types.legend),
        *(_greek_blocks if profile.hiatus else _latin_blocks)(clausulae, profiles),
        tables.works_table(profiles, types),
        AnnotatedPassage(passage, annotator(clausulae), "The text", key),
        tables.left_out_table(clausulae),
        *map(Paragraph, filter(None, map(licence_note, models))),
    ]
    tested = profile.hiatus or profile.types.of(types.artistic)
    summary = {
        **tables.figures(profile, types),
        "p": tested.p if len(clausulae.counted) >= FEWEST_CLAUSES else None,
        "left_out": len(clausulae.left_out) - len(clausulae.counted),
        "doubtful": int(clausulae.doubtful[clausulae.counted].sum()),
    }
    return Report(
        f"The rhythm of {passage.name}",
        _headline(clausulae, profile),
        summary,
        blocks,
        sign("rhythm", [passage], {}, [*models, reference_file()], SEED),
        [*passage.work.warnings, *_warnings(clausulae)],
    )


def _latin_blocks(clausulae: Clausulae, profiles: dict[str, Profile]) -> list[Block]:
    types = clausulae.types
    of_types = {work: profile.types for work, profile in profiles.items()}
    cursus = {work: profile.cursus for work, profile in profiles.items() if profile.cursus}
    beside = "beside other works"
    return [
        charts.shares_chart(
            "clausulae", f"Clausulae, {beside}", of_types, types.names, types.artistic
        ),
        tables.tally_table("cursus", "The cursus", cursus[charts.THIS_TEXT], CURSUS, _CURSUS),
        charts.shares_chart("cursus", f"The cursus, {beside}", cursus, CURSUS, REGULAR_CURSUS),
    ]


def _greek_blocks(clausulae: Clausulae, profiles: dict[str, Profile]) -> list[Block]:
    return [
        charts.hiatus_chart({work: one.hiatus for work, one in profiles.items() if one.hiatus}),
        charts.endings_chart(profiles[charts.THIS_TEXT].types, clausulae.types.names),
        tables.hiatus_table(clausulae),
    ]


def _headline(clausulae: Clausulae, profile: Profile) -> str:
    types, total = clausulae.types, len(clausulae.counted)
    enough = total >= FEWEST_CLAUSES

    def verdict(found: Comparison, by_chance: str) -> str:
        if not enough:
            return ""
        relation = "more than" if found.share > found.by_chance else "less than"
        relation = relation if found.p < SIGNIFICANT else "not clearly different from"
        return f", which is {relation} what the same words give by chance ({by_chance})"

    sentences = []
    if profile.cursus:
        artistic, cursus = profile.types.of(types.artistic), profile.cursus.of(REGULAR_CURSUS)
        sentences += [
            f"The share of artistic endings is {artistic.share:.0%} in {counted(total, 'clause')}"
            f"{verdict(artistic, f'{artistic.by_chance:.0%}')}.",
            f"The share of planus, tardus and velox is {cursus.share:.0%}"
            f"{verdict(cursus, f'{cursus.by_chance:.0%}')}.",
        ]
    if hiatus := profile.hiatus:
        sentences.append(
            f"The rate of hiatus is {1000 * hiatus.share:.1f} in 1,000 words"
            f"{verdict(hiatus, f'{1000 * hiatus.by_chance:.1f}')}."
        )
        found = {name: profile.types.of(kind) for kind, name in enumerate(types.names)}
        favoured = [  # with Bonferroni's correction
            name
            for name, one in sorted(found.items(), key=lambda item: item[1].p)
            if one.share > one.by_chance and one.found >= 10 and one.p * len(found) < SIGNIFICANT
        ]
        if enough:
            names = listed(favoured[:4]) or "no ending"
            sentences.append(f"Its {total:,} clauses clearly favour {names}.")
    if not enough:
        sentences.append(f"A comparison with chance needs {FEWEST_CLAUSES} clauses.")
    return " ".join(sentences)


def _warnings(clausulae: Clausulae) -> list[str]:
    passage, clauses, warnings = clausulae.passage, len(clausulae.left_out), []
    if passage.form == "verse" and len(passage) >= _FEWEST_VERSES:
        warnings.append("This seems to be verse, whose endings follow its metre. Try `varro scan`.")
    if len(passage.word_ids) > _LONGEST_CLAUSES * clauses:
        warnings.append("Clauses are found by their punctuation, and this text has little or none.")
    return warnings

"""A methods paragraph and its citations, for a scholar to paste into an article."""

import varro
from varro.analysis.findings import Findings
from varro.authorship import wording
from varro.languages import LATIN
from varro.support.phrasing import counted, listed

_VARRO = f"Varro: a workbench for the style of Latin and Greek texts. Version {varro.__version__}."
_HOLM = (
    "Pavlopoulos, J., R. Sandell, M. Konstantinidou and C. Bozzone. 2024. “HoLM: Analyzing "
    "Linguistic Unexpectedness in Homeric Poetry.” LREC-COLING 2024."
)
_CHEN = (
    "Chen, S. L., P. J. Burns, T. J. Bolt, P. Chaudhuri and J. P. Dexter. 2024. “Leveraging "
    "Part-of-Speech Tagging for Enhanced Stylometry of Latin Literature.” Proceedings of the 1st "
    "Workshop on Machine Learning for Ancient Languages, 251–259."
)
_NAGY = "Nagy, B. 2022. “(Not) Understanding Latin Poetic Style with Deep Learning.” Preprint."
# Each credit is due where a model's sources have its key.
_DATA = {
    "CAMENA": "CAMENA, Heidelberg and Mannheim. Neo-Latin texts. CC BY-SA 4.0.",
    "GLAUx": "Keersmaekers, A. GLAUx: the Greek Language Automated. CC BY-SA 4.0.",
    "hypotactic": "Chamberlain, D. Hypotactic. hypotactic.com. CC BY 4.0.",
    "LASLA": "LASLA, University of Liège. Latin corpus, converted by CIRCSE. CC BY-NC-SA 4.0.",
    "Morpheus": "Perseus Project. Morpheus stems and endings. CC BY-SA 3.0 US.",
    "Perseus Digital Library": "Perseus Digital Library. Latin and Greek texts. CC BY-SA 4.0.",
    "Tesserae": "Tesserae Project. Latin and Greek texts, CLTK edition. UB Public License 1.0.",
    "Universal Dependencies": "Universal Dependencies. Latin-Perseus and Latin-UDante treebanks.",
}


def paragraph(findings: Findings) -> str:
    steps = _text, _scansion, _rhythm, _tagging, _attribution, _surprise, _echoes
    return " ".join(filter(None, (step(findings) for step in steps)))


def citations(findings: Findings) -> list[str]:
    models = [*findings.evidence.models, *findings.evidence.text.models]
    sources = " ".join(source for model in models for source in model.manifest.sources)
    return sorted(
        [
            _VARRO,
            _HOLM,
            *([_CHEN] if _tagging(findings) else []),
            *([_NAGY] if _is_latin_verse(findings) else []),
            *(credit for key, credit in _DATA.items() if key in sources),
        ]
    )


def _text(findings: Findings) -> str:
    passage = findings.passage
    first, *others = passage.work.sources
    edition = f"{first.name}, SHA-256 {first.sha256[:12]}"
    if others:
        edition += f", and {counted(len(others), 'more file')}"
    return (
        f"We analysed {passage.work.title} {passage.citation} ({len(passage.word_ids):,} words of "
        f"{passage.language.title()} {passage.form}; {edition}) with Varro {varro.__version__}."
    )


def _scansion(findings: Findings) -> str:
    if not findings.scansion:
        return ""
    scanned, corrected = findings.scansion.summary["scanned"], findings.passage.work.corrections
    return (
        f"The verse was scanned automatically{', with our corrections,' if corrected else ''} by "
        "fitting the likely quantities of its words to the known metres; "
        f"{scanned:,} of {len(findings.passage):,} lines scanned."
    )


def _rhythm(findings: Findings) -> str:
    if not findings.rhythm:
        return ""
    return (
        f"The endings of {findings.rhythm.summary['clausulae']:,} clauses, as the editor "
        "punctuates them, were classed by their likely quantities."
    )


def _is_latin_verse(findings: Findings) -> bool:
    return findings.passage.work.language is LATIN and findings.passage.form == "verse"


def _tagging(findings: Findings) -> str:
    if not any(model.manifest.kind == "tagger" for model in findings.evidence.models):
        return ""
    return (
        "Parts of speech and inflections were assigned by Varro's tagger, without regard to "
        "punctuation or capitals, and were not checked by hand (for their use in stylometry, see "
        "Chen et al. 2024)."
    )


def _attribution(findings: Findings) -> str:
    evidence = findings.evidence
    panel, count = evidence.panel, len(evidence.panel.candidates)
    among = listed(panel.candidates) if count <= 5 else f"{count} authors"
    threshold = float(panel.rules.threshold(evidence.whole.length))
    sound = " (on sound and metre as marks of style, see Nagy 2022)"
    return (
        f"Its style was compared with that of {among} in {listed(panel.weights.channels)}"
        f"{sound if _is_latin_verse(findings) else ''}, ignoring proper "
        "names, editors' spelling and words borrowed from other works. The scores, from ridge "
        "regression, were calibrated on works and authors left out, and allow for an author who is "
        "not a candidate; no one is named below a probability of "
        f"{wording.limit(threshold)}. " + wording.error_rate(panel, evidence.whole.length)
    )


def _surprise(findings: Findings) -> str:
    return (
        f"The unexpectedness of each {findings.surprise.summary['unit']} was measured, after "
        "Pavlopoulos et al. (2024), in bits per character under a character n-gram model of "
        f"{findings.learned_from}."
    )


def _echoes(findings: Findings) -> str:
    if not findings.echoes.report:
        return ""
    return (
        f"Echoes were sought in {counted(findings.echoes.report.summary['sources'], 'work')}, and "
        "scored by shared rare lemmas and pairs of them, kindred words, sound and place."
    )

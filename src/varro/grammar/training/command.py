"""``varro train tagger``."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from varro.errors import VarroError
from varro.grammar.morphology import morphology_of
from varro.grammar.scoring import evaluate
from varro.grammar.tagger.model import KIND, Tagger
from varro.grammar.tagger.usage import Usage, observe
from varro.grammar.tagging import passage_sentences, read_tagging
from varro.grammar.training.examples import Treebank, collect, prepare, sure_split, with_unlabelled
from varro.grammar.words import WordSequence, concatenate, passage_words
from varro.models import Manifest, load_model, save_model
from varro.readers import Reading, Sentence, TextSource, load_corpus
from varro.report import Paragraph, Report, sign
from varro.report.files import check_writable
from varro.support.extras import require
from varro.text import Language, Passage

if TYPE_CHECKING:
    from varro.grammar.training.trainable import Initialiser

_FEWEST_WORDS = 20


def train_tagger(
    *texts: TextSource,
    output: str | os.PathLike[str],
    unlabelled: list[TextSource] | None = None,
    test: list[TextSource] | None = None,
    epochs: int = 24,
    seed: int = 0,
    licence: str = "",
    **reading: Unpack[Reading],
) -> Report:
    """Learn a Latin or Greek tagger from CoNLL-U files, in their own conventions.

    Args:
        texts: CoNLL-U files, or folders of them, with parts of speech and, if you have them,
            lemmas, features and, for Greek, XPOS.
        output: The model file to write. `varro tag --model` takes it. If training is
            interrupted, the same command resumes it.
        unlabelled: Plain texts, the more the better, from which to learn syntax, and the
            words that the annotated files lack.
        test: CoNLL-U files of other works, on which to score the tagger.
        epochs: How many times to go through the annotated files.
        seed: Another number gives another, equally good, tagger.
        licence: The licence to record in the model: usually that of the annotated files.
    """
    _check(output, epochs, seed)
    if not texts:
        raise VarroError("There is nothing to learn from. Give CoNLL-U files, or a folder of them.")
    passages = _load(list(texts), reading)
    tests, others = _load(test or [], {}), _load(unlabelled or [], {})
    morphology = morphology_of(_language([*passages, *tests, *others]))
    if leaked := _checksums(passages) & _checksums(tests):
        name = next(p.name for p in tests if _checksums([p]) & leaked)
        raise VarroError(f"{name} is given both for training and as a test. Test on other works.")
    gold = [sentence for passage in tests for sentence in _annotated(passage)]
    treebank = collect(map(_annotated, passages), morphology)
    words = int((treebank.tag_ids >= 0).sum())
    if words < _FEWEST_WORDS:
        raise VarroError(
            f"There are only {words} annotated words to learn from. Give CoNLL-U files with at "
            f"least {_FEWEST_WORDS}; a useful tagger needs tens of thousands."
        )
    running = without_enclitics(concatenate(map(passage_words, others or passages)))
    if others:
        treebank = with_unlabelled(treebank, running)
    tagger = fit(treebank, observe(running, morphology), epochs, seed, Path(output).expanduser())

    score = evaluate(tagger, gold) if gold else None
    settings = {"epochs": epochs, "seed": seed, "words": words}
    accuracy = score.summary if score else {}
    sources = [passage.name for passage in (*passages, *others)]
    save_model(output, Manifest(KIND, settings, sources, licence, accuracy), tagger.arrays())
    learnt = f"Learnt from {words:,} words, and saved as {output}."
    untested = Paragraph(
        "Its accuracy is unknown: give --test with annotated files of other works."
    )
    return Report(
        "A new tagger",
        f"{learnt} {score.headline}" if score else learnt,
        {**accuracy, "model": os.fspath(output), "training_words": words},
        score.blocks if score else [untested],
        sign(
            "train tagger", [*passages, *others, *tests], settings, [load_model(output, KIND)], seed
        ),
    )


def fit(
    treebank: Treebank,
    usage: Usage,
    epochs: int,
    seed: int,
    output: Path,
    initialise: "Initialiser | None" = None,
) -> Tagger:
    """Its checkpoints are kept beside ``output``."""
    from varro.grammar.training.trainable import learn

    examples = prepare(treebank, usage)
    network = learn(examples, epochs, seed, output, initialise)
    tables = treebank.tags, treebank.lemmas, examples.rules
    return Tagger(treebank.morphology, *tables, examples.lexicon, usage, network)


def without_enclitics(words: WordSequence) -> WordSequence:
    return words.split(lambda forms: [sure_split(form) for form in forms])[0]


def _check(output: str | os.PathLike[str], epochs: int, seed: int) -> None:
    require("neural")
    if epochs < 1 or not 0 <= seed < 2**63:
        raise VarroError("The epochs must be 1 or more, and the seed 0 or more.")
    path = check_writable(output)
    if path.exists() and path.suffix in (".conllu", ".conllup", ".txt", ".tess", ".xml"):
        raise VarroError(f"{path} is a text, which the model would replace. Name another file.")


def _load(texts: list[TextSource], reading: Reading) -> list[Passage]:
    listed = [texts] if isinstance(texts, str | os.PathLike | Passage) else texts
    return list(load_corpus(listed, **reading))


def _language(passages: list[Passage]) -> Language:
    first = passages[0]
    for passage in passages:
        if passage.language != first.language:
            raise VarroError(
                f"{first.name} is {first.language.title()}, but {passage.name} is "
                f"{passage.language.title()}. A tagger learns one language."
            )
    return first.work.language


def _annotated(passage: Passage) -> list[Sentence]:
    read_tagging(passage)  # refuses a text without annotation
    return passage_sentences(passage)[0]


def _checksums(passages: list[Passage]) -> set[str]:
    return {source.sha256 for passage in passages for source in passage.work.sources}

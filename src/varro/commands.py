"""Where each command lives. The package and the command line both load them from here, lazily."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple


class Command(NamedTuple):
    module: str
    function: str
    summary: str

    def load(self) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(import_module(self.module), self.function)
        return function


COMMANDS = {
    command.function: command
    for command in (
        Command("varro.analysis", "analyse", "Report everything that applies to a text."),
        Command("varro.web", "serve", "Open the workbench in your browser."),
        Command("varro.library", "library", "List, search and download Latin and Greek texts."),
        Command("varro.authorship", "attribute", "Say whose style a text is, how surely, and why."),
        Command("varro.authorship.verification", "verify", "Test whether a text is by one author."),
        Command("varro.authorship", "hands", "Ask how many hands wrote a collection."),
        Command("varro.readers.command", "read", "Show a text as Varro reads it."),
        Command("varro.metre", "scan", "Scan verse."),
        Command("varro.rhythm", "rhythm", "Show the clausulae, cursus and hiatus of prose."),
        Command("varro.surprisal", "surprise", "Find the unexpected verses or sentences."),
        Command("varro.parsing", "tag", "Give each word its lemma and grammar."),
        Command("varro.intertext.searching", "search", "Find words, lemmas and phrases."),
        Command("varro.intertext.echoing", "echoes", "Find the passages that a text may recall."),
        Command("varro.stylometry", "features", "Count the features of style in texts."),
        Command("varro.stylometry", "compare", "Measure and draw how texts differ."),
        Command("varro.stylometry", "classify", "Learn and predict labels such as genre."),
        Command("varro.neural", "explain", "Show which syllables sway a network."),
        Command("varro.neural", "embeddings", "Show what a network has learned of syllables."),
        Command("varro.generation", "generate", "Write new Latin in an author's style."),
        Command("varro.generation", "fill", "Suggest the word that a Latin verse has lost."),
        Command("varro.generation", "judge", "Check Latin for metre, words, borrowings and style."),
        Command("varro.generation", "survey", "Make or score a blind survey of generated Latin."),
    )
}

TRAINERS = {
    "profiles": Command("varro.authorship", "train_profiles", "Learn your own candidate authors."),
    "tagger": Command("varro.grammar", "train_tagger", "Learn a tagger from CoNLL-U files."),
    "additive": Command("varro.neural", "train_additive", "Train the self-explaining network."),
    "cnn": Command("varro.neural", "train_cnn", "Train Nagy's convolutional network."),
    "lstm": Command("varro.neural", "train_lstm", "Train Nagy's recurrent network."),
    "generator": Command("varro.generation", "train_generator", "Teach the generator an author."),
    "base-generator": Command("varro.generation", "train_base_generator", "Pre-train a generator."),
    "character": Command("varro.generation", "train_character", "Train Behr's character model."),
    "masked": Command("varro.generation", "train_masked", "Tune a masked language model."),
    "lora": Command("varro.generation", "train_lora", "Tune a causal language model with LoRA."),
}


def train(kind: str, *texts: Any, **options: Any) -> Any:
    """Train a model of ``kind`` on ``texts`` and save it as ``output``."""
    from varro.errors import VarroError

    if kind not in TRAINERS:
        raise VarroError(f"Varro cannot train '{kind}'. Choose from: {', '.join(TRAINERS)}.")
    return TRAINERS[kind].load()(*texts, **options)

"""`varro generate`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, get_args

from varro.catalogue.authors import canonical_author
from varro.errors import VarroError
from varro.generation.backends.choice import (
    BACKENDS,
    DEFAULT_BASES,
    Backend,
    Sampling,
    model_file,
    proposer,
)
from varro.generation.composing.filtering import ProposalFilter
from varro.generation.composing.openings import check_prompt
from varro.generation.composing.request import Form, Request, chosen_form, known_author
from varro.generation.known import KnownLatin
from varro.generation.transformer.model import KIND, Generator, shipped_generator
from varro.generation.transformer.writer import Writer
from varro.grammar import licence_note, load_tagger
from varro.models import ModelFile
from varro.report import Report, Table, sign
from varro.support.options import check_choice, check_range, chosen_seed
from varro.support.phrasing import counted
from varro.support.progress import track

_USUAL_LINES = {"prose": 5, "sapphic": 8}
_NOUNS = {"prose": "sentence", "elegiac": "elegiac line", "sapphic": "Sapphic line"}
_ELEGISTS = ("Ovid", "Propertius", "Tibullus", "Martial")
_HEXAMETRISTS = ("Vergil", "Lucretius", "Lucan", "Statius", "Horace", "Juvenal", "Silius Italicus")


def generate(
    *,
    author: str,
    prompt: str = "",
    include: Sequence[str] | None = None,
    lines: int | None = None,
    words: int | None = None,
    form: Form | None = None,
    seed: int | None = None,
    temperature: float = 0.8,
    guidance: float = 0.5,
    grammar: float = 1,
    allow_borrowing: bool = False,
    backend: Backend | None = None,
    model: str | os.PathLike[str] | None = None,
    sampling: Sampling = "top-k",
    top_k: int = 50,
    attempts: int = 60,
    url: str | None = None,
    timeout: float = 60,
    on_line: Callable[[str], None] | None = None,
) -> Report:
    """Write new Latin in an author's style. Verse scans, and no five words in a row are copied.

    Args:
        author: Caesar, Cicero, Livy, Seneca, Tacitus, Catullus, Horace, Lucan, Lucretius, Martial,
            Ovid, Statius or Vergil; or an author that your --model knows.
        prompt: The opening words. In verse, / begins a new line.
        include: Words that must appear, as you spell them: one to a line or sentence.
        lines: How many verses (10 by default), or sentences of prose (5).
        words: Instead of --lines: go on until there are this many words.
        form: The metre, or prose. By default, the one that the author wrote most.
        seed: The same seed gives the same text. By default, a new one each time.
        temperature: Lower is safer and plainer; higher is bolder.
        guidance: How far Varro's transformer exaggerates the author's habits. 0 is not at all.
        grammar: How strongly it prefers what construes. 0 is not at all, and twice as fast.
        allow_borrowing: Let runs of five words or more be copied from Latin literature.
        backend: Varro's transformer (the default), a masked language model, a causal one with LoRA,
            or a chat model. Only chat sends text to a server.
        model: A file from `varro train`. For masked and lora also a Hugging Face name or folder;
            for chat, the server's name for the model.
        sampling: How a masked model writes: from left to right, or by Gibbs sampling.
        top_k: Masked and lora models choose among this many likeliest tokens.
        attempts: How often the other back ends may try for each line.
        url: The chat server, such as http://localhost:8080/v1. By default OPENAI_BASE_URL, or
            else OpenAI's. OPENAI_API_KEY is sent to that default alone.
        timeout: How many seconds to wait for each of the chat server's answers.
        on_line: Called with each line as soon as it is written.
    """
    for name, value, *limits in (
        ("lines", lines, 1, 10_000),
        ("words", words, 1, 100_000),
        ("temperature", temperature, 0.1, 2),
        ("guidance", guidance, 0, 3),
        ("grammar", grammar, 0, 3),
        ("top-k", top_k, 1, 100_000),
        ("attempts", attempts, 1, 10_000),
        ("timeout", timeout, 0.1, 3600),
    ):
        check_range(name, value, *limits)
    check_choice("backend", backend, get_args(Backend))
    check_choice("form", form, get_args(Form))
    check_choice("sampling", sampling, get_args(Sampling))
    if lines and words:
        raise VarroError("Give --lines or --words, not both.")
    if url and backend != "chat":
        raise VarroError("--url is for a chat model. Add --backend chat to send your prompt there.")

    file = model_file(backend, model)
    name, form = _author_and_form(author, form, file)
    lines = lines or (None if words else _USUAL_LINES.get(form, 10))
    seed = chosen_seed(seed)
    typed = include if isinstance(include, str) else " ".join(include or ())
    required = tuple(typed.replace(",", " ").split())
    request = Request(
        name, form, prompt, lines, words, seed, temperature, allow_borrowing, required
    )
    check_prompt(request)

    kind = file.manifest.kind if file else str(backend)
    if sampling == "gibbs" and kind != "masked":
        raise VarroError("Only a masked model samples by Gibbs. Add --backend masked.")
    settings: dict[str, Any] = {"backend": BACKENDS.get(kind, kind)}
    writer: Writer | ProposalFilter
    if file and kind == KIND:
        generator = Generator(file) if model else shipped_generator()
        writer = Writer(generator, request, guidance, grammar)
        settings |= {"guidance": guidance, "grammar": grammar}
    elif required:
        raise VarroError("Only Varro's own transformer takes --include. Put the words in --prompt.")
    else:
        propose, chosen = proposer(kind, file, model, sampling, top_k, url, timeout)
        known = KnownLatin(file.arrays if file else None)
        writer = ProposalFilter(propose, request, known, attempts)
        settings |= chosen
    # Lines that appear as they are written need no bar.
    for line in writer.write() if on_line else track(writer.write(), "Writing", lines):
        if on_line:
            on_line(line)
    return _report(writer, settings, file, streamed=on_line is not None)


def _author_and_form(author: str, form: Form | None, file: ModelFile | None) -> tuple[str, Form]:
    if file:
        name = known_author(author, authors := file.manifest.settings["authors"])
        return name, chosen_form(name, authors[name], form)
    if not (name := canonical_author(author)):
        raise VarroError("Name an author with --author.")
    usual: Form = "hexameter" if name in _HEXAMETRISTS else "prose"
    return name, form or ("elegiac" if name in _ELEGISTS else usual)


def _report(
    writer: Writer | ProposalFilter,
    settings: dict[str, Any],
    file: ModelFile | None,
    streamed: bool,
) -> Report:
    request, lines = writer.request, writer.draft.lines
    label = f"generated in the style of {request.author}"
    columns: dict[str, Sequence[str]] = {
        "text": lines,
        "metre": [request.metre(line) for line in range(len(lines))],
        "origin": [label] * len(lines),
    }
    summary = {
        "generated": True,
        "author": request.author,
        "form": request.form,
        "backend": settings["backend"],
        "lines": len(lines),
        "words": len(writer.draft.words),
        "seed": request.seed,
        **({"attempts": writer.attempts} if isinstance(writer, ProposalFilter) else {}),
    }
    asked = {name: value for name, value in asdict(request).items() if value and name != "seed"}
    warnings = []
    if file is None and (kind := settings["backend"]) in DEFAULT_BASES:
        warnings.append(
            f"The model is not tuned on {request.author}. `varro train {kind}` tunes it."
        )
    tagger = load_tagger().file if settings.get("grammar") else None
    return Report(
        "Generated Latin",
        f"{counted(len(lines), _NOUNS.get(request.form, request.form))}, {label}. This is no "
        f"ancient text, and its grammar and sense may be faulty. {licence_note(tagger)}".strip(),
        summary,
        [Table("lines", columns, terminal_rows=0 if streamed else None, shown=["text"])],
        sign("generate", [], asked | settings, list(filter(None, (file, tagger))), request.seed),
        warnings,
    )

"""Behr (2023): each back end writes for the dissertation's four authors, from its prompt.

python -m papers.behr --folder behr [--quick] [--url http://localhost:8000/v1 --chat MODEL]

The dissertation asked two Latinists to name the author. Here `varro.judge` does, and the samples
are saved as JSON, from which `varro survey --generated` makes the questionnaire for readers.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import varro
from training.data import collection

PROMPT = "Olim sapiens vir nomine Rufo erat"
METRICAL_PROMPT = "Olim vir sapiens"  # the dissertation's own cannot begin a hexameter
TEXTS = {
    "Cicero": "cicero.de_officiis.*",
    "Caesar": "caesar.de_bello_gallico.part.[1-4].*",
    "Vergil": "vergil.aeneid.part.[1-5].*",
    "Ovid": "ovid.metamorphoses.part.[1-5].*",
}
POETS = ("Vergil", "Ovid")
# The share of the dissertation's readers who recognised each author
PUBLISHED = {"character": (0.5, 1, 0, 0), "masked": (1, 1, 0, 0), "chat": (0.5, 1, 0, 0)}
QUICK = {
    "character": {"steps": 150, "batch_size": 8, "width": 64, "layers": 2},
    "masked": {"steps": 10, "batch_size": 4, "block": 48},
    "lora": {"steps": 60, "batch_size": 4},
}


def texts_of(author: str) -> list[Path]:
    return sorted(collection("tesserae-latin").rglob(TEXTS[author]))


def trained(kind: str, author: str, options: argparse.Namespace) -> Path:
    """A model, trained unless it is in the folder already. One LoRA model serves all four."""
    authors = list(TEXTS) if kind == "lora" else [author]
    path = options.folder / f"{kind}-{'-'.join(authors)}.safetensors"
    if not path.exists():
        settings = dict(QUICK[kind]) if options.quick else {}
        settings |= {"base": options.masked} if kind == "masked" and options.masked else {}
        texts = [text for name in authors for text in texts_of(name)]
        print(varro.train(kind, *texts, output=path, **settings).tables["history"])
    return path


def back_end(kind: str, author: str, options: argparse.Namespace) -> dict[str, Any]:
    if kind == "chat":
        return {"backend": "chat", "model": options.chat, "url": options.url, "timeout": 300}
    return {} if kind == "transformer" else {"model": trained(kind, author, options)}


def compare(kind: str, options: argparse.Namespace) -> Iterator[str]:
    for author in options.authors:
        verse, place = author in POETS, list(TEXTS).index(author)
        try:
            report = varro.generate(
                author=author,
                prompt=METRICAL_PROMPT if verse else PROMPT,
                form="hexameter" if verse else "prose",
                lines=options.lines if verse else None,
                words=None if verse else 7 * options.lines,
                seed=0,
                attempts=options.attempts,
                **back_end(kind, author, options),
            )
        except varro.VarroError as error:
            yield f"{kind}, {author}: {error}"
            continue
        sample = options.folder / f"{kind}-{author}.txt"
        report.save(sample.with_suffix(".json"))
        sample.write_text("\n".join(report.tables["lines"].text), "utf-8")
        judged = varro.judge(sample, language="latin", form="verse" if verse else "prose")
        ranking = list(judged.tables["candidates"].author)
        rank = ranking.index(author) + 1 if author in ranking else "nowhere"
        published = f"{PUBLISHED[kind][place]:.0%}" if kind in PUBLISHED else "none"
        yield (
            f"{kind}, {author}: ranked {rank} of {len(ranking)}; "
            f"{report.summary.get('attempts', 1)} attempts; "
            f"longest borrowing {judged.summary['longest_borrowing']}; "
            f"readers in the dissertation: {published}\n{sample.read_text('utf-8')}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, required=True, help="for models and samples")
    parser.add_argument("--quick", action="store_true", help="train for minutes, not for hours")
    parser.add_argument("--kinds", nargs="+", default=["transformer", *QUICK, "chat"])
    parser.add_argument("--authors", nargs="+", default=list(TEXTS), choices=TEXTS)
    parser.add_argument("--lines", type=int, default=8)
    parser.add_argument("--attempts", type=int, default=60)
    parser.add_argument("--masked", help="the masked model to tune")
    parser.add_argument("--chat", help="the chat model; without it, chat is left out")
    parser.add_argument("--url", help="the chat server")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    try:
        varro.generate(author="Vergil", prompt=PROMPT)
    except varro.VarroError as error:
        print(f"{error}\nThe poets begin instead from '{METRICAL_PROMPT}'.\n")
    for kind in options.kinds:
        for result in compare(kind, options) if kind != "chat" or options.chat else ():
            print(result, end="\n\n", flush=True)


if __name__ == "__main__":
    main()

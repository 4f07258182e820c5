"""Rebuilds the list of common words, by which attribution tells names from vocabulary."""

from collections import Counter, defaultdict
from itertools import groupby

import numpy as np

from training.data import collection
from varro.features.words import split_enclitics
from varro.languages import LANGUAGES
from varro.models import Manifest, pack_strings, save_model, shipped
from varro.readers import load, normalise, text_files


def common_words(language: str) -> list[str]:
    """Folded words that two authors use, and that are mostly in lower case inside a line."""
    lower_case: Counter[str] = Counter()
    users: Counter[str] = Counter()
    files = text_files(collection(f"tesserae-{language}"))
    for _, works in groupby(files, lambda file: file.name.split(".")[0]):
        spellings: Counter[str] = Counter()
        for file in works:
            text = load(file, language=language)
            inside = np.ones(len(text.word_ids) + 1, bool)
            inside[text.line_starts] = inside[text.sentence_starts] = False
            spellings.update(np.array(text.spellings, object)[inside[:-1]])
        balance: defaultdict[str, int] = defaultdict(int)
        hosts = split_enclitics(list(map(normalise, spellings)), LANGUAGES[language])
        for (host, _), (spelling, count) in zip(hosts, spellings.items(), strict=True):
            balance[host] += count if spelling.islower() else -count
        lower_case.update(balance)
        users.update(word for word, count in balance.items() if count > 0)
    common = (word for word in users if users[word] >= 2 and lower_case[word] > 0)
    return sorted(word for word in common if word and word.isascii() == (language == "latin"))


def main() -> None:
    manifest = Manifest(
        "word list",
        sources=["Tesserae Project, CLTK edition (UB Public License 1.0)"],
        licence="CC BY-SA 4.0",
    )
    lists = {language: pack_strings(common_words(language)) for language in ("latin", "greek")}
    save_model(shipped("common-words"), manifest, lists)


if __name__ == "__main__":
    main()

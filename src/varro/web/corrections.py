"""Each text's corrected scansions, kept as a file that ``--corrections`` takes."""

import re
from collections.abc import Mapping, Sequence

from varro.errors import VarroError
from varro.support.atomic import write_atomically
from varro.web.files import Input, UserFiles

_PART = re.compile(r"[^#\x00-\x1f\x85\u2028\u2029\ud800-\udfff]{1,200}")


class Corrections:
    def __init__(self, user_files: UserFiles) -> None:
        self.file = user_files.corrections_file

    def of(self, text: Input) -> dict[str, str]:
        """Each corrected line's citation, and what was said of it."""
        file = self.file(text.id)
        rows = file.read_text("utf-8-sig").splitlines() if file.exists() else []
        parts = (row.partition("#")[0].rpartition(":") for row in rows)
        return {ref.strip(): ruling.strip() for ref, colon, ruling in parts if colon}

    def set(self, text: Input, ref: str, ruling: str | None) -> None:
        """Correct a line or, with no ruling, leave it to the scanner again."""
        changed = self.of(text) | {ref: ruling}
        self.replace(text, {ref: said for ref, said in changed.items() if said})

    def replace(self, text: Input, rulings: Mapping[str, str]) -> None:
        if rulings:
            write_atomically(self.file(text.id), written(rulings).encode())
        else:
            self.file(text.id).unlink(missing_ok=True)

    def together(self, texts: Sequence[Input]) -> str:
        """One file for all of ``texts``. With several, a heading says whose each row is."""
        return "".join(
            f"[{text.title}]\n{written(rulings)}" if len(texts) > 1 else written(rulings)
            for text in texts
            if (rulings := self.of(text))
        )


def written(rulings: Mapping[str, str]) -> str:
    return "".join(f"{ref}: {ruling}\n" for ref, ruling in rulings.items())


def check_ruling(ref: object, ruling: object) -> tuple[str, str]:
    """Neither may hold what would end or split a row of the file."""
    if not (isinstance(ref, str) and _PART.fullmatch(ref)):
        raise VarroError("That line's citation cannot be written in a file of corrections.")
    if not (isinstance(ruling, str) and _PART.fullmatch(ruling.strip()) and ":" not in ruling):
        raise VarroError("Give feet (DSSSD), quantities (-uu--), a metre, or words with macrons.")
    return ref, ruling.strip()

"""Finds damaged editions by their unknown words.

A word list that was learnt from an edition knows that edition's errors, so a word counts as known
here only if other authors use it. Dialect and subject make words unknown too: up to a fifth of
Callimachus's are. So what is counted is the unknown words that look like misprints of known ones.
"""

import re
from collections import Counter
from collections.abc import Sequence

from training.library.identity import FoundWork, length
from training.library.survey import Copy

_KNOWN = 3  # authors use the word: this one, and more than one who may be quoting
_COMMON = 15  # authors
# What a scanner reads, and what was printed. Forms are normalised: u stands for v too.
_MISREADINGS = [("rn", "m"), ("cl", "d"), ("li", "h"), ("ii", "u"), ("ri", "n"), ("c", "e")]
_MISREADINGS += [("i", "l"), ("l", "i"), ("n", "u"), ("f", "s"), ("b", "h")]
# Words that begin compounds or end them, so that two in one are no fault.
_AFFIXES = re.compile(
    r"(ante|circum|contra|inter|intro|per|post|prae|praeter|pro|sub|subter|super|supra|trans|con"
    r"|dis|semi|multi|omni|archi|anti|bene|male).*|.*(que|que|cumque|met|st)"
)
_GREEK_WITHOUT_ACCENT = re.compile("[α-ω]{4,}")


class Misprints:
    def __init__(self, works: Sequence[FoundWork]) -> None:
        by_author: dict[str, list[Copy]] = {}
        for work in works:
            by_author.setdefault(work.author, []).extend(c for e in work.editions for c in e)
        self.authors: Counter[str] = Counter()
        for copies in by_author.values():
            self.authors.update(set().union(*(copy.forms.split(" ") for copy in copies)))
        self.common = {form for form, count in self.authors.items() if count >= _COMMON}
        greek = [form for form in self.common if not form.isascii()]
        self.common_bare = set(map(_bare, greek))
        self.found = {f for f, n in self.authors.items() if n < _KNOWN and self._is_misprint(f)}

    def damage(self, edition, work):
        share = self.of(edition).total() / length(edition)
        return (
            f"has misprinted or fused words, at least {share:.1%} of them"
            if share > 0.008 and self.of(edition).total() > 20
            else ""
        )

    def of(self, edition: Sequence[Copy]) -> Counter[str]:
        words: Counter[str] = Counter()
        for copy in edition:
            pairs = zip(copy.forms.split(" "), copy.counts.tolist(), strict=True)
            words.update({form: count for form, count in pairs if form in self.found})
        return words

    def _is_misprint(self, form: str) -> bool:
        cuts = (i for i in range(3, len(form) - 2) if form[:i] in self.common)
        if not form.isascii():
            return bool(_GREEK_WITHOUT_ACCENT.fullmatch(form)) or any(
                _bare(form[i:]) in self.common_bare for i in cuts if len(form) - i > 3
            )
        if not _AFFIXES.fullmatch(form) and any(
            form[i:] in self.common for i in cuts if len(form) > 8
        ):
            return True
        return len(form) > 4 and any(
            form.replace(read, printed, 1) in self.common
            for read, printed in _MISREADINGS
            if read in form
        )


def _bare(form):
    import unicodedata

    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", form))

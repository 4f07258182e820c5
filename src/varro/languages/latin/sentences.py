"""Where Latin sentences end. Capitals are not relied on: editions differ, and some have none."""

import re
from collections.abc import Iterator

from varro.languages.latin.spelling import normalise

_MONTHS = "ian feb febr mar mart apr mai iun iul quint quinct sext sextil aug sept oct nou dec"
_DAYS = "kal kalend prid"
_PRAENOMINA = "ap app cn gn mam ser sp ti tib"
_OFFICES = "cos coss procos imp pr propr praet tr trib pl aed leg pont max resp pub publ"
_ABBREVIATIONS = frozenset(f"{_MONTHS} {_DAYS} {_PRAENOMINA} {_OFFICES} cf scil".split())
_ONE_LETTER_WORDS = frozenset("iuxo")  # the rest are praenomina, or as in "a. d." and "res p."

# A stop with any closing quotes; not a lacuna's dots or those in "1.2".
_STOP = re.compile(r"[.?!](?:(?<!\.)|(?<!\.\.)(?<!\. \.)(?! ?\.|\d))[?!]*[\"'’”»)\]]*")
_LAST_WORD = re.compile(r"[\w\u0300-\u036f\[\]<>]*")  # matched on reversed text
_DATE = re.compile(
    r"\s*(?:(?:[kc]al(?:end\w*)?|k|non|id)\.|[kc]alendas|nonas|idus)\s*"
    r"(?:[ij]an|feb|ma[rij]|apr|[ij][uv][nl]|q[uv]in|sex|a[uv]g|sep|oct|no[uv]|dec|interc)",
    re.IGNORECASE,
)
_VERB_OF_SAYING = re.compile(r"[\s,]*(?:inq[uv](?:it|am|is|i[uv]nt)|ait)\b", re.IGNORECASE)


def sentence_ends(text: str) -> Iterator[int]:
    """The offset after each sentence."""
    for stop in _STOP.finditer(text):
        start, end = stop.span()
        if text[start] == ".":
            if not _abbreviates(text, start):
                yield end
        elif not _VERB_OF_SAYING.match(text, end):
            yield end


def _abbreviates(text: str, stop: int) -> bool:
    before = text[max(stop - 16, 0) : stop]
    if before[-3:].lower().strip() in ("m'", "m’", "mʼ"):  # Manius
        return True
    reversed_word = _LAST_WORD.match(before[::-1])
    spelling = reversed_word[0][::-1] if reversed_word else ""
    word = normalise(spelling)
    if len(word) == 1 and word not in _ONE_LETTER_WORDS:
        return True
    if word == "sex":  # Sextus, or six
        return not spelling.islower()
    if word in ("non", "id"):
        return bool(_DATE.match(text, stop - len(spelling)))
    return word in _ABBREVIATIONS or (not word.strip("iux") and bool(_DATE.match(text, stop + 1)))

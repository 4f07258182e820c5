"""Plain text, as people copy it from a site, a PDF or their own typing."""

from varro.languages import GREEK
from varro.readers.parsed import ParsedText
from varro.readers.plain import numbers, sites, speakers, titles, translation, wrapping
from varro.readers.plain.prose import cite_prose
from varro.readers.plain.rows import split_rows
from varro.readers.plain.verse import cite_verse
from varro.text import Form, LanguageName


def read(
    text: str, form: Form | None, language: LanguageName | None, first_line: int | None = None
) -> ParsedText:
    parsed, keep_greek = ParsedText(), language in (None, GREEK.name)
    text = speakers.without_braced_labels(sites.without_markup(text, parsed), parsed)
    text = text if form == "prose" else wrapping.divide_at_slashes(text)
    text = translation.without_second_column(text, parsed, keep_greek)
    text = numbers.without_footnote_marks(translation.without_remarks(text, parsed), parsed)
    rows = split_rows(text)
    for row in rows:
        numbers.detach_number(row)
    titles.mark_non_text(rows, keep_greek)
    body = [row for row in rows if not row.kind]
    wrapped = form != "verse" and wrapping.is_wrapped(body)
    parsed.form = form = form or (
        "prose" if wrapped or wrapping.has_long_lines([row.text for row in body]) else "verse"
    )
    if form == "prose":
        titles.mark_headings_in_prose(rows)
        numbers.restore_section_numbers([row for row in rows if not row.kind], wrapped, parsed)
    numbers.settle_lone_numbers(rows, form)
    speakers.remove_labels(rows, form, parsed)
    for row in rows:
        if row.kind:
            parsed.put_aside(row.kind, row.printed, row.place)
    if form == "verse":
        cite_verse(wrapping.join_turned_lines(rows), parsed, first_line)
    else:
        cite_prose(wrapping.join_paragraphs(rows) if wrapped else rows, parsed)
    return parsed

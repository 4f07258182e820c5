"""Plain text, as people copy it from a site, a PDF or their own typing."""

from varro.readers.draft import Draft
from varro.readers.plain import furniture, numbers, sites, speakers, translation, wrapping
from varro.readers.plain.prose import cite_prose
from varro.readers.plain.rows import split_rows
from varro.readers.plain.verse import cite_verse
from varro.text import Form


def read(text: str, form: Form | None = None) -> Draft:
    draft = Draft()
    text = translation.without_second_column(sites.without_markup(text), draft)
    text = numbers.without_footnote_marks(translation.without_remarks(text, draft), draft)
    rows = split_rows(text if form == "prose" else wrapping.divide_at_slashes(text))
    for row in rows:
        numbers.detach_number(row)
    furniture.mark_furniture(rows)
    body = [row for row in rows if not row.kind]
    wrapped = form != "verse" and wrapping.is_wrapped(body)
    draft.form = form = form or (
        "prose" if wrapped or wrapping.has_long_lines([row.text for row in body]) else "verse"
    )
    if form == "prose":
        furniture.mark_headings_in_prose(rows)
        numbers.restore_section_numbers([row for row in rows if not row.kind], wrapped, draft)
    numbers.settle_lone_numbers(rows, form)
    labels = speakers.remove_labels(rows, form)
    for row in rows:
        if row.kind:
            draft.put_aside(row.kind, row.printed)
    for label in labels:
        draft.put_aside("speaker", label)
    if form == "verse":
        cite_verse(rows, draft)
    else:
        cite_prose(wrapping.join_paragraphs(rows) if wrapped else rows, draft)
    return draft

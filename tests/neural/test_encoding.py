import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from varro import VarroError
from varro.neural.encoding import blocks, metrons
from varro.neural.encoding.grids import END, PAD, UNKNOWN, PlaceEncoder, TokenEncoder
from varro.neural.encoding.verse import read_verse
from varro.readers import load, parse

FIGURE_2 = {
    "Ecce Lichan trepidum latitantem rupe cauata": (
        "ek+A+L+S ke+WC li+S kan+A+L+SC tre+S pi dum+A+L+SC la ti tan+A+L+S tem+L+DI ru+A+L+S "
        "pe+WC ka wa+A+L+S ta+L"
    ),
    "Adspicit, utque dolor rabiem conlegerat omnem,": (
        "ad+A+L+S spi kit+DI ut+A+L+S kwe+WC do+S lor+A+L+SC ra+S bi em+A+L+SC kon+L le+A+L+S "
        "ge rat+DI om+A+L+S nem+L"
    ),
    '"Tune, Licha", dixit "feralia dona dedisti?': (
        "tu+A+L+S ne+WC li+S ka+A+L+SC dik+L+S sit+A+L+SC fe+L ra+A+L+S li a+DI do+A+L+S na+WC "
        "de dis+A+L+S ti+L"
    ),
}
ARMA = "Arma virumque cano, Troiae qui primus ab oris"
LITORA = "litora, multum ille et terris iactatus et alto"
COUPLET = "Arma gravi numero violentaque bella parabam\nedere, materia conveniente modis."


def verse_of(*lines):
    return read_verse([parse("\n".join(lines), form="verse", language="latin")])


def tokens(verse):
    return [" ".join(s.token for s in verse.syllables(row)) for row in range(len(verse))]


def test_the_papers_figure_2_from_raw_text():
    assert tokens(verse_of(*FIGURE_2)) == list(FIGURE_2.values())


def test_the_papers_figure_2_from_pedecerto(data):
    lichas = load(data / "pedecerto" / "OV-meta.xml", passage="9.211-213")
    assert tokens(read_verse([lichas])) == list(FIGURE_2.values())


@pytest.mark.parametrize(
    ("line", "part"),
    [
        (LITORA, "ra+DI mul+A+L+S+SY til+L+S+SY let+A+L+S+SC ter+L+S"),
        ("Monstrum horrendum, informe, ingens, cui lumen ademptum", "mons+A+L+S+SY tror+L ren"),
        ("Ad quem tum Iuno supplex his vocibus usa est", "bus+DI u+A+L+S sast+L"),
        (ARMA, "tro+L+S jae+A+L+SC"),  # the paper's software has troi.ae
        ("Progeniem sed enim Troiano a sanguine duci", "san+A+L+S gwi ne+DI"),  # and sang.wi.ne
    ],
)
def test_elision_and_the_known_slips(line, part):
    assert part in tokens(verse_of(line))[0]


def test_a_pentameter_has_pedecertos_places():
    places = "".join(syllable.place for syllable in verse_of(COUPLET).syllables(1))
    assert places == "1A1b1c2A2b2c3A4A4b4c5A5b5c6X"


@pytest.mark.parametrize("file", ["VERG-geor", "OV-amo1"])
def test_raw_text_gets_the_tokens_of_pedecertos_scansion(data, file):
    scanned = load(data / "pedecerto" / f"{file}.xml")[:400]
    theirs, ours = (tokens(v) for v in (read_verse([scanned]), verse_of(*scanned.lines)))
    assert len(set(theirs) & set(ours)) > 0.97 * len(theirs)


def test_the_metrons_of_the_aeneids_first_line():
    metron, channels = metrons.encode(verse_of(ARMA))
    assert metron[:6].tolist() == [0, 1, 1, 2, 3, 3]
    assert len(channels) == 12
    expected = [
        (1, 0.4, 0.2727, 1, 0, 0, 0, 0, 0),
        (0.0606, 0.1, 1, 0, 0, 0, 1, 0, 0),
        (0.2727, 0.8, 0.0606, 1, 0, 0, 0, 0, 0),
        (0.2557, 0.35, 1, 0, 0, 0, 1, 1, 0),
    ]
    np.testing.assert_allclose(channels[:4], expected, atol=1e-4)


def test_a_row_is_two_pads_the_syllables_and_eol():
    verse, encoder = verse_of(ARMA, LITORA), TokenEncoder("syllables")
    encoder.learn(verse, np.array([0]))
    first, second = encoder.encode(verse).inputs[..., 0]
    assert [encoder.vocabulary[i] for i in first[2:17]] == tokens(verse)[0].split()
    assert first[[0, 1, 17, 18, 19]].tolist() == [PAD, PAD, END, PAD, PAD]
    assert second[2] == UNKNOWN  # only the first line was learned


@pytest.mark.parametrize("encoder", [TokenEncoder("metre"), PlaceEncoder("metre")])
def test_the_metre_encoding_hears_no_sound(encoder):
    one = "litora felices longos fatalia ventos"
    verse = verse_of(one, one, "carmina mortales magnos caelestia dona")
    encoder.learn(verse, np.arange(3))
    rows = encoder.encode(verse).inputs
    assert (rows[0] == rows[2]).all()
    assert UNKNOWN not in rows


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        (LITORA, "li to ra multum ille et ter ris iac ta tus et al to"),
        ("ARMA VIRVMQVE CANO TROIÆ QVI PRIMVS AB ORIS", "AR MA VI RVM QVE CA NO TRO IÆ QVI"),
        (
            unicodedata.normalize("NFD", "Arma virumque canō, Trō<iae> quī prīmus ab ōrīs"),
            "nō Trō<",
        ),
    ],
)
def test_syllables_are_shown_in_the_users_spelling(line, pieces):
    verse = verse_of(line)
    shown = " ".join(verse.line(0)[start:end] for start, end in verse.spans(0))
    assert pieces in unicodedata.normalize("NFC", shown)


def test_spelling_does_not_change_the_encoding():
    plain, capitals = (
        verse_of(LITORA),
        verse_of(LITORA.upper().replace("U", "V").replace("IA", "JA")),
    )
    assert tokens(plain) == tokens(capitals)
    assert plain.fingerprints == capitals.fingerprints


def test_a_line_that_does_not_scan_is_left_out_and_reported():
    verse = verse_of(ARMA, "Hic cursus fuit,", LITORA)
    assert verse.numbers.tolist() == [0, 2]
    assert "1 of 3 lines" in verse.warnings[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae.", "does not scan"),
        ("μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "only Latin"),
    ],
)
def test_what_is_not_latin_verse_is_refused(text, message):
    with pytest.raises(VarroError, match=message):
        read_verse([parse(text)])


def test_a_pedecerto_line_whose_scansion_makes_no_sense_is_left_out():
    def line(*places):
        words = "".join(f'<word sy="{sy}">arma</word>' for sy in places)
        return f'<line name="1" metre="H" pattern="SSSS">{words}</line>'

    good = line(*(f"{foot}A{foot}T" for foot in range(1, 6)), "6A6X")
    lines = good + line("1A1T", "xyz") + line(*["1A1T"] * 12) + good
    text = parse(f"<document><body>{lines}</body></document>", language="latin")
    assert read_verse([text]).numbers.tolist() == [0, 3]


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=4), st.integers(1, 64))
def test_no_window_crosses_from_one_block_into_another(lengths, length):
    ends = np.cumsum([0, *lengths])
    split = blocks.split(
        blocks.AuthorLines(i, range(*ends[i : i + 2])) for i in range(len(lengths))
    )
    assert sorted(line for part in split for line in blocks.lines_of(part)) == list(range(ends[-1]))
    for part in split:
        windows = blocks.windows(part, length)
        assert np.isin(windows.starts[:, None] + np.arange(length), blocks.lines_of(part)).all()
        assert (windows.starts + length <= ends[windows.authors + 1]).all()


def test_the_papers_lines_and_windows(data):
    from benchmarks.neural import nagy_split

    corpus = nagy_split.works()
    assert all(found == published for found, published in nagy_split.counts(corpus).values())
    for work in corpus:
        assert len(work.lines) == work.published_lines
        assert (
            blocks.split([blocks.AuthorLines(0, range(len(work.lines)))]).test[0].lines == work.test
        )
    horace = read_verse([load(file) for file in corpus[3].files])
    assert len(horace) == corpus[3].published_lines
    assert sum(len(horace.spans(row)) for row in range(len(horace))) == len(horace.ids)

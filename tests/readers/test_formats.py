import pytest

from varro import VarroError
from varro.readers import load, parse, read_conllu, read_pedecerto, text_files


def tei(body, doctype=""):
    return (
        f'<?xml version="1.0"?>{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">'
        f"<teiHeader><title>Opus</title></teiHeader><text><body>{body}</body></text></TEI>"
    )


def rows(passage):
    return list(zip(passage.refs, passage.lines, strict=True))


@pytest.mark.parametrize(
    "line",
    [
        "arma <note>so the MSS</note>virumque cano",
        "arma <choice><sic>uiros</sic> <corr>virumque</corr></choice> cano",
        "arma <app><lem>virumque</lem><rdg>viros</rdg></app> cano",
        "arma <del>et</del> vir<add>um</add>que\n <hi>cano</hi><!-- sic -->",
        "<speaker>Poeta</speaker>arma virumque cano",
    ],
)
def test_tei_keeps_only_the_author(line):
    passage = parse(tei(f'<div n="1"><head>Liber I</head><l n="5">{line}</l></div>'))
    assert rows(passage) == [("1.5", "arma virumque cano")]
    assert len(passage.work.set_aside) == 3  # with the header and the heading


def test_tei_line_numbers_gaps_and_lines_deleted_whole():
    body = (
        '<l n="5">arma virumque</l><l><del>cano Troiae</del></l><l><gap/></l>'
        '<l>qui <gap/> oris &dagger;</l><l n="3a">fato</l><l n="W 1">venit</l>'
    )
    passage = parse(tei(body))
    assert passage.refs == ["5", "6", "6a", "7", "3a", "W 1"]
    assert passage.lines[1:4] == ["[cano Troiae]", "* * *", "qui * * * oris †"]


def test_tei_prose_is_cited_by_milestones_and_keeps_its_quoted_verse():
    body = (
        '<div1 type="book" n="2"><p><milestone unit="chapter" n="1"/>'
        '<milestone unit="section" n="1"/>Ita poeta noster <quote><l>arma</l><l>cano</l></quote>.'
        '<milestone unit="section" n="2"/>Sed haec hactenus.<milestone unit="chapter" n="2"/>'
        '<milestone unit="section" n="1"/>Nunc ad rem.</p></div1>'
    )
    passage = parse(f"<TEI.2><text><body>{body}</body></text></TEI.2>")
    assert (passage.form, passage.refs) == ("prose", ["2.1.1", "2.1.2", "2.2.1"])
    assert passage[:1].words == ["ita", "poeta", "noster", "arma", "cano"]


def test_tei_words_broken_by_the_printer_are_joined():
    body = '<p>abstu- <pb/>\nlerat cura-\ntionem ho<lb break="no"/>minum</p>'
    assert parse(tei(body)).lines == ["abstulerat curationem hominum"]


def test_tei_verse_in_line_breaks():
    passage = parse(tei('<p><lb n="1"/>arma virumque <lb n="2"/>cano Troiae</p>'))
    assert (passage.form, rows(passage)) == (
        "verse",
        [("1", "arma virumque"), ("2", "cano Troiae")],
    )


def test_xml_expands_its_own_entities_but_opens_no_file(write):
    assert parse(tei("<l>&w;</l>", '<!DOCTYPE TEI [<!ENTITY w "arma">]>')).words == ["arma"]
    other = write("arcanum", "other.txt").as_uri()
    with pytest.raises(VarroError, match="external"):
        parse(tei("<l>arma &x;</l>", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other}">]>'))
    dtd = write('<!ENTITY x "arcanum">', "other.dtd").as_uri()
    for doctype in (f'SYSTEM "{dtd}"', f'[<!ENTITY % p SYSTEM "{dtd}"> %p;]'):
        with pytest.raises(VarroError, match="external"):
            parse(tei("<l>arma &x;</l>", f"<!DOCTYPE TEI {doctype}>"))


def test_xml_limits_and_faults():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    with pytest.raises(VarroError, match="entities expand"):
        parse(tei("<l>&e9;</l>", f'<!DOCTYPE TEI [<!ENTITY e0 "arma ">{entities}]>'))
    with pytest.raises(VarroError, match="256 elements deep"):
        parse(tei("<div>" * 300 + "</div>" * 300))
    assert parse(tei("<div>" * 250 + "<l>arma</l>" + "</div>" * 250)).words == ["arma"]
    with pytest.raises(VarroError, match="malformed at line 3"):
        parse(tei("\n<l>arma\n</p>"))


@pytest.mark.parametrize(
    ("tags", "refs"),
    [
        (["verg. aen. 8.157", "verg. aen.  8.157a"], ["8.157", "8.157a"]),
        (["juv. 6.365", "juv. 6.O 1"], ["6.365", "6.O 1"]),
        (["Vulgate 1 Samuel.3.1", "Vulgate 1 Samuel.3.2"], ["3.1", "3.2"]),
    ],
)
def test_tess(tags, refs):
    passage = parse(f"<{tags[0]}>\tarma <et>\nvirumque\n\n<{tags[1]}> cano\n")
    assert rows(passage) == list(zip(refs, ["arma <et> virumque", "cano"], strict=True))


def test_tess_prose_has_its_broken_words_joined():
    section = (
        "Numquam virtus sine causa laudanda est, nec umquam beneficium sine gratia promittitur."
    )
    assert parse(f"<sen. 1.1> {section.replace('laud', 'lau-  d')}").lines == [section]


def test_pedecerto(write):
    file = write(
        '<document><head><author>Vergilius</author></head><body><division title="1">'
        '<line name="0|1" metre=""><word>MELIBOEVS</word></line>'
        '<line name="1" meter="H" pattern="DDDS"><word sy="1A1b1c" wb="DI">Tityre,</word>'
        '<word sy="2A" mf="HI">tu</word></line></division></body></document>',
        "eclogue.xml",
    )
    assert rows(load(file)) == [("1.1", "Tityre, tu")]
    words = [("Tityre,", "1A1b1c", "DI", ""), ("tu", "2A", "", "HI")]
    assert read_pedecerto(file) == [("1.1", "H", "DDDS", words)]
    assert load(file.parent).work.scansion() == read_pedecerto(file)


def conllu_row(number, form, misc="_"):
    return f"{number}\t{form}\t{form.lower()}\tX\t_\t_\t_\t_\t_\t{misc}\n"


def test_conllu_keeps_its_sentences(write):
    words = [("1", "Arma"), ("2-3", "virumque"), ("2", "virum"), ("3", "que"), ("3.1", "est")]
    first = "".join(conllu_row(*word) for word in words)
    second = conllu_row(1, "cano", "SpaceAfter=No") + conllu_row(2, "!")
    file = write(f"# sent_id = s1\n{first}\n{second}")
    passage = load(file)
    assert rows(passage) == [("s1", "Arma virumque"), ("2", "cano!")]
    assert passage.sentence_starts.tolist() == [0, 2, 3]
    assert list(load(file.parent).work.treebank()) == list(read_conllu(file))
    assert passage[1:].sentence_starts.tolist() == [0, 1]
    assert [word.lemma for word in next(read_conllu(file)).words] == ["arma", "virum", "que"]


def test_conllu_plus_and_a_faulty_row(write):
    file = write("# global.columns = ID UPOS FORM\n1\tNOUN\tarma\n", "a.conllup")
    (word,) = next(read_conllu(file)).words
    assert (word.form, word.upos, word.lemma) == ("arma", "NOUN", "_")
    with pytest.raises(VarroError, match=r"b\.conllu: Line 2 "):
        load(write(conllu_row(1, "arma") + "virumque cano\n", "b.conllu"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (" \n\ufeff\n", "empty"),
        ("1 2 3", "no words"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.doc"),
        (b"{\\rtf1 arma}", "RTF"),
        (b"\x7fELF\x00\x01", "binary"),
        ("\\begin{verse}\nArma virumque cano\\\\", "LaTeX"),
        ("Arma virumque can?, Tr?iae qu? pr?mus ab ?r?s f?t?", "lost.*'Tr\\?iae' at 1"),
        ("Arma virumque can\ufffd, Tr\ufffdiae qu\ufffd", "Letters were lost"),
        ("aër, Cæsar, poëta".encode("mac_roman"), "Letters were lost"),
        ("Arms and the man I sing, who first from the coasts of Troy", "English"),
        ("Je chante les armes et le héros qui, le premier, des rivages de Troie", "French"),
        ("Waffen besing ich und ihn, der zuerst von Trojas Gestaden", "German"),
        ("Canto le armi e l'uomo che per primo dalle terre di Troia", "Italian"),
        ("Canto las armas y al hombre que de las costas de Troya", "Spanish"),
        ("Битвы и мужа пою, кто в Италию первым из Трои", "alphabet"),
        ("Δεν ξέρω αν θα είναι εύκολο να το διαβάσει", "Modern Greek"),
        ("μήνιν άειδε θεά".encode("cp1253"), "old encoding"),
    ],
)
def test_other_things_are_refused_by_name(write, content, cause):
    with pytest.raises(VarroError, match=rf"text\.txt: .*{cause}"):
        load(write(content))


def test_languages():
    greek = parse("Δαρείου καὶ Παρυσάτιδος γίγνονται παῖδες δύο")
    assert (greek.language, len(greek.words)) == ("greek", 6)
    for latin in ("a", "Sed quid?", "I, sequere Italiam", "quod Graeci ἦθος vocant", "da mi, da"):
        assert parse(latin).language == "latin"
    assert parse("the arms and the man", language="latin").language == "latin"


@pytest.mark.parametrize("name", ["perseus-greek", "pedecerto"])
def test_collections(data, name):
    assert all(load(file).form == "verse" for file in text_files(data / name))


def test_perseus_latin(data):
    faults, passages = [], {}
    for file in text_files(data / "perseus-latin"):
        try:
            passages[file.name[:14]] = load(file)
        except VarroError as error:
            faults.append(str(error))
    assert len(faults) == 2
    assert all("malformed at line" in fault for fault in faults)
    assert len(passages["phi0690.phi003"].select("2.567-588")) == 22
    assert passages["phi0472.phi001"].select("85.1").words[:3] == ["odi", "et", "amo"]
    assert passages["phi0474.phi013"].select("1.1").words[:3] == ["quo", "usque", "tandem"]

"""Authors' names, and whose work each file in a folder is."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Unpack

from varro.errors import VarroError
from varro.readers.folders import text_files
from varro.readers.languages import normalise
from varro.readers.loading import Reading, TextSource, load_corpus
from varro.text import WORD, Passage

# The usual English name, then other names in use.
_NAMES = """
Vergil, Virgil, Vergilius, Virgilius, Vergilius Maro, Virgile, Virgilio
Ovid, Ovidius, Ovidius Naso, Ovide, Ovidio
Horace, Horatius, Horatius Flaccus, Horaz, Orazio
Lucretius, Lucretius Carus, Lucrece, Lukrez, Lucrezio
Catullus, Valerius Catullus, Catulle, Catull, Catullo
Tibullus, Albius Tibullus, Tibulle, Tibull, Tibullo
Propertius, Properce, Properz, Properzio
Lucan, Lucanus, Annaeus Lucanus, Lucain, Lukan, Lucano
Statius, Papinius Statius, Stace, Stazio
Silius Italicus, Silius
Valerius Flaccus
Valerius Maximus
Juvenal, Juvenalis, Junius Juvenalis, Giovenale
Martial, Martialis, Valerius Martialis, Marziale
Persius, Persius Flaccus
Calpurnius Siculus, Calpurnius
Baebius Italicus, Ilias Latina
Claudian, Claudianus, Claudius Claudianus
Rutilius, Rutilius Namatianus
Priscian, Priscianus
Terence, Terentius, Terentius Afer
Cicero, Tullius Cicero, Tully, Ciceron, Cicerone
Caesar, Julius Caesar, Cesar, Cesare
Nepos, Cornelius Nepos
Sallust, Sallustius, Sallustius Crispus
Livy, Livius, Titus Livius Livy, Tite Live, Livio
Seneca, Seneca the Younger, Seneca minor, Annaeus Seneca, Seneca Lucius Annaeus
Seneca the Elder, Elder Seneca, Seneca maior, Seneca rhetor
Pliny the Elder, Elder Pliny, Plinius maior
Pliny the Younger, Younger Pliny, Plinius minor
Curtius, Curtius Rufus
Petronius, Petronius Arbiter
Quintilian, Quintilianus, Fabius Quintilianus
Tacitus, Cornelius Tacitus, Tacite, Tacito
Suetonius, Suetonius Tranquillus, Sueton
Gellius
Tertullian, Tertullianus
Ammianus, Ammianus Marcellinus, Ammian
Jerome, Hieronymus
Augustine, Augustinus
Bede, Beda
Homer, Homerus, Homeros, Omero
Hesiod, Hesiodus, Hesiodos
Apollonius, Apollonius Rhodius, Apollonius of Rhodes, Apollonios
Callimachus, Kallimachos
Theocritus, Theokritos
Nonnus, Nonnos, Nonnus of Panopolis
Aeschylus, Aischylos
Sophocles, Sophokles
Herodotus, Herodotos, Herodot
Thucydides, Thukydides
Plato, Platon
Aristotle, Aristoteles
Isocrates, Isokrates
Plutarch, Plutarchus, Plutarchos
Lucian, Lucianus, Lukian
Josephus, Flavius Josephus
Dionysius of Halicarnassus, Dionysius Halicarnassensis
"""
_PRAENOMEN = re.compile(
    r"^([acdlmpqt]|aulus|caius|decimus|gaius|lucius|marcus|publius|quintus|sextus|titus) "
)
_BOOK_NUMBER = re.compile(
    r"\.part\..*|[\W_]*(book|liber|lib|part)?[\W_]*\d[\d\W_]*$|[\W_]+[IVX]+$", re.IGNORECASE
)


def _key(name: str) -> str:
    return _PRAENOMEN.sub("", " ".join(map(normalise, WORD.findall(name))))


_USUAL_NAMES = {
    _key(name): row.split(",")[0] for row in _NAMES.strip().splitlines() for name in row.split(",")
}


def canonical_author(name: str) -> str:
    """An author's usual English name, or ``name`` itself if Varro knows no other."""
    return _USUAL_NAMES.get(_key(name), name.strip())


def same_author(one: str, other: str) -> bool:
    """Whether two names differ only in language, case or spacing."""
    one, other = (re.sub(r"[\s_]+", " ", canonical_author(n)).casefold() for n in (one, other))
    return one == other


class Authored(NamedTuple):
    author: str | None
    work: str  # the books of one work share this
    passage: Passage


def load_authored(texts: Iterable[TextSource], **reading: Unpack[Reading]) -> list[Authored]:
    """Each text with its author and work, from its subfolder, its name or its header."""
    texts = list(texts)
    places = [place for text in texts for place in _places(text, alone=len(texts) == 1)]
    corpus = load_corpus(texts, **reading)
    return [_identify(*pair) for pair in zip(places, corpus, strict=True)]


def load_authors(
    texts: Iterable[TextSource], otherwise: str | None = None, **reading: Unpack[Reading]
) -> dict[str, dict[str, list[Passage]]]:
    """Texts by author, then by work. One that names no author is by ``otherwise``."""
    authors: dict[str, dict[str, list[Passage]]] = {}
    for author, work, passage in load_authored(texts, **reading):
        author = author or otherwise
        if author is None:
            raise VarroError(
                f"Varro cannot tell who wrote '{passage.work.title}'. Give each author a "
                "subfolder, or name the files Author_Title."
            )
        name = next((known for known in authors if same_author(known, author)), author)
        authors.setdefault(name, {}).setdefault(work, []).append(passage)
    return authors


class _Place(NamedTuple):
    subfolders: tuple[str, ...] = ()  # from the author's own folder down
    wrapper: str | None = None  # a subfolder that holds every file, and so may be no author's


def _places(text: TextSource, alone: bool) -> list[_Place]:
    if isinstance(text, Passage) or not (folder := Path(text).expanduser()).is_dir():
        return [_Place()]
    paths = [file.parent.relative_to(folder).parts for file in text_files(folder)]
    if not alone:  # of several folders, each is an author's, unless it has subfolders
        return [_Place(path or (folder.resolve().name,)) for path in paths]
    if all(paths) and len({path[0] for path in paths}) == 1:
        return [_Place(path[1:], path[0]) for path in paths]
    return list(map(_Place, paths))


def _identify(place: _Place, passage: Passage) -> Authored:
    title = passage.work.title
    if place.subfolders:
        author, *works = place.subfolders
        return Authored(author, works[0] if works else _work(title), passage)
    named, work = author_and_work(title)
    in_header = passage.work.author and canonical_author(passage.work.author)
    # Pedecerto's file names are abbreviations, such as VAL_FL-argo.
    if in_header and (not named or passage.work.input_format == "pedecerto"):
        return Authored(in_header, _work(title), passage)
    return Authored(named or place.wrapper, work, passage)


def author_and_work(name: str) -> tuple[str | None, str]:
    """From a name in stylo's manner, ``Ovid_Met_2``, or Tesserae's, ``ovid.fasti.part.2``."""
    match = re.fullmatch(r"([a-z_]+)\.(?!part\.)([a-z].*)", name) or re.fullmatch(
        r"([^_]+)_(.*\D.*)", name
    )
    return (match[1], _work(match[2])) if match else (None, _work(name))


def _work(title: str) -> str:
    return _BOOK_NUMBER.sub("", title) or "text"

"""Authors' names, and what the name and place of a file say of its author and work."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from varro.languages import normalise
from varro.text import WORD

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
Quintus Cicero, Q Cicero, Quintus Tullius Cicero, Q Tullius Cicero
Augustus, Caesar Augustus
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
Pindar, Pindarus, Pindaros
Aelian, Aelianus
Appian, Appianus
Euclid, Euclides, Eukleides
Galen, Galenus
Basil, Basil of Caesarea, Basilius
Bion, Bion of Phlossa, Bion of Smyrna
Clement of Alexandria, Clement, Clemens Alexandrinus
Eusebius, Eusebius Caesarea, Eusebius of Caesarea
Gregory of Nazianzus, Gregory Nazianzen
Philostratus the Athenian, Philostratus, Flavius Philostratus
Philostratus the Lemnian
Paul the Deacon, Paulus Diaconus
Servius, Servius Honoratus
Historia Augusta, Scriptores Historiae Augustae
Homeric Hymns, Hymni Homerici
Cato the Elder, Cato, Cato maior
Varro, Terentius Varro
Velleius Paterculus, Velleius
Justin, Justinus
Ambrose, Ambrosius
Cyprian, Cyprianus
Isidore, Isidorus, Isidore of Seville
Sidonius, Sidonius Apollinaris
John Cassian, Cassian, Cassianus
Hilary of Poitiers, Hilary, Hilarius
Hrabanus Maurus, Hrabanus, Rabanus Maurus
Walafrid Strabo, Walafrid, Walahfrid Strabo
Thomas Aquinas, Aquinas
Petrarch, Petrarca
Jacob Balde, Balde, Jakob Balde
Cassius Dio, Dio Cassius
Diodorus Siculus, Diodorus
Quintus Smyrnaeus, Quintus of Smyrna
Arrian, Arrianus
"""
_PRAENOMEN = re.compile(
    r"^([acdlmpqt]|aulus|caius|decimus|gaius|lucius|marcus|publius|quintus|sextus|titus) "
)
_BOOK_NUMBER = re.compile(
    r"\.part\..*|[\W_]*(book|liber|lib|part)?[\W_]*\d[\d\W_]*$|[\W_]+([IVX]+|(?-i:[IVXL]+))$",
    re.IGNORECASE,
)


def _key(name: str) -> str:
    return " ".join(map(normalise, WORD.findall(name)))


_ALL_NAMES = {row.split(", ")[0]: row.split(", ") for row in _NAMES.strip().splitlines()}
_USUAL_NAMES = {_key(name): usual for usual, names in _ALL_NAMES.items() for name in names}


def canonical_author(name: str) -> str:
    """An author's usual English name, or ``name`` itself if Varro knows no other."""
    key = _key(name)
    return _USUAL_NAMES.get(key) or _USUAL_NAMES.get(_PRAENOMEN.sub("", key), name.strip())


def usual_name(author: str) -> str:
    """The canonical name, or else one from a file's name as it would be printed."""
    name = canonical_author(author.replace("_", " "))
    return name.title() if name.islower() else name


def all_names(author: str) -> list[str]:
    """Every name in use for the author whose usual name this is."""
    return _ALL_NAMES.get(author, [author])


def same_author(one: str, other: str) -> bool:
    """Whether two names differ only in language, case or spacing."""
    one, other = (re.sub(r"[\s_]+", " ", canonical_author(n)).casefold() for n in (one, other))
    return one == other


def author_and_work(name: str) -> tuple[str | None, str]:
    """From a name in stylo's manner, ``Ovid_Met_2``, or Tesserae's, ``ovid.fasti.part.2``."""
    if match := re.fullmatch(r"([a-z_]+)\.(?!part\.)([a-z].*)", name):
        return usual_name(match[1]), work_of(match[2])
    match = re.fullmatch(r"([^_]+)_(?![IVXL]+$)(.*\D.*)", name)
    return (match[1], work_of(match[2])) if match else (None, work_of(name))


def work_of(title: str) -> str:
    """A title without the number of its book."""
    return _BOOK_NUMBER.sub("", title) or "text"


class Place(NamedTuple):
    subfolders: tuple[str, ...] = ()  # from the author's own folder down
    wrapper: str | None = None  # a subfolder that holds every file, and so may be no author's


def places(folder: Path, files: Sequence[Path], alone: bool = True) -> list[Place]:
    """Where each file lies. Of several folders, each is an author's, unless it has subfolders."""
    paths = [file.parent.relative_to(folder).parts for file in files]
    if not alone:
        return [Place(path or (folder.resolve().name,)) for path in paths]
    if all(paths) and len({path[0] for path in paths}) == 1:
        return [Place(path[1:], path[0]) for path in paths]
    return list(map(Place, paths))

"""Rebuilds the hashes by which Varro knows attested words and borrowed phrases.

python -m training.generator_canon
"""

from collections.abc import Sequence

from training.generator_corpus import LICENCE, SOURCES, passages
from varro.generation.literature.known import KIND, known_arrays
from varro.generation.literature.landmarks import landmark_arrays
from varro.models import Manifest, save_model, shipped
from varro.text import Passage


def cited_as(passage: Passage) -> str:
    """``vergil.aeneid.part.1`` as ``Vergil, Aeneid``."""
    author, *work = passage.work.title.partition(".part")[0].replace("_", " ").split(".")
    title = " ".join(work)
    return f"{author.title().replace(' The ', ' the ')}, {title[:1].upper()}{title[1:]}"


def build(texts: Sequence[Passage]) -> None:
    """Every edition gives its words and phrases. Tesserae gives the citations."""
    cited = [(cited_as(text), text) for text in texts if text.work.input_format == "tess"]
    arrays = {**known_arrays(texts), **landmark_arrays(cited)}
    save_model(shipped(KIND), Manifest(KIND, sources=SOURCES, licence=LICENCE), arrays)
    print({name: array.nbytes for name, array in arrays.items()})


if __name__ == "__main__":
    build(list(passages()))

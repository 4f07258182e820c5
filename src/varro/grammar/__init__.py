"""Grammar: the tagger, its training and its scoring."""

from varro.grammar.morphology import FINAL_SYLLABLES, LONG, SHORT
from varro.grammar.scoring import Hits, Score
from varro.grammar.tagger.model import Tagger, load_tagger
from varro.grammar.tagging import Tagging, licence_note, read_tagging, tag_passage
from varro.grammar.tags import PARTS_OF_SPEECH, Tag
from varro.grammar.training.command import train_tagger

__all__ = [
    "FINAL_SYLLABLES",
    "LONG",
    "PARTS_OF_SPEECH",
    "SHORT",
    "Hits",
    "Score",
    "Tag",
    "Tagger",
    "Tagging",
    "licence_note",
    "load_tagger",
    "read_tagging",
    "tag_passage",
    "train_tagger",
]

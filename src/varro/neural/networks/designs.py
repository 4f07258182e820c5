"""Which network is meant. Commands check their options by this, before PyTorch is imported."""

from dataclasses import dataclass
from typing import Literal, get_args

from varro.errors import VarroError
from varro.neural.encoding.grids import Encoding
from varro.support.options import check_choice, check_range

Kind = Literal["additive", "cnn", "lstm"]
Pooling = Literal["average", "max"]
NAMES = {"additive": "additive network", "cnn": "CNN", "lstm": "LSTM"}
LONGEST_WINDOW = 512  # lines


@dataclass(frozen=True)
class Design:
    """All that is needed, with the vocabulary and the authors, to build a network again."""

    kind: Kind
    encoding: Encoding
    window: int  # the lines that it reads at once, and the longest length that is measured
    pooling: Pooling = "average"

    def __post_init__(self) -> None:
        check_choice("encoding", self.encoding, get_args(Encoding))
        check_choice("pooling", self.pooling, get_args(Pooling))
        check_range("window", self.window, 4, LONGEST_WINDOW)
        if self.kind == "cnn" and self.window % 4:
            raise VarroError(f"The CNN's window must be a multiple of 4 lines, not {self.window}.")
        if self.kind == "additive" and self.encoding == "metrons":
            raise VarroError("Only the CNN and the LSTM read metrons. Choose another encoding.")
        if self.kind != "cnn" and self.pooling != "average":
            raise VarroError("Only the CNN pools. Leave out --pooling.")

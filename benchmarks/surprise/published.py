"""The scores that HoLM's authors published for every verse of Homer."""

import pandas as pd

from training.data import collection

POEMS = {"iliad": "tlg001", "odyssey": "tlg002"}


def published_scores(poem):
    return pd.read_csv(collection("known-answers") / "holm" / f"{poem}.csv")

import pytest

import varro
from varro.readers import load, parse


def test_one_poet_is_one_hand_and_a_second_is_told_from_him(data):
    lucan, ovid = (load(data / f"pedecerto/{name}.xml").lines for name in ("LVCAN-phar", "OV-meta"))
    text = parse("\n".join([*lucan[:1000], *ovid[:1000]]))
    report = varro.hands(text, parts=["1-500", "501-1000", "1001-1500", "1501-2000"])
    assert report.tables["parts"].hand.tolist() == [1, 1, 2, 2]
    assert report.summary["fewest"] <= report.summary["hands"] == 2 <= report.summary["most"]
    assert varro.hands(text, parts="1-500, 501-1000").summary["hands"] == 1


def test_parts_must_be_several_long_enough_and_apart(remedia):
    with pytest.raises(varro.VarroError, match="parts of 128 lines or more, and found 0"):
        varro.hands(remedia)
    with pytest.raises(varro.VarroError, match="overlap"):
        varro.hands(remedia, parts=["1-20", "10-30"])

"""Varro's messages, less what the page does not show: paths, folders and terminal commands.

The names of options and commands are left for the page to set as its fields and tabs.
"""

import re

from varro.web.files import FOLDERS, workbench_folder

TYPED_LABELS = "typed-labels.csv"
_REWORDINGS = {
    r"^.* has changed since it was fetched\. To replace it: .*": (
        "This work's file is damaged. Open the work, and press Download again."
    ),
    r"To fetch [^:.]+: varro library download \S+": "The Library has it.",
    r"fetch some: varro library download \S+": "download some from the Library.",
    r"run `varro library index`": "`varro echoes` does that first",
    r" ?A better one is \S+:\S+\.": " Download it again for a better one.",
    r"the same command fetches the rest": "download it again for the rest",
    r", or name a copy with --mirror": "",
    r"Give each \w+ a subfolder, or name the files": "Give the texts titles of the form",
    r"a folder of (?=--candidates)": "texts as ",
    r"give a folder of ": "choose ",
    r" Give its folder too\.": "",
    r"--corrections": "your corrections",
    r"--restore brings rows back": "--rows brings it back",
    r"Give a row's number to --restore .*": "Press --rows, above the text, to change that.",
    rf"{TYPED_LABELS}(, line \d+)?": "The list of labels",
    r"(?<![\w ] )corrections\.txt(, line \d+)?": "A correction",
}


def reworded(message: str) -> str:
    folders = rf"(?:{'|'.join(FOLDERS)})[/\\](?:[0-9a-f]{{16}}[/\\])?"
    message = re.sub(rf"{re.escape(str(workbench_folder()))}[/\\]{folders}", "", message)
    for pattern, plain in _REWORDINGS.items():
        message = re.sub(pattern, plain, message)
    return message

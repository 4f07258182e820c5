"""Where Varro keeps what a user stores: the library, and the workbench's texts and corrections."""

import os
from pathlib import Path


def home() -> Path:
    """The folder that VARRO_HOME names, or else the system's place for a user's data."""
    from platformdirs import user_data_path

    chosen = os.environ.get("VARRO_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("varro", appauthor=False)

"""From the options of `varro generate` to a model, and to the back end that runs it."""

import os
from pathlib import Path
from typing import Any, Literal

from varro.errors import VarroError
from varro.generation.composing.filtering import Proposer
from varro.generation.transformer.model import KIND, shipped_generator
from varro.models import ModelFile, load_model
from varro.support.extras import require

Backend = Literal["transformer", "masked", "lora", "chat"]
Sampling = Literal["top-k", "gibbs"]

# The back end for each kind of model file
BACKENDS = {KIND: "transformer", "character": "transformer", "masked": "masked", "lora": "lora"}
DEFAULT_BASES = {"masked": "bowphs/LaBerta", "lora": "HuggingFaceTB/SmolLM2-135M"}


def lasting_name(base: str | os.PathLike[str]) -> str:
    """What will find a model of Hugging Face's again from any folder."""
    folder = Path(base).expanduser()
    return str(folder.resolve()) if folder.is_dir() else str(base)


def model_file(backend: Backend | None, model: str | os.PathLike[str] | None) -> ModelFile | None:
    """Varro's own file for the model, unless it is a chat model or an untuned one."""
    if backend in (None, "transformer"):
        kinds = [kind for kind in BACKENDS if backend in (None, BACKENDS[kind])]
        return load_model(model, *kinds) if model else shipped_generator().file
    path = Path(model or "").expanduser()
    if backend != "chat" and (path.is_file() or path.suffix == ".safetensors"):
        return load_model(path, str(backend))
    return None


def proposer(
    kind: str,
    file: ModelFile | None,
    model: str | os.PathLike[str] | None,
    sampling: Sampling,
    top_k: int,
    url: str | None,
    timeout: float,
) -> tuple[Proposer, dict[str, Any]]:
    """A back end, and the settings that bear on it."""
    require({"chat": "chat", "character": "neural"}.get(kind, "pretrained"))
    if kind == "chat":
        from varro.generation.backends.chat import Chat

        if not model:
            raise VarroError("Say with --model which of the server's models is to write.")
        chat = Chat(str(model), url, timeout)
        return chat, {"model": chat.model, "server": chat.server}
    if file and kind == "character":
        from varro.generation.backends.character import Character

        return Character(file), {}
    named = file.manifest.settings["base"] if file else model or DEFAULT_BASES[kind]
    base, tuned = lasting_name(named), file.arrays if file else {}
    settings = {"base": os.fspath(named), "top_k": top_k}
    if kind == "masked":
        from varro.generation.backends.masked import Masked

        masked = Masked(base, tuned, sampling == "gibbs", top_k)
        return masked, settings | {"sampling": sampling}
    from varro.generation.backends.causal import Causal

    return Causal(base, tuned, top_k), settings

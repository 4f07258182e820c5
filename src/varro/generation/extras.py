"""PyTorch and the Hugging Face libraries are optional: say how to get them."""

from importlib.util import find_spec

from varro.errors import VarroError

_EXTRAS = {
    "neural": ("torch",),
    "pretrained": ("torch", "transformers", "peft"),
    "chat": ("openai",),
}


def require(extra: str) -> None:
    if missing := [module for module in _EXTRAS[extra] if find_spec(module) is None]:
        raise VarroError(
            f"This needs {' and '.join(missing)}, which Varro installs only on request. "
            f"In Varro's folder, run: pip install '.[{extra}]'"
        )

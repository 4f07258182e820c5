"""PyTorch and the other large libraries are optional: say how to get them."""

from importlib.util import find_spec

from varro.errors import VarroError

_NEEDS = {"neural": ["torch"], "pretrained": ["torch", "transformers", "peft"], "chat": ["openai"]}


def require(extra: str, *also: str) -> None:
    """``also`` names those of the extra's modules that only some of its uses need."""
    if missing := [module for module in (*_NEEDS[extra], *also) if find_spec(module) is None]:
        raise VarroError(
            f"This needs {' and '.join(missing)}, which Varro installs only on request. "
            f"In Varro's folder, run: pip install '.[{extra}]'"
        )

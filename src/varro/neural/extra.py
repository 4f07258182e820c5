"""PyTorch and its companions are optional: say how to get them."""

from importlib.util import find_spec

from varro.errors import VarroError


def require(*modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise VarroError(
            f"The networks need {' and '.join(missing)}, which Varro installs only on request. "
            "Install it again with its neural extra: pip install '.[neural]' in Varro's folder."
        )

"""The workbench: Varro in a browser. It checks a request, calls a command and shows the report."""

from varro.web.server import serve

__all__ = ["serve"]

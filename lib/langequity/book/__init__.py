"""The runner: executes chapters with papermill and renders them with Jupyter Book."""

import gc
import sys
from typing import Any

from langequity.paths import DATA, PACKAGE

STATIC = PACKAGE / "book" / "static"
REPORT = "report.html"
TEMPLATES = DATA / "templates"
#: A notebook's JSON. Plain dictionaries serve, so a kernel can start before nbformat has loaded.
Notebook = dict[str, Any]


def economise() -> None:
    """Spare a process of our own the work that it never needs."""
    # At Python's default of 700, a tenth of a run goes on collecting while libraries load.
    gc.set_threshold(100_000)
    # JupyterLab installs this. jsonschema then has it compile a grammar that no schema here uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

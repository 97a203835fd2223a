"""Figures as PNG images. Drawing is most of a chapter's time, so the runner has them kept."""

import hashlib
import io
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from langequity import checked
from langequity.handover import IMAGES_SETTING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DPI = 160
Drawing: TypeAlias = "Figure | Callable[[], Figure]"


def png(drawing: Drawing) -> bytes:
    """Return a figure's image. A call that has been made before is not made again."""
    if not callable(drawing):
        return _rasterise(drawing)
    folder = os.environ.get(IMAGES_SETTING)
    if not (folder and (key := _key(drawing))):
        return _rasterise(drawing())
    path = Path(folder) / key
    if image := checked.read(path):
        path.touch()  # the runner drops those that have gone unused the longest
    else:
        image = _rasterise(drawing())
        with suppress(OSError):  # the runner reports a full disk, and without a traceback
            checked.write(path, image)
    return image


def _key(call: Callable[[], "Figure"]) -> str | None:
    """Digest a call's function, arguments and style, or return None if they don't settle it."""
    import matplotlib as mpl

    try:
        pickled = pickle.dumps(call)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    # A function is pickled by name. The library's code is in the folder's name; a chapter's isn't.
    if b"__main__" in pickled:
        return None
    style = {name: mpl.rcParams[name] for name in mpl.rcParams if name != "backend"}
    return hashlib.sha256(pickled + repr(style).encode()).hexdigest()


def _rasterise(figure: "Figure") -> bytes:
    """Lay the figure out and draw it in one pass, where `savefig` takes two."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    image, own_dpi = io.BytesIO(), figure.dpi
    figure.set_dpi(DPI)
    FigureCanvasAgg(figure).print_png(image, metadata={"Software": None})
    figure.set_dpi(own_dpi)
    return image.getvalue()

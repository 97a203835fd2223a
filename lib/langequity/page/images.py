"""Figures and charts as PNG images, and a second drawing of each figure for phones."""

import io
import math
import warnings
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib import pyplot, ticker
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from langequity.page.style import short

DPI, SCREEN_DPI = 160, 96
#: On a screen of 320 pixels, this width in inches shows type of this size 9 pixels high.
PHONE_WIDTH, SMALLEST_TYPE = 4.15, 8.5
#: The runner turns this on. A notebook has no use for the second drawing.
for_phones = False


def of_figure(figure: Figure) -> tuple[bytes, bytes | None]:
    """Return a figure's image, and one for phones unless its labels don't fit there."""
    pyplot.close(figure)
    # The stock labels of a logarithmic axis are mathematics, which our style leaves as text.
    for axis in (each for axes in figure.axes for each in (axes.xaxis, axes.yaxis)):
        if isinstance(axis.get_major_formatter(), ticker.LogFormatter):
            axis.set_major_formatter(short)
            axis.set_minor_formatter(ticker.NullFormatter())
    wide, clashes = _drawn(figure)
    if not for_phones:
        return wide, None
    _narrow(figure)
    with warnings.catch_warnings(record=True) as layout_failed:
        narrow, more_clashes = _drawn(figure)
    return wide, None if layout_failed or more_clashes > clashes else narrow


def of_chart(spec: dict[str, Any]) -> bytes:
    import vl_convert

    image = vl_convert.vegalite_to_png(spec, scale=DPI / SCREEN_DPI, allowed_base_urls=[])
    return _png(Image.open(io.BytesIO(image)))


def size(image: bytes) -> list[int]:
    return [round(pixels * SCREEN_DPI / DPI) for pixels in Image.open(io.BytesIO(image)).size]


def _drawn(figure: Figure) -> tuple[bytes, int]:
    """Draw in one pass, where `savefig` takes two, and count the labels that are cut or collide."""
    figure.set_dpi(DPI)
    pixels, shape = FigureCanvasAgg(figure).print_to_buffer()
    boxes = [label.get_window_extent().padded(-2) for label in _labels(figure) if for_phones]
    cut = sum(figure.bbox.count_contains(box.corners()) < 4 for box in boxes)
    clashes = cut + sum(a.overlaps(b) for a, b in combinations(boxes, 2))
    return _png(Image.frombytes("RGBA", shape, pixels)), clashes


def _png(image: Image.Image) -> bytes:
    """Save in 256 colours, which takes under half the space.

    Pillow's own choice would shift flat colours and merge pale ones, so the commonest stay exact.
    """
    pixels = np.frombuffer(image.convert("RGB").tobytes("raw", "RGBX"), dtype="uint32")
    # Most of a figure is flat, so the work is done on runs of one colour.
    starts = np.append(0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1)
    lengths = np.diff(starts, append=len(pixels))
    distinct, of_run = np.unique(pixels[starts], return_inverse=True)
    colours = distinct.view("uint8").reshape(-1, 4)[:, :3]
    commonest = colours[np.argsort(-np.bincount(of_run, lengths), kind="stable")[:160]]
    rare = Image.fromarray(colours[None]).quantize(96, Image.Quantize.FASTOCTREE)
    palette = np.vstack([commonest, np.reshape(rare.getpalette() or [], (-1, 3))])[:256]
    distances = (palette**2).sum(axis=1) - 2.0 * colours @ palette.T
    nearest = distances.argmin(axis=1).astype("uint8")
    indexed = Image.frombytes("P", image.size, nearest[of_run].repeat(lengths).tobytes())
    indexed.putpalette(palette.astype("uint8").tobytes())
    saved = io.BytesIO()
    indexed.save(saved, "png", dpi=(DPI, DPI))
    return saved.getvalue()


def _labels(figure: Figure) -> set[Text]:
    """Return the texts on show. An axis also holds those of ticks beyond its limits."""
    labels = set(figure.findobj(Text))
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            labels -= set(axis.findobj(Text))
            low, high = sorted(axis.get_view_interval())
            ticks = axis.get_major_ticks(len(axis.get_majorticklocs())) if axes.axison else []
            labels |= {tick.label1 for tick in ticks if low <= tick.get_loc() <= high}
            labels.add(axis.label)
    return {label for label in labels if label.get_visible() and label.get_text().strip()}


def _narrow(figure: Figure) -> None:
    """Put panels one above another, or two across if there are many, and wrap the titles."""
    width, height = figure.get_size_inches()
    panels = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    places = [axes.get_subplotspec() for axes in panels]
    rows, columns = places[0].get_geometry()[:2] if places[0] else (1, 1)
    if columns > 1 and len(panels) == len(figure.axes):
        across = 2 if len(panels) > 6 else 1
        stack = figure.add_gridspec(math.ceil(len(panels) / across), across)
        for place, axes in enumerate(panels):
            axes.set_subplotspec(stack[place])
            axes.tick_params(labelleft=True, labelbottom=True)
        height *= 0.85 * stack.nrows / rows
    elif panels[0].get_aspect() != "auto":
        height *= (1 + PHONE_WIDTH / width) / 2
    figure.set_size_inches(PHONE_WIDTH, height)
    for text in figure.findobj(Text):
        text.set_fontsize(max(text.get_size(), SMALLEST_TYPE))  # type: ignore[attr-defined]
        # Matplotlib can't wrap a label that is placed by the data.
        text.set_wrap(text.axes is None and len(text.get_text()) > 40)

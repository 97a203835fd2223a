"""What the runner has a kernel do when it starts, and after each notebook."""

import gc
import os
from importlib import import_module

from IPython import get_ipython

from langequity import sources
from langequity.book import economise
from langequity.readers import user_unused


def start() -> None:
    """Load what nearly every chapter needs, while the runner is still getting ready."""
    economise()
    # Where pyarrow is installed pandas keeps text in it, which is slower for tables of our size.
    import_module("pandas").set_option("mode.string_storage", "python")
    import_module("langequity.page.images").for_phones = True  # type: ignore[attr-defined]
    gc.freeze()
    # ipykernel ends with its parent only from here on, and may miss one that is gone already.
    if os.name == "posix":
        try:
            os.kill(int(os.environ["JPY_PARENT_PID"]), 0)
        except ProcessLookupError:
            os._exit(1)


def finish() -> None:
    """Print the upstream files that the notebook did without, show the notes on the user's
    tables, and forget its variables.

    Modules stay, since importing them takes longer than most chapters run.
    """
    print(*sources.missed, end="")
    sources.missed.clear()
    for note in user_unused.told:
        import_module("langequity.page").say("*{note}*", note=note)
    user_unused.told.clear()
    get_ipython().reset(new_session=True)
    gc.freeze()  # what is left is modules, which the next reset need not search again

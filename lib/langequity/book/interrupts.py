"""Handling Ctrl-C and a polite kill where an exception at any instruction would do harm."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def diverted(to: Callable[[], object]) -> Iterator[None]:
    """Within the block, call `to` instead of raising KeyboardInterrupt."""
    before = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        for each, handler in before.items():
            if handler != signal.SIG_IGN:
                signal.signal(each, lambda *_: to())
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)

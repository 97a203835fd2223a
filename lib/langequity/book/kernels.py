"""A pool of Jupyter kernels, which stay warm from one notebook to the next."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync

from langequity.book import interrupts

MOST_KERNELS = 4
#: The module `in_kernel`, reached without leaving a name among a notebook's variables.
IN_KERNEL = "__import__('importlib').import_module('langequity.book.in_kernel')"
# With the working folder off the path, a json.py among the user's files replaces nothing.
_SETTINGS = {"PYTHONUTF8": "1", "PYTHONSAFEPATH": "1"}


class _Client(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Wait until outputs get through, or the kernel has died, which nbclient reports.

        The stock method then idles for 0.2 s to flush messages that nbclient ignores anyway.
        """
        while await self.is_alive():
            self.kernel_info()
            with suppress(Empty):
                await self.iopub_channel.get_msg(timeout=0.2)
                return


class Kernel(AsyncKernelManager):
    """This interpreter as a kernel, whatever kernels the user has installed."""

    def __init__(self, folder: Path) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self.client_factory = _Client
        self._client: Any = None
        self._folder = folder
        self.connection_file = str(folder / f"{id(self)}.json")
        if os.name == "posix":
            self.transport, self.ip = "ipc", str(folder / str(id(self)))

    def start(self) -> None:
        threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
        run_sync(self.start_kernel)(
            env={**threads, **os.environ, **_SETTINGS, "IPYTHONDIR": str(self._folder)},
            extra_arguments=[
                "--HistoryManager.enabled=False",
                "--InteractiveShellApp.ignore_cwd=1",
                f"--InteractiveShellApp.exec_lines={IN_KERNEL}.start()",
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def client(self, **options: Any) -> Any:
        # papermill opens a client for each notebook and leaves it open on a kernel it was lent.
        self.close_client()
        self._client = super().client(**options)
        return self._client

    def close_client(self) -> None:
        if self._client:
            self._client.stop_channels()

    def kill(self) -> None:
        process = getattr(self.provisioner, "process", None)
        if process and process.poll() is None:
            with suppress(ProcessLookupError):
                # The group holds any workers that the chapter started.
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()

    def close(self) -> None:
        """Reap the killed process and close the sockets, on which garbage collection can hang."""
        if process := getattr(self.provisioner, "process", None):
            process.wait()
        run_sync(self.cleanup_resources)()


class Pool(ThreadPoolExecutor):
    """A thread for each kernel. A function that it runs borrows a kernel from `lend`."""

    def __init__(self, kernels: list[Kernel]) -> None:
        super().__init__(len(kernels))
        self.kernels, self.interrupted = kernels, False
        self._idle: SimpleQueue[Kernel] = SimpleQueue()
        for kernel in kernels:
            self._idle.put(kernel)

    @contextmanager
    def lend(self) -> Iterator[Kernel]:
        kernel = self._idle.get()
        try:
            yield kernel
        finally:
            kernel.close_client()
            ensure_event_loop().close()  # the borrowing thread's, which nothing else would close
            self._idle.put(kernel)

    def kill(self) -> None:
        for kernel in self.kernels:
            kernel.kill()

    def interrupt(self) -> None:
        self.kill()
        if self.interrupted:  # a second Ctrl-C does not wait
            raise KeyboardInterrupt
        self.interrupted = True


@contextmanager
def started(jobs: int) -> Iterator[Pool]:
    """Yield a pool with a kernel for each job, as far as there are cores.

    Ctrl-C kills the kernels and is raised when the block ends. Raised in the middle of an import,
    it could leave Python's import lock held, and the threads that drive kernels waiting for ever.
    """
    # A socket's path holds about a hundred bytes, of which ours take half.
    is_too_long = os.name == "posix" and len(os.fsencode(tempfile.gettempdir())) > 50
    with tempfile.TemporaryDirectory(dir="/tmp" if is_too_long else None) as folder:
        pool = Pool([Kernel(Path(folder)) for _ in range(min(jobs, cores()))])
        with interrupts.diverted(to=pool.interrupt):
            try:
                for kernel in pool.kernels:
                    kernel.start()
                if pool.interrupted:
                    raise KeyboardInterrupt
                yield pool
            finally:
                pool.kill()
                pool.shutdown(cancel_futures=True)
                for kernel in pool.kernels:
                    kernel.close()
                if pool.interrupted:
                    raise KeyboardInterrupt


def cores() -> int:
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(found or 1, MOST_KERNELS)

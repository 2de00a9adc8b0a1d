"""However the site is told to stop, by Ctrl-C, by the system or by closing its terminal, it first tidies up."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

CTRL_CLOSE_EVENT = 2

# Windows holds only a pointer to each handler, and may call it until the process ends.
_console_handlers: list[object] = []


@contextmanager
def calling(stop: Callable[[], None]) -> Iterator[None]:
    """From here on, being told to stop only calls `stop`. So being told twice cannot cut the last backup short."""
    tidied = threading.Event()
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
        _handle_closed_console(stop, tidied)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, the site outlives its terminal.
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, lambda number, frame: stop())
    try:
        yield
    finally:
        tidied.set()


def _handle_closed_console(stop: Callable[[], None], tidied: threading.Event) -> None:
    """Windows calls the handler on a new thread, and ends the process when it returns, or after five seconds."""

    def handle(event: int) -> bool:
        if event != CTRL_CLOSE_EVENT:
            return False
        stop()
        tidied.wait()
        return True

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)

"""Runs the site on uvicorn."""

import errno
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.core.management import CommandError

from campaigns.live import hub


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything else, so that a second start changes nothing."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError:
        raise CommandError("--port must be from 0 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or pick another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror or error}.") from None


class Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None], application: Callable[..., Any]) -> None:
        # There is no access log: it would hold sign-in links.
        super().__init__(
            uvicorn.Config(
                application,
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,  # The settings say whether a proxy is trusted.
                ws="none",
                timeout_graceful_shutdown=3,
            )
        )
        self.ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for open responses, and a live stream never ends by itself.
        await super().shutdown(sockets)


def serve(listener: socket.socket, ready: Callable[[], None], application: Callable[..., Any]) -> None:
    # Connections inherit this. Without it a reply's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn stops on either signal and then raises it again. Both must lead back here, for the caller to tidy up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(ready, application).run([listener])

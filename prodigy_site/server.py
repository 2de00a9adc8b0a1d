"""Takes a port, and runs the site on it with uvicorn."""

import errno
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import uvicorn
from django.core.management import CommandError

from campaigns.live.hub import hub
from prodigy_site import stopping

# Longer than a proxy keeps an idle connection, or it may send a form down one that is closing. Caddy's default is 120.
IDLE_SECONDS = 130
LOOPBACK = ("127.0.0.1", "::1")


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything else, so that a second start changes nothing."""
    try:
        if port and is_every_address(host):
            _require_free_on_loopback(port)
        listener = _open(host, port)
    except OverflowError:
        raise CommandError("--port must be from 0 to 65535.") from None
    except (TypeError, ValueError) as error:  # A name that cannot be encoded, or a system without IPv6.
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or pick another with --port.") from None
        if isinstance(error, PermissionError):  # Windows reserves whole ranges of ports for Hyper-V.
            raise CommandError(f"The system does not allow port {port}. Pick another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror or error}.") from None
    # Connections inherit this. Without it a reply's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_every_address(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return host in ("", "0")


def _open(host: str, port: int) -> socket.socket:
    if ":" in host:  # Phones' links hold IPv4 addresses, so "::" has to answer those too.
        return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=is_every_address(host))
    return socket.create_server((host, port))


def _require_free_on_loopback(port: int) -> None:
    """A system may let us listen on every address while another program has `localhost`, and so the GM's link."""
    for address in LOOPBACK:
        try:
            _open(address, port).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


class Server(uvicorn.Server):
    def __init__(
        self,
        ready: Callable[[], None],
        application: Callable[..., Any],
        finish: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        # There is no access log: it would hold sign-in links.
        super().__init__(
            uvicorn.Config(
                application,
                loop="asyncio:SelectorEventLoop",  # Windows' default loop stops listening after one failed accept.
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,  # The settings say whether a proxy is trusted.
                ws="none",
                timeout_keep_alive=IDLE_SECONDS,
                timeout_graceful_shutdown=3,
            )
        )
        self.ready = ready
        self.finish = finish

    def stop(self) -> None:
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for open responses, and a live stream never ends by itself.
        await super().shutdown(sockets)
        if self.finish:
            await self.finish()


def serve(
    listener: socket.socket,
    ready: Callable[[], None],
    application: Callable[..., Any],
    meanwhile: AbstractContextManager[None] | None = None,
    finish: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Serve until told to stop. However that order came, `finish` is then awaited, and last `meanwhile` is left."""
    server = Server(ready, application, finish)
    with stopping.calling(server.stop), meanwhile or nullcontext():
        server.run([listener])

"""The least of a browser: one kept connection, and a phone that follows its stream as static/js/live.js does."""

import asyncio
import re
import secrets
from collections.abc import Callable
from time import perf_counter
from urllib.parse import urlencode

CSRF = "a" * 32
KEEP_ALIVE = 120  # The server closes an idle connection after 130 seconds.


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.port, self.last_used = port, -KEEP_ALIVE * 1.0
        self.headers = f"Host: 127.0.0.1\r\nCookie: {session}; prodigy_csrf={CSRF}\r\n"
        self.link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, more: str = "") -> bytes:
        return await self._ask(f"GET {path} HTTP/1.1\r\n{self.headers}{more}\r\n")

    async def post(self, path: str, **data: object) -> bytes:
        body = urlencode({"key": secrets.token_hex(8), **data})
        return await self._ask(
            f"POST {path} HTTP/1.1\r\n{self.headers}X-CSRFToken: {CSRF}\r\nHX-Request: true\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )

    async def _ask(self, request: str) -> bytes:
        if not self.link or perf_counter() - self.last_used > KEEP_ALIVE:
            self.close()
            self.link = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.link
        writer.write(request.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        body = await reader.readexactly(int(length[1])) if length else b""
        self.last_used = perf_counter()
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{request.splitlines()[0]} got {head[9:12].decode()}: {body[:200]!r}")
        return body

    def close(self) -> None:
        if self.link:
            self.link[1].close()


async def follow(browser: Browser, home: str, on_page: Callable[[bytes], None]) -> None:
    """Fetch the page whenever the stream says so: one request at a time, and one more if it changed meanwhile."""
    reader, writer = await asyncio.open_connection("127.0.0.1", browser.port)
    writer.write(f"GET {home}live/ HTTP/1.1\r\n{browser.headers}\r\n".encode())
    try:
        while news := await reader.read(65536):
            if b"data: changed" in news:
                on_page(await browser.get(home))
        raise RuntimeError("A stream ended.")
    finally:
        writer.close()
        browser.close()

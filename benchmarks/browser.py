"""The least of a browser: cookies, gzip, one kept connection, and a count of the bytes that it is sent."""

import asyncio
import gzip
import html
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from urllib.parse import urlencode

MEASURED_HEADER = "X-Benchmark-Measured"


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    """By their names in lower case."""
    body: bytes = b""
    """As it was sent, which may be gzipped."""

    @property
    def text(self) -> str:
        if self.headers.get("content-encoding") == "gzip":
            return gzip.decompress(self.body).decode()
        return self.body.decode()


class Browser:
    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.port = port
        self.cookies = cookies or {}
        self.bytes_received = 0
        self.is_measured = False  # `--profile` leaves out the requests that prepare, warm up or undo.
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def beside(self) -> "Browser":
        """The same browser on a second connection, for a request that overlaps another."""
        return Browser(self.port, self.cookies)

    async def get(self, path: str, headers: dict[str, str] | None = None) -> Reply:
        return await self._ask(self._request("GET", path, headers or {}))

    async def post(self, path: str, fields: dict[str, object], headers: dict[str, str] | None = None) -> Reply:
        """Send a form as the page's script does. A page must have been loaded first, for the CSRF cookie."""
        body = urlencode({"key": secrets.token_hex(12), **fields})
        form_headers = {
            "X-CSRFToken": self._csrf_token(),
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
        }
        return await self._ask(self._request("POST", path, form_headers | (headers or {})) + body)

    async def upload(self, path: str, file_name: str, content: bytes) -> str:
        """Send a form with one file, on a new connection. Returns the address that it leads to."""
        boundary = secrets.token_hex(16)
        part = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{file_name}"\r\n\r\n'
        body = part.encode() + content + f"\r\n--{boundary}--\r\n".encode()
        headers = {
            "X-CSRFToken": self._csrf_token(),
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "Content-Length": str(len(body)),
        }
        self.close()
        reply = await self._exchange(self._request("POST", path, headers).encode() + body)
        if "location" not in reply.headers:
            raise RuntimeError(f"An upload to {path} got {reply.status}: {words_of(reply.text)[:300]!r}")
        return reply.headers["location"]

    async def events(self, path: str) -> AsyncIterator[dict[str, str]]:
        """A stream's events, such as `{"id": "12", "data": "changed"}`, on a connection of its own."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self._request("GET", path, {"Accept": "text/event-stream"}).encode())
            reply = await self._read_head(reader)
            if "location" in reply.headers:
                async for event in self.events(reply.headers["location"]):
                    yield event
            elif reply.status != 200:
                raise RuntimeError(f"A stream got {reply.status}.")
            else:
                unread = ""
                while chunk := await self._read_chunk(reader):
                    *events, unread = (unread + chunk.decode()).split("\n\n")
                    for text in events:
                        yield dict(re.findall(r"^(\w+): ?(.*)$", text, re.MULTILINE))
        finally:
            writer.close()

    def close(self) -> None:
        if self._connection:
            self._connection[1].close()
            self._connection = None

    def _csrf_token(self) -> str:
        return next(value for name, value in self.cookies.items() if name.startswith("prodigy_csrf"))

    def _request(self, method: str, path: str, headers: dict[str, str]) -> str:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Cookie": cookies, **headers}
        if self.is_measured:
            headers[MEASURED_HEADER] = "yes"
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        return "\r\n".join(lines) + "\r\n\r\n"

    async def _ask(self, request: str) -> Reply:
        try:
            reply = await self._exchange(request.encode())
        except (asyncio.IncompleteReadError, ConnectionError):  # A server closes a connection that has been idle.
            self.close()
            reply = await self._exchange(request.encode())
        if reply.status not in (200, 204):
            raise RuntimeError(f"{request.splitlines()[0]} got {reply.status}: {reply.text[:300]!r}")
        return reply

    async def _exchange(self, request: bytes) -> Reply:
        if not self._connection:
            self._connection = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._connection
        writer.write(request)
        reply = await self._read_head(reader)
        reply.body = await self._read_body(reader, reply)
        return reply

    async def _read_head(self, reader: asyncio.StreamReader) -> Reply:
        head = await reader.readuntil(b"\r\n\r\n")
        self.bytes_received += len(head)
        status_line, *lines = head.decode("latin-1").strip().split("\r\n")
        reply = Reply(status=int(status_line.split()[1]), headers={})
        for line in lines:
            name, _, value = line.partition(":")
            reply.headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                self._take_cookie(value)
        return reply

    def _take_cookie(self, header: str) -> None:
        name, _, value = header.partition(";")[0].strip().partition("=")
        if "Max-Age=0;" in header:
            self.cookies.pop(name, None)
        else:
            self.cookies[name] = value

    async def _read_body(self, reader: asyncio.StreamReader, reply: Reply) -> bytes:
        body = b""
        if reply.headers.get("transfer-encoding") == "chunked":
            while chunk := await self._read_chunk(reader):
                body += chunk
        else:
            body = await reader.readexactly(int(reply.headers.get("content-length", 0)))
            self.bytes_received += len(body)
        return body

    async def _read_chunk(self, reader: asyncio.StreamReader) -> bytes:
        size_line = await reader.readuntil(b"\r\n")
        chunk = await reader.readexactly(int(size_line, 16) + len(b"\r\n"))
        self.bytes_received += len(size_line) + len(chunk)
        return chunk.removesuffix(b"\r\n")


def words_of(page: str) -> str:
    """What a reader sees, whatever the markup and its spacing."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def find(pattern: str, text: str) -> str:
    """What the pattern's one group matches first."""
    found = re.search(pattern, text)
    if not found:
        raise RuntimeError(f"Nothing matches {pattern} in {words_of(text)[:300]!r}")
    return found[1]

"""What the layers round Django guarantee: no browser can hold a thread, and nothing under way is lost."""

import asyncio
import json
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from pathlib import Path

import pytest
from django.conf import settings

from campaigns.live import stream
from campaigns.live.hub import hub
from prodigy_site.serving import requests
from prodigy_site.serving.application import THREADS
from prodigy_site.serving.replies import WholeReplies
from tests.support.servers import Server, Visitor, environment, until

TOKEN = "a" * 32


def begin_post(server, path, someone, framing):
    """A connection on which a POST's headers have been sent, and none of its body."""
    session = someone.client.cookies[settings.SESSION_COOKIE_NAME].value
    lines = [
        f"POST {path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Cookie: {settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={TOKEN}",
        f"X-CSRFToken: {TOKEN}",
        "HX-Request: true",
        "Content-Type: application/x-www-form-urlencoded",
        framing,
    ]
    link = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    link.sendall("\r\n".join([*lines, "", ""]).encode())
    return link


def reply_on(link):
    with HTTPResponse(link) as response:
        response.begin()
        return response.status, response.read().decode()


def call(app, *chunks, headers=()):
    """Give an ASGI application a request with this body. Returns the messages that it sent."""
    incoming = [{"type": "http.request", "body": chunk, "more_body": True} for chunk in chunks]
    incoming.append({"type": "http.request"})
    sent = []

    async def receive():
        if incoming:
            return incoming.pop(0)
        await asyncio.sleep(0.05)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    asyncio.run(app({"type": "http", "headers": list(headers)}, receive, send))
    return sent


def answering(response):
    async def app(scope, receive, send):
        headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})

    return app


def test_a_body_past_the_limit_is_refused_before_it_is_sent(live, server):
    with begin_post(server, "/", live.gm, f"Content-Length: {requests.LARGEST_BODY + 1}") as link:
        status, text = reply_on(link)
    assert status == 413
    assert "too large" in json.loads(text)["errors"][""][0]


def test_a_chunked_body_is_refused_as_it_passes_the_limit(monkeypatch):
    monkeypatch.setattr(requests, "LARGEST_BODY", 10)
    start, page = call(requests.WholeRequests(app=None), b"123456", b"78901")
    assert start["status"] == 413
    assert b"That is too large" in page["body"]


def test_a_body_too_large_for_memory_arrives_whole_and_no_header_passes_for_the_proxys():
    chunks = [bytes([number]) * 1_000_000 for number in range(3)]
    seen = {"body": b""}

    async def app(scope, receive, send):
        seen["headers"] = scope["headers"]
        message = {"more_body": True}
        while message["more_body"]:
            message = await receive()
            seen["body"] += message["body"]

    call(requests.WholeRequests(app), *chunks, headers=[(b"x_forwarded_for", b"192.0.2.1")])
    assert seen == {"body": b"".join(chunks), "headers": [(b"content-length", b"3000000")]}


@pytest.mark.parametrize(
    ("framing", "pieces"),
    [
        ("Content-Length: 9", [b"name=", b"Sl", b"ow"]),
        ("Transfer-Encoding: chunked", [b"5\r\nname=\r\n", b"4\r\nSlow\r\n", b"0\r\n\r\n"]),
    ],
)
def test_a_form_may_arrive_slowly_or_in_chunks(live, server, framing, pieces):
    with begin_post(server, live.url("rename_campaign"), live.gm, framing) as link:
        for piece in pieces:
            time.sleep(0.05)
            link.sendall(piece)
        assert reply_on(link)[0] == 200
    live.campaign.refresh_from_db()
    assert live.campaign.name == "Slow"


def test_stalled_bodies_and_open_streams_hold_no_thread_and_half_a_form_does_nothing(live, server):
    version = live.version
    with ExitStack() as stack:
        for _ in range(THREADS * 2):
            link = stack.enter_context(begin_post(server, live.url("rename_campaign"), live.gm, "Content-Length: 99"))
            link.sendall(b"name=Half")
            events = stack.enter_context(server.request(live.url("stream"), live.player))
            assert events.readline() == b"data: changed\n"
        assert server.request("/health/").status == 200
    assert server.request("/health/").status == 200
    assert live.version == version


def test_django_is_done_with_a_reply_before_the_browser_reads_any():
    steps = []

    async def django(scope, receive, send):
        await send({"type": "http.response.start"})
        for part in (b"a", b"b"):
            await send({"type": "http.response.body", "body": part, "more_body": True})
        steps.append("done")

    async def browser(message):
        steps.append(message.get("body", "headers"))

    asyncio.run(WholeReplies(django)({}, None, browser))
    assert steps == ["done", "headers", b"ab"]


def test_a_large_reply_is_sent_in_parts_from_a_file(monkeypatch):
    monkeypatch.setattr("prodigy_site.serving.replies.MOST_IN_MEMORY", 2)
    sent = []

    async def django(scope, receive, send):
        await send({"type": "http.response.start"})
        await send({"type": "http.response.body", "body": b"abcde"})

    async def browser(message):
        sent.append((message.get("body"), message.get("more_body")))

    asyncio.run(WholeReplies(django)({}, None, browser))
    assert sent[1:] == [(b"ab", True), (b"cd", True), (b"e", False)]


@pytest.mark.parametrize(
    ("path", "length", "is_taken"),
    [
        ("/campaigns/import/", 20, True),
        ("/campaigns/import/", 21, False),
        ("/campaigns/", 11, False),
        ("/x", 11, False),
    ],
)
def test_only_a_route_that_takes_a_zip_takes_a_larger_body(monkeypatch, path, length, is_taken):
    monkeypatch.setattr(requests, "LARGEST_BODY", 10)
    monkeypatch.setattr(requests, "LARGEST_ZIP_BODY", 20)
    statuses = []

    async def django(scope, receive, send):
        statuses.append(200)

    async def receive():
        return {"type": "http.request", "body": bytes(length)}

    async def browser(message):
        statuses.append(message.get("status"))

    asyncio.run(requests.WholeRequests(django)({"path": path, "headers": []}, receive, browser))
    assert statuses[0] == (200 if is_taken else 413)


def test_a_stream_is_plain_and_keeps_its_ticket_on_the_server(live, server):
    with server.request(live.url("stream"), live.player, **{"Accept-Encoding": "gzip"}) as events:
        assert events.status == 200
        assert events.getheader("Content-Type") == "text/event-stream"
        assert events.getheader("Content-Encoding") == "identity"
        assert events.getheader(stream.TICKET_HEADER.decode()) is None
        assert events.readline() + events.readline() == b"data: changed\n\n"
        live.gm.do("roll_dice", dice="1d6")
        assert events.readline() + events.readline() == f"id: {live.version}\ndata: changed\n".encode()
    assert server.request(live.url("stream")).status == 404


def test_a_stream_leaves_the_hub_when_its_browser_hangs_up(cast, monkeypatch):
    closed = []

    async def events(campaign_id, token, version):
        try:
            yield b"data: changed\n\n"
            await asyncio.Event().wait()
        finally:
            closed.append((campaign_id, token, version))

    monkeypatch.setattr(hub, "events", events)
    _, first = call(stream.Streams(answering(stream.admit(cast.player.member, 7))))
    assert first["body"] == b"data: changed\n\n"
    assert closed == [(cast.campaign.pk, cast.player.member.token, 7)]


def test_an_old_ticket_opens_no_stream(cast, monkeypatch):
    monkeypatch.setattr(stream, "TICKET_SECONDS", -1)
    _, end = call(stream.Streams(answering(stream.admit(cast.player.member, 7))))
    assert end == {"type": "http.response.body"}


def test_an_action_that_outlasts_ctrl_c_is_in_the_last_backup(migrated_site):
    folder = Path(migrated_site["PRODIGY_DATA_DIR"])
    with Server("--demo", **migrated_site) as server, ThreadPoolExecutor(1) as pool:
        gm = Visitor(server.port, server.gm_path)
        with closing(sqlite3.connect(folder / "prodigy.sqlite3", isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            pool.submit(gm.act, "rename/", name="At the last moment")
            time.sleep(0.5)  # For the action to set out, and wait for the lock.
            assert gm.open("/health/").status == 200
            server.process.send_signal(signal.SIGINT)
            until(lambda: "graceful shutdown exceeded" in server.logged())
        assert server.process.wait(30) == 0
    with closing(sqlite3.connect(max((folder / "backups").glob("*.sqlite3")))) as backup:
        assert backup.execute("SELECT name FROM campaigns_campaign").fetchall() == [("At the last moment",)]


def test_the_asgi_application_stands_alone_and_spares_its_modules_the_garbage_collector():
    script = """
import asyncio, gc
from prodigy_site.asgi import application

async def receive():
    return {"type": "http.request"}

async def send(message):
    print(message.get("status", ""), end="")

scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/static/icon.svg", "query_string": b""}
asyncio.run(application(scope | {"headers": [(b"host", b"localhost")]}, receive, send))
assert gc.get_freeze_count() > 10_000
"""
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, env=environment(), cwd=settings.BASE_DIR) == b"200"

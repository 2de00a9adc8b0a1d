"""Real server processes, and plain HTTP to them."""

import http.client
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.conf import settings

from campaigns.accounts import cookies
from prodigy_site.management.commands import export_campaign
from tests.support.postgres import free_port

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]
PLAY = [*MANAGE, "play", "--no-browser", "--host", "127.0.0.1"]


def environment(**values):
    merged = {**os.environ, "PRODIGY_DATA_DIR": str(settings.DATA_DIR), **values}
    return {name: value for name, value in merged.items() if value is not None}


def run(*arguments, **env):
    """A command that should work. Returns what it wrote."""
    result = subprocess.run([*MANAGE, *map(str, arguments)], env=environment(**env), capture_output=True, timeout=300)
    complaints = result.stderr.decode().replace(export_campaign.LEFT_OUT, "").strip()
    assert (result.returncode, complaints) == (0, "")
    return result.stdout


def fails(*arguments, **env):
    """A command that should be refused in one line. Returns the line."""
    command = [*MANAGE, *map(str, arguments)]
    result = subprocess.run(command, env=environment(**env), capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1), result.stderr
    return result.stderr


def until(condition):
    """Wait for what another process does without telling. Returns the condition's first true value."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def migrated_database(postgres):
    """The URL of a new database that is up to date. Copying one is many times quicker than migrating one."""
    return postgres.new_database(template=_migrated_template(postgres))


@cache
def _migrated_template(postgres):
    url = postgres.new_database()
    run("migrate", "--skip-checks", DATABASE_URL=url)
    return url.rpartition("/")[2]


def _send(port, path, data, headers):
    """A GET, or with data a POST, on a connection of its own."""
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {"Connection": "close", **headers}
    if data is None:
        link.request("GET", path, headers=headers)
    else:
        link.request("POST", path, urlencode(data, doseq=True), headers)
    return link.getresponse()


class Server:
    def __init__(self, *arguments, port=0, **env):
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed on leaving the block
        if env.get("PRODIGY_HTTPS"):  # Its link names no port.
            port = free_port()
        command = [*PLAY, "--port", str(port), *arguments]
        self.process = subprocess.Popen(
            command, env=environment(**env), stdout=subprocess.PIPE, stderr=self.errors, text=True
        )
        patience = threading.Timer(300, self.process.kill)
        patience.start()
        self.output = self.process.stdout.readline() + self.process.stdout.readline()
        patience.cancel()
        link = re.search(r"^GM: (?:http://127\.0\.0\.1:(\d+)|https://[^/]+)(\S+)$", self.output, re.MULTILINE)
        assert link, self.output + self.logged()
        self.port = int(link[1] or port)
        self.gm_path = link[2]

    def logged(self):
        self.errors.seek(0)
        return self.errors.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.output += self.process.stdout.read()
        self.process.stdout.close()
        self.errors.close()

    def request(self, path, someone=None, data=None, **headers):
        """Returns the response unread, so that a stream can be read by the line."""
        token = "a" * 32
        session = someone.client.cookies[settings.SESSION_COOKIE_NAME].value if someone else ""
        headers |= {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={token}",
            "X-CSRFToken": token,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return _send(self.port, path, data, headers)


class Visitor:
    """One browser's cookies, for a server whose database the test does not share."""

    def __init__(self, port, link=None, **headers):
        self.port = port
        self.headers = headers
        self.cookies = SimpleCookie()
        if link:
            self.home = self.open(link).getheader("Location")
            if self.home == "/":
                self.home = self.open("/").getheader("Location")
            self.read(self.home)

    @property
    def csrf_token(self):
        """The cookie's name depends on the server's data folder."""
        (token,) = [cookie.value for name, cookie in self.cookies.items() if name.startswith(cookies.CSRF)]
        return token

    def open(self, path, data=None, port=None, **headers):
        headers = self.headers | {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())} | headers
        if data is not None:
            headers["X-CSRFToken"] = headers.get("X-CSRFToken") or self.csrf_token
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        response = _send(port or self.port, path, data, headers)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def read(self, path):
        response = self.open(path)
        assert response.status == 200
        return response.read().decode()

    def act(self, path, port=None, **data):
        """As a page's script would. Returns the status and the text."""
        response = self.open(self.home + path, data, port, **{"HX-Request": "true"})
        return response.status, response.read().decode()

"""Real server processes, and plain HTTP to them."""

import http.client
import os
import re
import subprocess
import sys
import tempfile
import threading
from urllib.parse import urlencode

from django.conf import settings

PLAY = [sys.executable, str(settings.BASE_DIR / "manage.py"), "play", "--no-browser", "--host", "127.0.0.1"]


def environment(**values):
    merged = {**os.environ, "PRODIGY_DATA_DIR": str(settings.DATA_DIR), **values}
    return {name: value for name, value in merged.items() if value is not None}


class Server:
    def __init__(self, *arguments, port=0, **env):
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed on leaving the block
        command = [*PLAY, "--port", str(port), *arguments]
        self.process = subprocess.Popen(
            command, env=environment(**env), stdout=subprocess.PIPE, stderr=self.errors, text=True
        )
        patience = threading.Timer(120, self.process.kill)
        patience.start()
        self.output = self.process.stdout.readline() + self.process.stdout.readline()
        patience.cancel()
        link = re.search(r"^GM: http://127\.0\.0\.1:(\d+)(\S+)$", self.output, re.MULTILINE)
        assert link, self.output + self.logged()
        self.port, self.gm_path = int(link[1]), link[2]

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
            "Connection": "close",
        }
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        link.request("GET" if data is None else "POST", path, data and urlencode(data, doseq=True), headers)
        return link.getresponse()

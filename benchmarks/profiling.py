"""Runs a command with one more middleware, which profiles requests in the server's own threads."""

import cProfile
import io
import os
import pstats
import threading
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from benchmarks.browser import MEASURED_HEADER
from prodigy_site import cli

PROFILE_PATH = "/benchmark-profile"
LINES = {"cumulative": 80, "tottime": 30}


class Profiler:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.profile = cProfile.Profile()
        self.requests = 0
        self.lock = threading.Lock()  # A profile can follow only one thread at a time.

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == PROFILE_PATH:
            return HttpResponse(self._report(), "text/plain")
        if MEASURED_HEADER not in request.headers:
            return self.get_response(request)
        with self.lock, self.profile:
            self.requests += 1
            return self.get_response(request)

    def _report(self) -> str:
        text = io.StringIO()
        text.write(f"Requests profiled: {self.requests}\n")
        if self.requests:
            for order, lines in LINES.items():
                pstats.Stats(self.profile, stream=text).sort_stats(order).print_stats(lines)
        return text.getvalue().replace(f"{settings.BASE_DIR}/", "")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "prodigy_site.settings"
    settings.MIDDLEWARE = ["benchmarks.profiling.Profiler", *settings.MIDDLEWARE]
    cli.main()

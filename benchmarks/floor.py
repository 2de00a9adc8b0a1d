"""The yardstick: a bare signed-in page with one query, on stock Django, with the same server and database."""

import os
from typing import Any

import django
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

STOCK_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


def bare(request: HttpRequest) -> HttpResponse:
    from campaigns.models import Campaign

    assert request.user.is_authenticated
    return HttpResponse(f"<h1>{Campaign.objects.first()}</h1>")


urlpatterns = [path("", bare)]


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "prodigy_site.settings"
    settings.MIDDLEWARE = STOCK_MIDDLEWARE
    settings.ROOT_URLCONF = "benchmarks.floor"
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.db"
    database: dict[str, Any] = settings.DATABASES["default"]
    database |= {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": False}  # As Django asks under ASGI.
    if "postgresql" in database["ENGINE"]:
        database["OPTIONS"]["pool"] = True
    django.setup()

    from django.core.asgi import get_asgi_application

    from prodigy_site.server import listen, serve

    listener = listen("127.0.0.1", 0)
    port = listener.getsockname()[1]
    serve(listener, lambda: print(f"http://127.0.0.1:{port}/", flush=True), get_asgi_application())


if __name__ == "__main__":
    main()

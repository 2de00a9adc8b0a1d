"""Django's settings. What a user may change is in docs/hosting.md."""

import os
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF

from campaigns import hosts
from prodigy_site import storage

django_stubs_ext.monkeypatch()  # Lets the source write ModelAdmin[Skill] and the like.

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = storage.data_dir()
SECRET_KEY = storage.secret_key(DATA_DIR)
DATABASES = {"default": storage.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DEBUG = False

# The names by which phones reach the site, best first. Without any, it uses this machine's own addresses.
PRODIGY_HOSTS = [host.strip() for host in os.environ.get("PRODIGY_HOSTS", "").split(",") if host.strip(" *")]
ALLOWED_HOSTS = [*PRODIGY_HOSTS, *hosts.own_names()]

INSTALLED_APPS = [
    "prodigy_site",
    "play",
    "combat",
    "herblore",
    "cities",
    "characters",
    "campaigns",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "campaigns.hosts.follow_own_addresses",
    "django.middleware.security.SecurityMiddleware",
    "prodigy_site.static_files.StaticFiles",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "prodigy_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaigns.templatetags.table",
                "characters.templatetags.drawings",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

AUTH_USER_MODEL = "campaigns.User"
SESSION_COOKIE_NAME = "prodigy_session"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60  # Groups meet monthly.
CSRF_COOKIE_NAME = "prodigy_csrf"
SECURE_REFERRER_POLICY = "same-origin"  # With no-referrer, Django refuses form posts.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers complain of this header over plain HTTP, which phones use.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_links": {"()": "campaigns.links_in_logs.WithoutLinks"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "without_links", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    "loggers": {"django": {"handlers": []}, "django.security.DisallowedHost": {"level": "CRITICAL"}},
}

"""Django's settings. What a user may change is in docs/hosting.md."""

import os
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import jinja2
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from campaigns.accounts import cookies
from campaigns.web import hosts
from prodigy_site import data_folder, storage

django_stubs_ext.monkeypatch()  # Lets the source write ModelAdmin[Skill] and the like.

_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE.parent
if (_PACKAGE / "templates").is_dir():  # A wheel carries the templates and static files inside the package.
    BASE_DIR = _PACKAGE
DATA_DIR = data_folder.find()
SECRET_KEY = storage.secret_key(DATA_DIR)
DATABASES = {"default": storage.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DEBUG = False

# The names by which phones reach the site, best first. Without any, it uses this machine's own addresses.
PRODIGY_HOSTS = [host.strip() for host in os.environ.get("PRODIGY_HOSTS", "").split(",") if host.strip(" *")]
ALLOWED_HOSTS = [*PRODIGY_HOSTS, *hosts.own_names()]

# Behind a proxy that ends HTTPS, and that alone can reach the site.
PRODIGY_HTTPS = os.environ.get("PRODIGY_HTTPS", "").strip().lower() not in ("", "0", "no", "false", "off")
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None  # Browsers complain of it over HTTP.
if PRODIGY_HTTPS:
    if not PRODIGY_HOSTS:
        raise ImproperlyConfigured("PRODIGY_HTTPS needs the site's name in PRODIGY_HOSTS.")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "prodigy_site",
    "transfer",
    "screens",
    "journal",
    "wares",
    "downtime",
    "combat",
    "herblore",
    "cities",
    "characters",
    "threads",
    "campaigns",
    "play",  # Only its migrations are left.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "campaigns.web.hosts.follow_own_addresses",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "prodigy_site.static_files.accept_hashed_names",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.accounts.sessions.never_clear_cookie",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "prodigy_site.reconnecting.replace_lost_connection",
    "campaigns.accounts.sessions.accept_older_cookies",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# A page's editor sends its text twice, and a character can take 12 bytes. A merged page may be twice the limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000

ROOT_URLCONF = "prodigy_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "environment": "prodigy_site.templating.environment",
            "autoescape": True,
            "undefined": jinja2.StrictUndefined,
        },
    },
    {  # For the admin site alone.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Regions and loaded rows, by `campaigns.live.caching`. Nothing in it goes stale, so only its size is limited.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 20_000},  # A table of seven screens keeps about 240, so 75 tables need 18,000.
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "pictures": {"BACKEND": "campaigns.pictures.files.AtomicStorage", "OPTIONS": {"location": DATA_DIR / "pictures"}},
    "staticfiles": {"BACKEND": "prodigy_site.static_files.HashedNames"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = "campaigns.accounts.lockout.counted_by"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "campaigns.accounts.lockout.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

SESSION_ENGINE = "campaigns.accounts.sessions"
SESSION_COOKIE_NAME = cookies.name_for(cookies.SESSION, DATA_DIR)
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60  # Groups meet monthly.
CSRF_COOKIE_NAME = cookies.name_for(cookies.CSRF, DATA_DIR)
SECURE_REFERRER_POLICY = "same-origin"  # With no-referrer, Django refuses form posts.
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
    "formatters": {"ours": {"()": "prodigy_site.server_log.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "ours", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    "loggers": {"django": {"handlers": []}, "django.security.DisallowedHost": {"level": "CRITICAL"}},
}

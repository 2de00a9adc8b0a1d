"""The site as an ASGI application."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prodigy_site.settings")
django.setup(set_prefix=False)

from prodigy_site.serving.application import Application  # noqa: E402 - it needs the models

application = Application()

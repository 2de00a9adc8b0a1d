"""Cookies named for their data folder, since a browser gives a host's cookies to every site and port on it."""

import hashlib
from pathlib import Path

from django.http import HttpRequest

SESSION = "prodigy_session"
CSRF = "prodigy_csrf"
MOST_TRIED = 10


def name_for(kind: str, folder: Path) -> str:
    """By the folder's path and not by anything in it, so that a copy of a folder is a site of its own."""
    return f"{kind}_{hashlib.sha256(bytes(folder)).hexdigest()[:8]}"


def under_other_names(request: HttpRequest, kind: str, own_name: str) -> list[str]:
    """These are other sites', or this one's from an earlier release or from before its folder was moved."""
    values = [value for name, value in request.COOKIES.items() if name.startswith(kind) and name != own_name]
    return values[-MOST_TRIED:]

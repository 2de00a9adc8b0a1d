"""Addresses that hold a file's content, and so ask nobody for it."""

import base64
from pathlib import Path

from django.conf import settings

CONTENT_TYPES = {".svg": "image/svg+xml", ".webp": "image/webp", ".woff2": "font/woff2"}


def data_address(name: str, content: bytes) -> str:
    return f"data:{CONTENT_TYPES[Path(name).suffix]};base64,{base64.b64encode(content).decode()}"


def static_data_address(name: str) -> str:
    return data_address(name, (settings.BASE_DIR / "static" / name).read_bytes())

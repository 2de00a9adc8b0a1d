"""A style sheet that holds its own fonts and drawings, for a file that is read away from the server."""

import base64
from functools import cache
from pathlib import Path

from django.conf import settings
from markupsafe import Markup

from prodigy_site import bundles
from prodigy_site.static_files import FILE_IN_A_STYLE

CONTENT_TYPES = {".woff2": "font/woff2", ".svg": "image/svg+xml"}


@cache
def embedded_styles(bundle: str) -> Markup:
    styles = bundles.joined(bundle)
    for name in set(FILE_IN_A_STYLE.findall(styles)):
        styles = styles.replace(f"url(/static/{name})", f"url({embedded_file(name)})")
    return Markup(styles)


def embedded_file(name: str) -> str:
    """An address that holds a static file itself."""
    content = (settings.BASE_DIR / "static" / name).read_bytes()
    return f"data:{CONTENT_TYPES[Path(name).suffix]};base64,{base64.b64encode(content).decode()}"

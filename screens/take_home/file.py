"""The whole file, and its name."""

from datetime import datetime

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.text import slugify

from campaigns.viewer import Viewer
from screens.take_home import icons, pictures
from screens.take_home.contents import DAYS_AHEAD, anchors_in, contents_for
from screens.take_home.data_addresses import static_data_address
from screens.take_home.inert import made_inert

POLICY = {
    "default-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
    "font-src": ["data:"],
}
"""Its content security policy: it may use what it holds, and nothing else."""
LICENCES = {
    "Alegreya": "fonts/LICENSE-alegreya.txt",
    "Source Sans 3": "fonts/LICENSE-source-sans-3.txt",
    "Lucide": "vendor/lucide.LICENSE",
}
"""Of the fonts and icons. Each asks to go with every copy."""
LONGEST_NAME_PART = 28
"""A letter can take four bytes, and a file's name 255."""


def written(viewer: Viewer, saved_at: datetime) -> str:
    """It is drawn with no request, so it cannot hold a cookie's token or the server's address."""
    contents = contents_for(viewer)
    context = {"viewer": viewer, "saved_at": saved_at, "days_ahead": DAYS_AHEAD}
    live = render_to_string("screens/take_home/body.html", context | {"contents": contents})
    inert = made_inert(live, anchors_in(viewer, contents))
    frame = {
        "body": pictures.with_pictures(viewer, inert.pieces),
        "symbols": icons.symbols(inert.icon_names),
        "site_icon": static_data_address("icon.svg"),
        "policy": "; ".join(" ".join([directive, *sources]) for directive, sources in POLICY.items()),
        "licences": {name: (settings.BASE_DIR / "static" / path).read_text("utf-8") for name, path in LICENCES.items()},
        "most_megabytes": pictures.MOST_MEGABYTES,
    }
    return render_to_string("screens/take_home/file.html", context | frame)


def file_name(viewer: Viewer, saved_at: datetime) -> str:
    """Such as `the-salt-road-zoë-2026-03-14.html`."""
    names = [name[:LONGEST_NAME_PART] for name in (viewer.campaign.name, viewer.member.name)]
    words = slugify(" ".join(names), allow_unicode=True) or "prodigy"
    return f"{words[: 2 * LONGEST_NAME_PART]}-{saved_at:%Y-%m-%d}.html"

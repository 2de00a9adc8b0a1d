"""The style sheets and scripts that a page loads together, joined and minified in memory, so there is no build step.

Comments and small files then cost a phone nothing. A bundle is made once in a process: restart to see an edit.
"""

import rcssmin
import rjsmin
from django.conf import settings

SHARED_STYLES = ["css/tokens.css", "css/base.css", "css/components/*.css"]
PLAYERS_STYLES = [*SHARED_STYLES, "css/pages/*.css", "css/print.css"]

SOURCES = {
    "site.css": PLAYERS_STYLES,
    "take-home.css": [*PLAYERS_STYLES, "css/take-home.css"],
    "gm.css": [*SHARED_STYLES, "css/gm/*.css", "css/pages/*.css", "css/apart/*.css", "css/print.css"],
    "admin.css": ["css/tokens.css", "css/admin.css", "css/components/drafts.css"],
    "site.js": [
        "js/drafts.js",
        "js/choices.js",
        "js/regions.js",
        "js/live.js",
        "js/stream.js",
        "js/notices.js",
        "js/actions.js",
        "js/pickers.js",
        "js/rolls.js",
    ],
    "gm.js": [
        "js/shortcuts.js",
        "js/menus.js",
        "js/dock.js",
        "js/finder.js",
        "js/in_place.js",
        "js/adding_lines.js",
        "js/editor.js",
        "js/rehearsal.js",
        "js/workshop.js",
    ],
    "fight.js": ["js/fight/*.js"],
    "gm-fight.js": ["js/gm/*.js"],
}
"""In the order that they are joined. A pattern's files go by name. The GM loads gm.css in place of site.css."""


def joined(name: str) -> str:
    folder = settings.BASE_DIR / "static"
    files = [file for pattern in SOURCES[name] for file in sorted(folder.glob(pattern))]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    if name.endswith(".css"):
        return str(rcssmin.cssmin(text))
    return str(rjsmin.jsmin(text))

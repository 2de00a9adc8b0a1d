"""A live page is made of regions. Each is drawn again, and sent again, only when it may have changed.

A page's HTML is cut at the edges of its regions, and each piece is known by its digest. A page that refreshes itself
lists the digests that it holds, and is sent the other pieces. static/js/regions.js is the browser's half.
"""

import hashlib
from collections.abc import Callable
from typing import Any, Concatenate

from django.http import HttpRequest
from django.template.loader import render_to_string
from markupsafe import Markup

from campaigns.live.caching import Arguments, Cached
from campaigns.live.tokens import Reads
from campaigns.viewer import Viewer

HELD = "X-Held-Regions"
EDGE = Markup("<!--region-->")
"""Users' text cannot pass for this, since its brackets are escaped."""

Context = dict[str, Any]


def region(
    template: str, reads: Reads
) -> Callable[[Callable[Concatenate[Viewer, Arguments], Context]], Cached[Arguments, Markup]]:
    """Decorate a function that returns a template's context, to get one that returns its HTML, `cached`.

    The template is given the viewer too, but no request: what it needs of the address is an argument of the function.
    """

    def decorate(context_of: Callable[Concatenate[Viewer, Arguments], Context]) -> Cached[Arguments, Markup]:
        def draw(viewer: Viewer, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Markup:
            return drawn(template, viewer, context_of(viewer, *args, **kwargs))

        return Cached(draw, f"{context_of.__module__}.{context_of.__name__}", reads, shared=False)

    return decorate


def drawn(template: str, viewer: Viewer, context: Context) -> Markup:
    """A region's HTML, with its edges."""
    return EDGE + Markup(render_to_string(template, {"viewer": viewer, **context})) + EDGE


def is_refresh(request: HttpRequest) -> bool:
    return HELD in request.headers


def update_for(request: HttpRequest, html: str) -> dict[str, Any] | None:
    """The digests of the page's pieces, in order, and the HTML of those that the browser lacks. None if unchanged."""
    held = request.headers[HELD].split()
    pieces = [piece for piece in html.split(EDGE) if piece.strip()]
    digests = [hashlib.blake2b(piece.encode(), digest_size=6).hexdigest() for piece in pieces]
    if digests == held:
        return None
    lacking = {digest: piece for digest, piece in zip(digests, pieces, strict=True) if digest not in held}
    return {"order": digests, "html": lacking}

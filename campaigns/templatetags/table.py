"""Tags that every template has: links and forms within the viewer's campaign."""

import html
import secrets
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.accounts import sign_in_links
from campaigns.viewer import Viewer
from rulebook.dice import percent

register = template.Library()
register.filter("percent", percent)


@register.simple_tag(takes_context=True)
def at(context: template.Context, name: str, *args: object) -> str:
    """The URL of a page of this campaign."""
    viewer: Viewer = context["viewer"]
    return viewer.url(name, *args)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, *args: object, also: str = "") -> SafeString:
    """A link that is marked while its page is open, or one of the routes in `also`."""
    here = context["request"].resolver_match.url_name in (name, *also.split())
    return format_html(
        '<a href="{}"{}>{}</a>', at(context, name, *args), flatatt({"aria-current": here and "page"}), label
    )


@register.simple_block_tag(takes_context=True)
def form(context: template.Context, content: str, name: str, *args: object, **attributes: Any) -> SafeString:
    """A form that posts to an action, with or without scripts. `data_hold=True` becomes the attribute `data-hold`."""
    viewer: Viewer = context["viewer"]
    if viewer.read_only:
        content = format_html('<fieldset class="read-only" disabled>{}</fieldset>', content)
    url = html.escape(viewer.url(name, *args))
    more = flatatt({key.replace("_", "-"): _escaped(value) for key, value in attributes.items()}) if attributes else ""
    return SafeString(
        f'<form method="post" action="{url}" hx-post="{url}" novalidate{more}>'
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context["csrf_token"]}">'
        f'<input type="hidden" name="key" value="{new_key()}">{content}</form>'
    )


def _escaped(value: object) -> object:
    """A template's literals count as safe, but a quote in one would end its attribute."""
    return escape(value) if isinstance(value, str) else value


@register.simple_tag(takes_context=True)
def seats_held(context: template.Context) -> SafeString:
    """For the pages that follow a sign-out or a revoked link. drafts.js drops the drafts of every other seat."""
    marks = " ".join(member.mark for member in sign_in_links.members(context["request"]))
    return format_html('<span hidden data-seats-held="{}"></span>', marks)


@register.simple_tag
def new_key() -> str:
    return secrets.token_hex(12)


@register.simple_tag(takes_context=True)
def toast_of(context: template.Context, message: object) -> dict[str, Any] | None:
    """The toast of an action that led to this page. The message holds only the campaign and the event's number."""
    viewer: Viewer | None = context.get("viewer")
    from campaigns.web.templating import toast_in

    told = toast_in(message, viewer)
    return {"lines": told.lines, "more": told.has_more} if told else None


@register.filter
def coins(bronze: int, viewer: Viewer) -> str:
    return viewer.coins(bronze)


@register.filter
def game_date(day: int, viewer: Viewer) -> str:
    return str(viewer.date(day))


@register.filter
def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")

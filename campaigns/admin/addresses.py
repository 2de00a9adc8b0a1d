"""Each page of the admin site names its campaign in its links and forms, so that two tabs can be in two campaigns.

Django writes these addresses in dozens of templates, tags and widgets, so they are completed in the finished page.
Users' text cannot pass for one there, since its quotes and brackets are escaped.
"""

import html
import re
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django import forms
from django.http import HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import reverse

_LINK = re.compile(r' href="([^"]*)"')
_FORM = re.compile(r"<form\b[^>]*>")


def address_of(model: Any, view: str, *ids: int) -> str:
    """Of one of Django's views of a model: "changelist", "add", "change" or "delete"."""
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=ids)


def name_campaign(response: HttpResponse, campaign_id: int) -> None:
    root = reverse("admin:index")

    def complete(address: str) -> str:
        parts = urlsplit(address)
        query = parse_qsl(parts.query, keep_blank_values=True)
        if not address.startswith((root, "?")) or "campaign" in dict(query):
            return address
        return parts._replace(query=urlencode([*query, ("campaign", campaign_id)])).geturl()

    def complete_link(link: re.Match[str]) -> str:
        return f' href="{html.escape(complete(html.unescape(link[1])))}"'

    def complete_form(form: re.Match[str]) -> str:
        name = "campaign"
        if 'method="post"' in form[0]:
            name = "_campaign"
        return form[0] + forms.HiddenInput().render(name, campaign_id)

    def complete_page(page: SimpleTemplateResponse) -> None:
        with_links = _LINK.sub(complete_link, page.content.decode())
        page.content = _FORM.sub(complete_form, with_links)

    if response.has_header("Location"):
        response["Location"] = complete(response["Location"])
    if isinstance(response, SimpleTemplateResponse):
        response.add_post_render_callback(complete_page)

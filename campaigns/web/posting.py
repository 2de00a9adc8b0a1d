"""What a form sends: its values, its CSRF token, and the key by which it acts once."""

import hashlib
import json
import re
import secrets
from typing import TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django_htmx.middleware import HtmxDetails

from rulebook.errors import RuleError

Form = TypeVar("Form", bound=forms.BaseForm)

_BLANK_TOKEN = 'name="csrfmiddlewaretoken" value=""'
_BLANK_KEY = re.compile('name="key" value=""')


class Invalid(RuleError):
    """A form did not validate."""

    def __init__(self, form: forms.BaseForm) -> None:
        self.errors = {}
        for name, errors in form.errors.items():
            field = form.add_prefix(name) if name in form.fields else ""
            self.errors[field] = [str(error) for error in errors]
        super().__init__(" ".join(error for errors in self.errors.values() for error in errors))


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise Invalid(form)
    return form


def is_htmx(request: HttpRequest) -> bool:
    """Asked of the request itself, since a request can fail before any middleware has run."""
    return bool(HtmxDetails(request))


def sent(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown and taken at the same address."""
    return request.POST if request.method == "POST" else None


def new_key() -> str:
    return secrets.token_hex(12)


def key_of(request: HttpRequest) -> tuple[str, str]:
    """The form's key, and a fingerprint of what was sent with it."""
    values = sorted(pair for pair in request.POST.lists() if pair[0] not in ("csrfmiddlewaretoken", "key"))
    values += [(name, [_digest_of_file(file) for file in files]) for name, files in request.FILES.lists()]
    fingerprint = _digest([request.path, values])
    if key := request.POST.get("key"):
        return _digest(key), fingerprint
    return "", fingerprint


def with_tokens_and_keys(html: str, request: HttpRequest) -> str:
    """Templates leave these blank, so that a region's HTML is the same each time. A browser without scripts needs them.

    Users' text cannot pass for a blank, since its quotes are escaped.
    """
    html = html.replace(_BLANK_TOKEN, f'name="csrfmiddlewaretoken" value="{get_token(request)}"')
    return _BLANK_KEY.sub(lambda blank: f'name="key" value="{new_key()}"', html)


def _digest_of_file(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()

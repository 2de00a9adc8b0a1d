"""Sends a request, and sees which fields its view asks for. The release's recording and today's test both use this."""

import re
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import partial
from unittest import mock

from django.contrib.auth import get_user_model
from django.db import transaction
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaigns.models import Campaign, Site


def open_the_site(client, owner):
    """Give the pages outside a campaign something to work on: another account, sign-up, and a deleted campaign."""
    users = get_user_model().objects
    users.update(is_owner=False)
    users.filter(pk=owner.pk).update(is_owner=True)
    Site.objects.update_or_create(pk=1, defaults={"sign_up_is_open": True})
    users.create(username="another")
    client.post("/campaigns/new/", {"name": "Doomed"})
    client.post(f"/c/{Campaign.objects.get(name='Doomed').pk}/campaign/delete/", {"name": "Doomed"})


def send(client, method, url, data=None):
    """Whatever the request does is taken back, even signing out."""
    ask = {"GET": client.get, "POST": partial(client.post, headers={"HX-Request": "true"})}[method]
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = ask(url, data)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def takes(client, method, url):
    return send(client, method, url).status_code != 405


def fields_read(client, method, url, data):
    """With `N` for any number in a name, as in a field for each skill."""
    with _names_asked_for() as names:
        send(client, method, url, data)
    return {re.sub(r"\d+", "N", name) for name in names}


@contextmanager
def _names_asked_for():
    """Of `request.GET`, `request.POST`, their copies and `request.FILES`, whether or not they were sent."""
    names = []

    def noting(method):
        def noted(values, name, *args, **kwargs):
            names.append(name)
            return method(values, name, *args, **kwargs)

        return noted

    def unnoted(method):
        def forgetting(*args, **kwargs):
            count = len(names)
            result = method(*args, **kwargs)
            del names[count:]
            return result

        return forgetting

    with ExitStack() as stack:
        for name in ("__getitem__", "__contains__", "getlist"):
            stack.enter_context(mock.patch.object(QueryDict, name, noting(getattr(QueryDict, name))))
        stack.enter_context(mock.patch.object(MultiValueDict, "get", noting(MultiValueDict.get)))
        for name in ("setlistdefault", "dict"):  # These touch every name that was sent, as when a body is parsed.
            stack.enter_context(mock.patch.object(QueryDict, name, unnoted(getattr(QueryDict, name))))
        yield names

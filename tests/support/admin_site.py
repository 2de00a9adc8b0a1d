"""Using the admin site."""

from django.apps import apps
from django.contrib.admin.exceptions import NotRegistered
from django.urls import reverse

from campaigns.admin.site import site
from campaigns.models import Calendar
from campaigns.models.house import default_months
from tests.support.cast import pks
from tests.support.crawling import visit


def _is_registered(model):
    try:
        site.get_model_admin(model)
    except NotRegistered:
        return False
    return True


MODELS = sorted(filter(_is_registered, apps.get_models()), key=lambda model: model.__name__)


def save(cast, page, form=None, **changes):
    values = {**(form or visit(cast.gm, page).form()).values, **{name: pks(value) for name, value in changes.items()}}
    return cast.gm.client.post(page, values, follow=True).text


def url(model, view, *rows):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=pks(list(rows)))


USUAL = default_months()
WITH_A_FEAST = [USUAL[0], ["Feast", 1], *USUAL[1:]]


def set_months(cast, months):
    page = url(Calendar, "change", cast.all(Calendar).get())
    return save(cast, page, months="\n".join(f"{name}, {days}" for name, days in months))

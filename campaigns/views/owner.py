"""The owner's list of accounts, and the switch for sign-up."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.accounts import users
from campaigns.accounts.forms import AccountNameForm
from campaigns.models import Site, User
from campaigns.text.alphabet import NameOrder
from campaigns.web.access import owner_only
from campaigns.web.posting import sent


def _others() -> QuerySet[User]:
    return User.objects.filter(is_owner=False).order_by(NameOrder("username"))


def _page(request: HttpRequest, form: AccountNameForm | None = None, **context: Any) -> HttpResponse:
    form = form or AccountNameForm(User())
    context = {"password": "", **context, "form": form, "accounts": _others(), "takes_sign_ups": Site.takes_sign_ups()}
    return render(request, "accounts/owner.html", context, status=422 if form.errors else 200)


@owner_only
def listing(request: HttpRequest, owner: User) -> HttpResponse:
    form = AccountNameForm(User(password="!"), sent(request))
    if not form.saved():
        return _page(request, form)
    return _page(request, given_to=form.user, password=users.reset_password(form.user))


@require_POST
@owner_only
def reset_password(request: HttpRequest, owner: User, account: int) -> HttpResponse:
    user = get_object_or_404(_others(), pk=account)
    return _page(request, given_to=user, password=users.reset_password(user))


@require_POST
@owner_only
def suspend(request: HttpRequest, owner: User, account: int) -> HttpResponse:
    users.set_active(get_object_or_404(_others(), pk=account), request.POST.get("active") == "on")
    return redirect("accounts")


@require_POST
@owner_only
def switch_sign_up(request: HttpRequest, owner: User) -> HttpResponse:
    Site.objects.update_or_create(pk=1, defaults={"sign_up_is_open": request.POST.get("open") == "on"})
    return redirect("accounts")

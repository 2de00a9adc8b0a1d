"""The owner's list of accounts, and the switch for sign-up."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.accounts import users
from campaigns.accounts.forms import AccountNameForm, SignUpSwitchForm, SuspendForm
from campaigns.models import Site, User
from campaigns.text.alphabet import NameOrder
from campaigns.web.access import owner_only
from campaigns.web.posting import sent, valid


def _others() -> QuerySet[User]:
    return User.objects.filter(is_owner=False).order_by(NameOrder("username"))


def _page(
    request: HttpRequest, form: AccountNameForm | None = None, given_to: User | None = None, password: str = ""
) -> HttpResponse:
    """It shows a password that was just made up, and the account that it was given to."""
    form = form or AccountNameForm(User())
    context = {
        "form": form,
        "accounts": _others(),
        "takes_sign_ups": Site.takes_sign_ups(),
        "given_to": given_to,
        "password": password,
    }
    return render(request, "accounts/owner.html", context, status=422 if form.errors else 200)


@owner_only
def listing(request: HttpRequest, owner: User) -> HttpResponse:
    form = AccountNameForm(User(password="!"), sent(request))
    if not form.save_if_valid():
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
    user = get_object_or_404(_others(), pk=account)
    form = valid(SuspendForm(request.POST))
    users.set_active(user, form.cleaned_data["active"])
    return redirect("accounts")


@require_POST
@owner_only
def switch_sign_up(request: HttpRequest, owner: User) -> HttpResponse:
    form = valid(SignUpSwitchForm(request.POST))
    Site.objects.update_or_create(pk=1, defaults={"sign_up_is_open": form.cleaned_data["open"]})
    return redirect("accounts")

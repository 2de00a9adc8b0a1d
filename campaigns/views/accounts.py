"""A GM's own account: signing in and out, signing up, and the password."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import lockout, sign_in_links, users
from campaigns.accounts.forms import PasswordForm, SignInForm
from campaigns.models import Site, User
from campaigns.web.access import public, signed_in
from campaigns.web.posting import sent


def _form_page(request: HttpRequest, name: str, form: forms.BaseForm) -> HttpResponse:
    context = {"form": form, "takes_sign_ups": Site.takes_sign_ups()}
    return render(request, f"accounts/{name}.html", context, status=422 if form.errors else 200)


@public
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, sent(request))
    if not form.is_valid():
        return _form_page(request, "sign_in", form)
    users.sign_in(request, form.get_user())
    return redirect("home")


@public
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Site.takes_sign_ups():
        raise PermissionDenied("Sign-up is closed. Ask this site's owner for an account.")
    form = PasswordForm(User(), sent(request))
    if not form.save_if_valid():
        return _form_page(request, "sign_up", form)
    users.sign_in(request, form.user)
    return redirect("home")


@require_POST
@signed_in
def sign_out(request: HttpRequest, user: User) -> HttpResponse:
    seats = sign_in_links.seats(request)
    logout(request)
    if seats:  # A GM may also play at another's table, by a link.
        request.session["seats"] = seats
    return redirect("campaigns")


@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordForm(user, sent(request))
    if not form.save_if_valid():
        return _form_page(request, "account", form)
    update_session_auth_hash(request, user)
    lockout.remember_address(request, user)  # The form may have renamed the account.
    messages.success(request, "Your password is saved, and your other devices are signed out.")
    return redirect("campaigns")

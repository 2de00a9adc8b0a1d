"""GMs' accounts."""

from axes.utils import reset
from django.contrib.auth import SESSION_KEY, login
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils.crypto import get_random_string

from campaigns.accounts import lockout, sign_in_links
from campaigns.models import User
from rulebook.errors import RuleError

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def find(name: str) -> User | None:
    """Whatever the case, since a phone starts a name with a capital."""
    return User.objects.filter(username__in=[name, name.casefold()]).order_by("username").first()


def named(name: str) -> User:
    if not (user := find(name)):
        raise RuleError(f"There is no account called {name}. The site's owner adds accounts.", "name")
    return user


def named_or_owner(name: str | None) -> User:
    """For a command, on which an account's name may be left out."""
    if name:
        return named(name)
    return sign_in_links.owner()


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    lockout.remember_address(request, user)


def set_password(user: User, password: str) -> None:
    """This ends the account's sessions and its printed link."""
    user.set_password(password)
    user.link_digest = ""
    user.save()


def reset_password(user: User) -> str:
    """Make up a password, and lift every pause that wrong guesses caused: a mistyped name pauses the address."""
    password = "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
    set_password(user, password)
    reset()
    return password


def set_active(user: User, is_active: bool) -> None:
    """A suspended account's sessions end, so that they do not come back with it."""
    user.is_active = is_active
    user.save(update_fields=["is_active"])
    if is_active:
        return
    for session in Session.objects.all():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()

"""GMs' accounts."""

from axes.utils import reset
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.crypto import get_random_string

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


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")


def set_password(user: User, password: str) -> None:
    """This ends the account's sessions and its printed link."""
    user.set_password(password)
    user.link_digest = ""
    user.save()


def reset_password(user: User) -> str:
    """Make up a password, and lift any lock that wrong guesses put on the account."""
    password = "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
    set_password(user, password)
    reset(username=user.username)
    return password

"""Signing in, signing up and changing an account."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.db import IntegrityError, transaction

from campaigns.accounts import users
from campaigns.models import User

TAKEN = "That name is taken."


class Password(forms.CharField):
    def __init__(self, label: str, autocomplete: str, **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, strip=False, max_length=200, widget=widget, **kwargs)


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Account name")
    password = Password("Password", "current-password")
    error_messages = dict.fromkeys(("invalid_login", "inactive"), "That name and password do not match an account.")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if user := users.find(name):
            return user.username
        return name.casefold()


class AccountNameForm(forms.Form):
    username = UsernameField(
        label="Account name",
        max_length=60,
        validators=[User.username_validator],
        error_messages={"invalid": "Use letters, digits and @ . + - _, with no spaces."},
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": user.username})
        self.user = user

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"].casefold()[:60]
        if users.find(name) not in (None, self.user):
            raise forms.ValidationError(TAKEN)
        return name

    def save_if_valid(self) -> bool:
        """False if the form has errors to show."""
        if self.is_valid():
            self.user.username = self.cleaned_data["username"]
            try:
                with transaction.atomic():
                    self.write()
            except IntegrityError:  # Someone else took the name in the same moment.
                self.add_error("username", TAKEN)
        return self.is_valid()

    def write(self) -> None:
        self.user.save()


class PasswordForm(AccountNameForm):
    """For a new account or an old one."""

    current = Password("Present password", "current-password")
    password = Password("New password", "new-password", help_text="At least 10 characters.")
    again = Password("The same again", "new-password")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        if not (user.pk and user.has_usable_password()):
            del self.fields["current"]

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your password.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two differ.")

    def write(self) -> None:
        users.set_password(self.user, self.cleaned_data["password"])


class Switch(forms.Field):
    """A button that sends "on" to turn something on. Anything else, or nothing, turns it off."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> bool:
        return bool(value == "on")


class SuspendForm(forms.Form):
    active = Switch()


class SignUpSwitchForm(forms.Form):
    open = Switch()

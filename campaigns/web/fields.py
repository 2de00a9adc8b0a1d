"""Form fields and the base form that every app uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import models
from django.forms.renderers import Jinja2
from django.http import HttpRequest, QueryDict
from django.template.defaultfilters import truncatechars

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from rulebook import money
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ladder import AnyRank, Ladder

LONG_TEXT = 20_000
MOST_ON_DICE = 99_999
_LONG_TEXT_MARKUP = re.compile(r"%%|<![-–—]|\[\[|\[!secret|:::secret", re.IGNORECASE)


@dataclass(frozen=True)
class Search:
    """The box under a picker that has too many rows to list, with what was typed there and the rows that it found."""

    text: str
    found: list[Any]
    has_more: bool
    only_found: set[str]
    """The values of the options that are there only so that a found row can be chosen."""


class CampaignForm(forms.Form):
    """A form within one campaign. Its pickers are filled in `limit`, from what the viewer may see."""

    default_renderer = Jinja2()

    def __init__(self, viewer: Viewer, data: Any = None, *, query: QueryDict | None = None, **kwargs: Any) -> None:
        """`query` is the page's query string, for a form whose pickers search as you type."""
        super().__init__(data, auto_id=False, label_suffix="", use_required_attribute=False, **kwargs)
        self.viewer = viewer
        self.query = query or QueryDict()
        self.limit()
        for name, field in self.fields.items():
            if isinstance(field, MoneyField):
                field.house = viewer.house
            if isinstance(field, RankField):
                field.offer(viewer.house.ladder)
            if isinstance(field, RealDice) and isinstance(viewer, Action):
                field.action, field.html_name = viewer, self.add_prefix(name)

    def limit(self) -> None:
        """Fill the pickers."""

    def full_clean(self) -> None:
        """A `PlainLine` is checked here, since only the form knows whether it was changed."""
        super().full_clean()
        for name, value in list(getattr(self, "cleaned_data", {}).items()):
            is_plain_line = isinstance(self.fields.get(name), PlainLine)
            if is_plain_line and _LONG_TEXT_MARKUP.search(value) and name in self.changed_data:
                self.add_error(name, PlainLine.REFUSAL)

    def offer(self, name: str, rows: Iterable[models.Model]) -> None:
        field = self.fields[name]
        assert isinstance(field, Pick)
        field.offer(rows)

    def so_far(self) -> dict[str, Any]:
        """The fields that are valid already, for a preview of a form that is still being filled in."""
        self.is_valid()
        return getattr(self, "cleaned_data", {})


class Pick(forms.ChoiceField):
    """Picks one of some rows that are already loaded, so that showing and checking it cost no query."""

    default_error_messages = {"required": "Pick one.", "invalid_choice": "That choice is no longer there. Pick again."}

    def __init__(self, *, none: str = "", **kwargs: Any) -> None:
        super().__init__(required=kwargs.pop("required", not none), **kwargs)
        self.none = none
        self.rows: dict[str, Any] = {}
        self.search: Search | None = None

    def offer(self, rows: Iterable[models.Model]) -> None:
        self.rows = {str(row.pk): row for row in rows}
        choices = [(pk, str(row)) for pk, row in self.rows.items()]
        if self.none:
            choices.insert(0, ("", self.none))
        self.choices = choices

    def clean(self, value: Any) -> Any:
        return self.rows.get(super().clean(value))


class PickMany(Pick, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Pick at least one."}

    def clean(self, value: Any) -> list[Any]:
        chosen = forms.MultipleChoiceField.clean(self, value)
        return [row for pk, row in self.rows.items() if pk in chosen]


class Number(forms.IntegerField):
    """A whole number with both limits stated, which brings up a phone's number pad."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        message = f"Type a whole number from {least} to {most}."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=least, max_value=most, error_messages=errors, **kwargs)
        if least >= 0:
            self.widget.attrs["inputmode"] = "numeric"


class PressedWidget(forms.HiddenInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return name in data


class Pressed(forms.BooleanField):
    """Whether the button of this name sent the form, whatever its value."""

    widget = PressedWidget

    def __init__(self) -> None:
        super().__init__(required=False)


class NotATotal(int):
    """Text typed where a total of dice belongs. It counts as more than any dice can show, and reads as it was typed."""

    text: str

    def __new__(cls, text: str) -> "NotATotal":
        total = super().__new__(cls, 10 * MOST_ON_DICE)
        total.text = truncatechars(text.strip(), 12)
        return total

    def __str__(self) -> str:
        return f"“{self.text}”"


class RealDice(Number):
    """The total that real dice showed, for `Pool.throw`.

    Only the rule knows which dice are thrown. So inside an action, unreadable text goes on to the rule, which refuses
    it with the range of those dice. If no dice are thrown for it, the action is refused as it ends.
    """

    PROBLEM = "Type what the dice show in all, as a whole number."

    action: Action | None = None
    html_name = ""

    def __init__(self, label: str = "Real dice") -> None:
        help_text = "The dice alone. Empty rolls for you."
        super().__init__(-MOST_ON_DICE, MOST_ON_DICE, label=label, required=False, help_text=help_text)
        self.widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except forms.ValidationError:
            if not self.action:
                raise forms.ValidationError(self.PROBLEM) from None
            self.action.refusal = RuleError(self.PROBLEM, self.html_name)
            return NotATotal(str(value))


class RankField(forms.ChoiceField):
    """It is sent as any of the rank's names. `usual` is the place of the one that is picked at first."""

    def __init__(self, *, usual: int | None = None, **kwargs: Any) -> None:
        super().__init__(error_messages={"required": "Pick a rank."}, **kwargs)
        self.usual = usual

    def offer(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.choices = [(rank.label, rank.label) for rank in ladder]
        if self.usual is not None:
            self.initial = ladder[self.usual].label

    def clean(self, value: Any) -> AnyRank | None:
        try:
            if value:
                return self.ladder.named(value)
            return super().clean(value) or None
        except RuleError as error:
            raise forms.ValidationError(error.message) from None


class MoneyField(forms.CharField):
    house = House()

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "Like 3s 4b, 1.5 gold, or 12 for bronze.")
        super().__init__(max_length=60, error_messages={"required": "Type an amount."}, **kwargs)

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return money.parse(text, self.house) if text else None
        except RuleError as error:
            raise forms.ValidationError(error.message) from None

    def prepare_value(self, value: Any) -> Any:
        return money.show(value, self.house) if isinstance(value, int) else value


class Name(forms.CharField):
    """One line of text."""

    def __init__(self, max_length: int = 60, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.widget.attrs["autocomplete"] = "off"

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class PlainLine(Name):
    """A line that stands among long texts, where the GM might expect their markup to work. That is refused."""

    REFUSAL = (
        "This line is plain text, so %%, <!-- and [[ would be shown as you typed them. "
        "Put a secret or a link in a description or in the GM's notes."
    )


class Text(forms.CharField):
    def __init__(self, rows: int = 4, max_length: int | None = LONG_TEXT, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, required=False, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return super().to_python(str(value or "").replace("\r\n", "\n")) or ""


def asked_number(request: HttpRequest, name: str) -> int | None:
    """A number from the query string. Anything else there counts as absent."""
    return whole_number(request.GET.get(name, ""))


def whole_number(text: str) -> int | None:
    """None unless it is all digits, and small enough for a database."""
    if text.isascii() and text.isdigit() and len(text) < 16:
        return int(text)
    return None


def asked(request: HttpRequest, **defaults: object) -> QueryDict:
    """The values for a form that previews itself: the defaults and the link's at first, and then what is typed."""
    data = request.GET.copy()
    if "previewing" not in data:
        for name, value in defaults.items():
            values = value if isinstance(value, list) else [value]
            data.setlistdefault(name, [str(part) for part in values])
    return data

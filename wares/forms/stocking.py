"""Adding a ware, and changing one."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, PlainLine
from herblore.models import Part
from wares.models import Article, Good
from wares.queries import articles

LONGEST_NAME = 101
"""A herb's name and its part's, together."""


def _secret_field() -> forms.BooleanField:
    return forms.BooleanField(label="Under the counter", required=False, help_text="Players do not see it.")


class AddWareForm(CampaignForm):
    """Its `article` is None if the name is new."""

    name = PlainLine(
        LONGEST_NAME,
        label="Add a ware",
        help_text="A good, weapon, armour or herb. A new name makes a new good.",
        error_messages={"required": "Type what is sold."},
        widget=forms.TextInput({"list": "article-names"}),
    )
    price = MoneyField(label="Price", required=False, help_text="Empty is its usual price.")
    secret = _secret_field()

    def limit(self) -> None:
        self.articles = articles.every_article(self.viewer.campaign)
        name = self.data.get("name", "")
        if name and articles.called(name, self.articles):  # A name that is stored already may hold any marks.
            self.initial["name"] = name

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if name := data.get("name"):
            data["article"] = articles.called(name, self.articles) or self._only_part_of(name)
            longest = Good._meta.get_field("name").max_length
            if not data["article"] and longest and len(name) > longest:
                self.add_error("name", f"A good's name has at most {longest} characters.")
        return data

    def _only_part_of(self, herb: str) -> Article | None:
        parts = [row for row in self.articles if isinstance(row, Part) and row.herb.name.casefold() == herb.casefold()]
        if len(parts) > 1:
            raise forms.ValidationError({"name": f"Name the part: {' or '.join(map(str, parts))}."})
        return next(iter(parts), None)


class ChangeWareForm(CampaignForm):
    price = MoneyField(label="Price from now on")
    secret = _secret_field()

"""The columns that hold Markdown with links, pictures and secret passages."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django.db import models

from campaigns.text import passages
from rulebook.errors import RuleError

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
else:
    _TextField = models.TextField


LONGEST = 20_000
"""As typed, of a field that states no limit."""


class GmOnlyText(str):
    """The value of a `gm_only` field. None of it is public, whichever template it is handed to."""


class ProseField(_TextField):
    """A thing's long text, stored whole: with its secret passages, and its links tied to their targets.

    So it is never printed as it is. The `prose` component lays it out for a viewer.
    """

    def __init__(self, *args: Any, gm_only: bool = False, **kwargs: Any) -> None:
        self.gm_only = gm_only
        super().__init__(*args, **kwargs)

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> str | None:
        if self.gm_only and value:
            return GmOnlyText(value)
        return value

    def require_fits(self, typed: str, current: str = "") -> None:
        """The limit is on what is typed. A text that two saves made longer can be saved, if it does not grow."""
        limit = self.max_length or LONGEST
        if len(typed) > max(limit, len(current)):
            raise RuleError(f"This holds {limit:,} characters, and you have {len(typed):,}. Shorten it.", "text")

    def deconstruct(self) -> Any:
        """To a migration it is a text like any other."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs

    def clone(self) -> Any:
        _, _, args, kwargs = self.deconstruct()
        return models.TextField(*args, **kwargs)


def public_part(stored: str) -> str:
    """Without its secret passages. Its links are still tied, and may store hidden names, so it is not for printing."""
    if isinstance(stored, GmOnlyText):
        return ""
    public, secrets = passages.split(stored, close_gaps=False)
    if not secrets:
        return stored
    return public.rstrip()


@cache
def prose_fields(model: type[models.Model]) -> dict[str, ProseField]:
    return {field.name: field for field in model._meta.concrete_fields if isinstance(field, ProseField)}

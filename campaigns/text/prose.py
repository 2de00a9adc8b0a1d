"""The columns that hold Markdown with links, pictures and secret passages."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
else:
    _TextField = models.TextField


class ProseField(_TextField):
    """A thing's long text, stored whole: with its secret passages, and its links tied to their targets.

    So it is never printed as it is. The `prose` component lays it out for a viewer.
    """

    def __init__(self, *args: Any, gm_only: bool = False, **kwargs: Any) -> None:
        self.gm_only = gm_only
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        """To a migration it is a text like any other."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs

    def clone(self) -> Any:
        _, _, args, kwargs = self.deconstruct()
        return models.TextField(*args, **kwargs)


@cache
def prose_fields(model: type[models.Model]) -> dict[str, ProseField]:
    return {field.name: field for field in model._meta.concrete_fields if isinstance(field, ProseField)}

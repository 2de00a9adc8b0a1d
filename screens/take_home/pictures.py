"""Puts pictures into the file, as many and as large as its limit allows."""

from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.templatetags.static import static
from django.urls import resolve
from django.utils.html import format_html
from markupsafe import Markup

from campaigns import pictures
from campaigns.models import Picture
from campaigns.viewer import Viewer
from journal.queries.pictures import may_see
from screens.take_home.data_addresses import data_address, static_data_address
from screens.take_home.inert import Image, start_tag

MOST_MEGABYTES = 5
"""Of all the pictures together, as they are written in the file. One that stands in two places counts twice."""


@dataclass
class _Slot:
    """Where a picture, or one of the site's drawings, stands, and what it has been given so far."""

    attributes: dict[str, str]
    drawing: str = ""
    picture_id: int = 0
    wants_medium: bool = False
    """The site shows it larger than small, and it has not been given more."""
    is_missing: bool = False
    data: str = ""

    def html(self) -> str:
        if self.data:
            return start_tag("img", self.attributes | {"src": self.data})
        words = self.attributes.get("alt")
        if not words and not self.wants_medium:  # It only stands beside a name.
            return ""
        if self.is_missing:
            return "(a missing picture)"
        return format_html('<span class="left-out">{}: left out to keep this file small</span>', words or "Picture")


@dataclass(frozen=True)
class WithPictures:
    html: Markup
    made_small: int
    left_out: int


def with_pictures(viewer: Viewer, pieces: list[str | Image]) -> WithPictures:
    """From the top of the file down, each picture gets its small size. What room is left goes to medium sizes."""
    slotted = [piece if isinstance(piece, str) else _slot_for(piece) for piece in pieces]
    slots = [piece for piece in slotted if isinstance(piece, _Slot)]
    budget = _Budget(viewer)
    budget.give_small_sizes(slots)
    budget.give_medium_sizes([slot for slot in slots if slot.data and slot.wants_medium])
    return WithPictures(
        Markup("".join(piece if isinstance(piece, str) else piece.html() for piece in slotted)),
        made_small=len([slot for slot in slots if slot.data and slot.wants_medium]),
        left_out=len([slot for slot in slots if not slot.data and not slot.is_missing]),
    )


def _slot_for(image: Image) -> _Slot:
    if drawing := _drawings().get(image.address):
        return _Slot(image.attributes, drawing=drawing)
    asked = resolve(image.address).kwargs
    return _Slot(image.attributes, picture_id=asked["pk"], wants_medium=asked["size"] != "small")


@cache
def _drawings() -> dict[str, str]:
    """The name of each among the static files, by its address."""
    names = [f"art/{file.name}" for file in (settings.BASE_DIR / "static/art").iterdir()]
    return {static(name): name for name in names}


class _Budget:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._room = MOST_MEGABYTES * 1_000_000
        self._digest = cache(self._load_digest)

    def give_small_sizes(self, slots: list[_Slot]) -> None:
        for slot in slots:
            data = self._data(slot, "small")
            if len(data) > self._room:
                return
            self._room -= len(data)
            slot.data = data
            slot.is_missing = not data

    def give_medium_sizes(self, slots: list[_Slot]) -> None:
        for slot in slots:
            data = self._data(slot, "medium") or slot.data
            growth = len(data) - len(slot.data)
            if growth <= self._room:
                self._room -= growth
                slot.data = data
                slot.wants_medium = False

    def _data(self, slot: _Slot, size: str) -> str:
        """Empty if the picture is gone, or is not for this viewer."""
        if slot.drawing:
            return static_data_address(slot.drawing)
        digest = self._digest(slot.picture_id)
        if not digest:
            return ""
        name = pictures.file_name(digest, size)
        try:
            with pictures.storage().open(name) as file:
                return data_address(name, file.read())
        except FileNotFoundError:
            return ""

    def _load_digest(self, picture_id: int) -> str:
        picture = Picture.objects.filter(campaign=self._viewer.campaign, pk=picture_id).first()
        if picture and may_see(self._viewer, picture_id):
            return picture.digest
        return ""

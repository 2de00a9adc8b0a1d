"""Puts pictures into the file, as many and as large as its limit allows."""

import base64
from dataclasses import dataclass
from functools import cache

from django.urls import resolve
from django.utils.html import format_html
from markupsafe import Markup

from campaigns import pictures
from campaigns.models import Picture
from campaigns.viewer import Viewer
from journal.queries.pictures import may_see
from screens.take_home.inert import Image, start_tag

MOST_MEGABYTES = 5
"""Of all the pictures together, as they are written in the file. One that stands in two places counts twice."""


@dataclass
class _Place:
    """Where a picture stands, and what it has been given so far."""

    image: Image
    picture_id: int
    wants_medium: bool
    is_missing: bool = False
    data: str = ""
    is_medium: bool = False

    def html(self) -> str:
        if self.data:
            return start_tag("img", self.image.attributes | {"src": self.data})
        words = self.image.attributes.get("alt")
        if not words:  # A portrait, which stands beside a name.
            return ""
        if self.is_missing:
            return "(a missing picture)"
        return format_html('<span class="left-out">{}: left out to keep this file small</span>', words)


@dataclass(frozen=True)
class WithPictures:
    html: Markup
    made_small: int
    left_out: int


def with_pictures(viewer: Viewer, pieces: list[str | Image]) -> WithPictures:
    """From the top of the file down, each picture gets its small size. What room is left goes to medium sizes."""
    places = {index: _place_of(piece) for index, piece in enumerate(pieces) if isinstance(piece, Image)}
    budget = _Budget(viewer)
    budget.give_small_sizes(list(places.values()))
    budget.give_medium_sizes([place for place in places.values() if place.data and place.wants_medium])
    html = [piece if isinstance(piece, str) else places[index].html() for index, piece in enumerate(pieces)]
    return WithPictures(
        Markup("".join(html)),
        made_small=sum(1 for place in places.values() if place.data and place.wants_medium and not place.is_medium),
        left_out=sum(1 for place in places.values() if not place.data and not place.is_missing),
    )


def _place_of(image: Image) -> _Place:
    asked = resolve(image.address).kwargs
    return _Place(image, asked["pk"], wants_medium=asked["size"] != "small")


class _Budget:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._room = MOST_MEGABYTES * 1_000_000
        self._digest = cache(self._load_digest)

    def give_small_sizes(self, places: list[_Place]) -> None:
        for place in places:
            data = self._data(place.picture_id, "small")
            if len(data) > self._room:
                return
            self._room -= len(data)
            place.data, place.is_missing = data, not data

    def give_medium_sizes(self, places: list[_Place]) -> None:
        for place in places:
            data = self._data(place.picture_id, "medium") or place.data
            growth = len(data) - len(place.data)
            if growth <= self._room:
                self._room -= growth
                place.data, place.is_medium = data, True

    def _data(self, picture_id: int, size: str) -> str:
        """An address that holds the picture itself. Empty if it is gone, or is not for this viewer."""
        digest = self._digest(picture_id)
        if not digest:
            return ""
        try:
            with pictures.storage().open(pictures.file_name(digest, size)) as file:
                return "data:image/webp;base64," + base64.b64encode(file.read()).decode()
        except FileNotFoundError:
            return ""

    def _load_digest(self, picture_id: int) -> str:
        picture = Picture.objects.filter(campaign=self._viewer.campaign, pk=picture_id).first()
        if picture and may_see(self._viewer, picture_id):
            return picture.digest
        return ""

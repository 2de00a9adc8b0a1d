"""Pictures in texts: which one a typed link means, and how it is drawn."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q
from django.utils.html import format_html

from campaigns.models import Campaign, Picture
from campaigns.pictures.files import FULL, LONGEST_SIDES
from campaigns.viewer import Viewer
from journal.text import embeds
from journal.text.links import Link


def picture_meant_by(viewer: Viewer, link: Link, in_the_text: Collection[Link]) -> Link | None:
    """The tied link for a typed one, if it means a picture. `in_the_text` are the links that the viewer reads there.

    A picture in a text is shown to all its readers. So a player may put in only one that they sent, or that is there.
    """
    pk, name = embeds.typed_id_and_name(link)
    if pk is None and not link.is_to_a_file:
        return None
    for present in in_the_text:
        if pk is not None and embeds.picture_id(present) == pk:
            return present._replace(label=link.label)
    pictures = Picture.objects.filter(campaign=viewer.campaign).only("name")
    if not viewer.is_gm:
        pictures = pictures.filter(sent_by=viewer.member)
    picture = pictures.filter(pk=pk or 0).first()
    # With another name, the id is from another campaign, as in a spreadsheet.
    if name and not (picture and embeds.name_in_a_link(picture.name) == name):
        picture = pictures.filter(name__iexact=name).last()
    if picture:
        return embeds.tied(picture.pk, picture.name, link.label)
    if pk is not None and name and viewer.is_gm:  # Left as typed, it could show players the name.
        return embeds.tied(0, name, link.label)
    return None


def embedded_in(campaign: Campaign, model: Any, columns: list[str]) -> Iterator[tuple[int, str]]:
    """Each text in these columns that has a picture, after the id of its row."""
    if not columns:
        return
    with_pictures = reduce(or_, (Q(**{f"{column}__contains": embeds.MARK}) for column in columns))
    for pk, *texts in model.objects.filter(with_pictures, campaign=campaign).order_by().values_list("pk", *columns):
        yield from ((pk, text) for text in texts if embeds.MARK in text)


def picture_html(viewer: Viewer, link: Link) -> str:
    """It leads to the picture at its full size, except on the TV. The GM gets a button that shows it."""
    pk = embeds.picture_id(link)
    if not pk:
        return "(a missing picture)"
    words, width = embeds.look_of(link)
    alt = words or "Picture"
    if width:
        source = viewer.url("picture", pk, _size_for(width))
        image = format_html('<img class="picture" src="{}" alt="{}" width="{}" loading="lazy">', source, alt, width)
    else:
        source = viewer.url("picture", pk, "large")
        image = format_html('<img class="picture" src="{}" alt="{}" loading="lazy">', source, alt)
    if viewer.member.is_screen:
        return image
    linked = format_html('<a class="embedded" href="{}">{}</a>', viewer.url("picture", pk, FULL), image)
    if not viewer.is_gm:
        return linked
    panel = viewer.url("show_panel", "picture", pk)
    button = format_html('<a class="button" href="{}" data-panel>Show picture</a>', panel)
    return format_html('<span class="to-show">{}{}</span>', linked, button)


def _size_for(width: int) -> str:
    """The smallest that is sharp on a phone's screen."""
    for size in ("small", "medium"):
        if 2 * width <= LONGEST_SIDES[size]:
            return size
    return "large"

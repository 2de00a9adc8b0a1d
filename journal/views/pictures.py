"""Serves pictures to those who may see them, and takes new ones."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from campaigns import pictures
from campaigns.log.action import Action, acting
from campaigns.models import Picture, Thing
from campaigns.pictures.uploads import stored_upload
from campaigns.viewer import Viewer
from campaigns.web.access import Step, member_action, member_page, member_post, member_prepared_action, shared_page
from campaigns.web.responses import page, refused
from characters.models import Character
from journal.actions import pictures as actions
from journal.queries.pictures import THINGS, may_see
from journal.text import embeds
from rulebook.errors import RuleError

SILHOUETTE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#ffffffa0">'
    '<circle cx="12" cy="9.5" r="4.5"/><path d="M3 24a9 8.5 0 0 1 18 0z"/></svg>'
)


@shared_page
def serve(request: HttpRequest, viewer: Viewer, pk: int, size: str) -> HttpResponseBase:
    """A browser asks again each time, so hiding takes effect. The tag names the content, since a restore reuses ids."""
    if size not in pictures.SIZES:
        raise Http404
    picture = Picture.objects.filter(campaign=viewer.campaign, pk=pk).first()
    if not (picture and may_see(viewer, pk)):
        return _not_found(size)
    name = pictures.file_name(picture.digest, size)
    tag = f'"{name}"'
    if unchanged := get_conditional_response(request, etag=tag):
        return unchanged
    try:
        file = pictures.storage().open(name)
    except FileNotFoundError:
        return _not_found(size)
    # With an encoding, GZipMiddleware leaves alone what is compressed already.
    headers = {"ETag": tag, "Content-Encoding": "identity"}
    return FileResponse(file, content_type="image/webp", filename=f"picture-{pk}.webp", headers=headers)


def _not_found(size: str) -> HttpResponse:
    """A browser draws a picture whatever its status, so a portrait that is gone becomes a silhouette."""
    if size != "small":
        raise Http404
    return HttpResponse(SILHOUETTE, content_type="image/svg+xml", status=404)


@member_page
def portrait_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponseBase:
    return page(request, viewer, "journal/portrait.html", character=_thing_to_change(viewer, "character", pk))


@member_prepared_action
def set_picture(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> Step:
    _thing_to_change(viewer, kind, pk)
    stored = stored_upload(request)
    return lambda action: actions.set_picture(action, _thing_to_change(action, kind, pk), stored)


@member_action
def remove_picture(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    actions.remove_picture(action, _thing_to_change(action, kind, pk))


@member_post
def add_to_text(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Answers with what the editor is to write. Sent twice, it leaves one picture that nothing shows."""
    try:
        stored = stored_upload(request)
        with acting(viewer.member) as action:
            picture = actions.add_for_a_text(action, stored)
    except RuleError as refusal:
        return refused(request, viewer, refusal)
    return JsonResponse({"embed": "!" + embeds.as_typed(embeds.tied(picture.pk, picture.name), viewer.is_gm)})


def _thing_to_change(viewer: Viewer, kind: str, pk: int) -> Thing:
    """A player has only their own characters."""
    if kind == "character":
        return get_object_or_404(Character.objects.open_to(viewer), pk=pk)
    if kind not in THINGS or not viewer.is_gm:
        raise Http404
    thing: Thing = get_object_or_404(THINGS[kind], campaign=viewer.campaign, pk=pk)
    return thing

"""A block's hooks. Their words are edited like any other long text."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.forms.hooks import HookForm
from cities.models import Block, Hook
from journal.queries import prose
from screens.actions import hook_threads, hooks


def _block(viewer: Viewer, pk: int) -> Block:
    return get_object_or_404(Block.objects.seen_by(viewer), pk=pk)


def _hook(viewer: Viewer, pk: int) -> Hook:
    return get_object_or_404(Hook.objects.seen_by(viewer).select_related("block__neighborhood__city"), pk=pk)


@gm_page
def new_hook_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return page(request, viewer, "cities/new_hook.html", place=_block(viewer, pk), form=HookForm(viewer))


@gm_action
def add(request: HttpRequest, action: Action, pk: int) -> None:
    block = _block(action, pk)
    typed = valid(HookForm(action, request.POST)).cleaned_data["text"]
    hooks.add(action, block, prose.as_stored(action, typed))


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int) -> None:
    hooks.reveal(action, _hook(action, pk))


@gm_action
def hide(request: HttpRequest, action: Action, pk: int) -> None:
    hooks.hide(action, _hook(action, pk))


@gm_action
def make_thread(request: HttpRequest, action: Action, pk: int) -> None:
    hook_threads.make(action, _hook(action, pk))


@gm_action
def delete(request: HttpRequest, action: Action, pk: int) -> None:
    hooks.delete(action, _hook(action, pk))

"""Making a pack, and merging one after a preview."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_page, gm_prepared_action, gm_upload
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError
from transfer.actions import packs
from transfer.packs import pack_file, waiting
from transfer.packs.choosing import CHOOSABLE
from transfer.packs.forms import MakePackForm, MergePackForm, PreviewPackForm, UploadPackForm
from transfer.packs.packing import make_pack
from transfer.packs.planning import Survey
from transfer.packs.preview import preview_of
from transfer.views.downloads import zip_download

MOST_CLASHES_LISTED = 500
"""Each is a field, and a form may send only so many."""


@gm_page
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _packs_page(request, viewer)


@gm_page
def download(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    form = MakePackForm(viewer, request.GET)
    try:
        with_secrets = valid(form).cleaned_data["secrets"] == "with"
        pack = make_pack(viewer, form.chosen, with_secrets)
        return zip_download(partial(pack_file.write, pack), pack.file_name)
    except RuleError as refusal:
        return _packs_page(request, viewer, form, make_fault=refusal.message)


@gm_upload
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return redirect(viewer.url("packs"))
    try:
        file = valid(UploadPackForm(request.POST, request.FILES)).cleaned_data["file"]
        with pack_file.opened(file) as (pack, picture_files):
            packs.check_pictures(pack, picture_files)
    except RuleError as refusal:
        return _packs_page(request, viewer, merge_fault=f"{refusal.message} Nothing was merged.")
    return redirect(f"{viewer.url('preview_pack')}?pack={waiting.keep(file, viewer.member)}")


@gm_page
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        asked = valid(PreviewPackForm(request.GET)).cleaned_data
        with waiting.opened(viewer.member, asked["pack"]) as file, pack_file.opened(file) as (pack, _):
            survey = Survey(viewer, pack)
    except RuleError as refusal:
        return _packs_page(request, viewer, merge_fault=refusal.message)
    return page(
        request,
        viewer,
        "transfer/pack_preview.html",
        pack=pack,
        preview=preview_of(survey),
        digest=survey.digest,
        token=asked["pack"],
        otherwise=asked["otherwise"],
        most_listed=MOST_CLASHES_LISTED,
    )


@gm_prepared_action
def merge(request: HttpRequest, viewer: Viewer) -> Step:
    form = valid(MergePackForm(request.POST))
    token = form.cleaned_data["pack"]
    with waiting.opened(viewer.member, token) as file, pack_file.opened(file) as (pack, picture_files):
        plan = packs.prepare(viewer, pack, picture_files, form.choices, form.cleaned_data["shown"])

    def step(action: Action) -> str:
        packs.merge(action, plan)
        transaction.on_commit(partial(waiting.discard, viewer.member, token))
        return action.url("packs")

    return step


def _packs_page(
    request: HttpRequest, viewer: Viewer, form: MakePackForm | None = None, make_fault: str = "", merge_fault: str = ""
) -> HttpResponse:
    response = page(
        request,
        viewer,
        "transfer/packs.html",
        form=form or MakePackForm(viewer),
        choosable=list(CHOOSABLE),
        upload_form=UploadPackForm(),
        make_fault=make_fault,
        merge_fault=merge_fault,
    )
    if make_fault or merge_fault:
        response.status_code = 422
    return response

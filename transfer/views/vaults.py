"""An Obsidian vault in and out. It is uploaded once, and waits on the server while the GM reads its summary."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import slugify

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_page, gm_prepared_action, gm_upload
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError
from transfer import archives
from transfer.actions import vaults
from transfer.forms import ConfirmVaultForm, UploadVaultForm
from transfer.vaults import exporting, files, planning, reading, waiting, writing
from transfer.views.downloads import zip_download

IS_GONE = "That vault is no longer waiting. It was imported or replaced, or it was sent hours ago. Choose it again."


@gm_upload
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _upload_page(request, viewer)
    try:
        sent = valid(UploadVaultForm(request.POST, request.FILES)).cleaned_data["file"]
        with files.in_zip(sent) as found:
            vault = reading.read(found)
    except RuleError as refusal:
        response = _upload_page(request, viewer, fault=f"{refusal.message} Nothing was imported.")
        response.status_code = 422
        return response
    return redirect(viewer.url("vault_summary", waiting.keep(vault, viewer.member)))


@gm_page
def summary(request: HttpRequest, viewer: Viewer, token: str) -> HttpResponse:
    vault = waiting.load(viewer.member, token)
    if not vault:
        return _upload_page(request, viewer, fault=IS_GONE)
    planned = planning.plan(viewer, vault).summary
    return page(request, viewer, "transfer/vault_summary.html", token=token, summary=planned)


@gm_prepared_action
def confirm(request: HttpRequest, viewer: Viewer, token: str) -> Step:
    shown = valid(ConfirmVaultForm(request.POST)).cleaned_data["shown"]
    vault = waiting.load(viewer.member, token)
    if not vault:
        raise RuleError(IS_GONE)
    plan = vaults.prepare(viewer, vault)
    if plan.summary.digest != shown:
        raise RuleError("The journal has changed since this summary was made. Reload the page to see it as it is now.")

    def step(action: Action) -> str:
        vaults.import_vault(action, plan)
        transaction.on_commit(partial(waiting.discard, viewer.member, token))
        return action.url("journal")

    return step


@gm_page
def download(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    name = slugify(viewer.campaign.name) or "campaign"
    return zip_download(partial(writing.to_zip, exporting.export(viewer)), f"{name}-vault.zip")


def _upload_page(request: HttpRequest, viewer: Viewer, fault: str = "") -> HttpResponse:
    limits = (
        f"At most {archives.in_words(archives.MOST_ZIP_BYTES)}, with {reading.MOST_NOTES:,} notes "
        f"of {archives.in_words(reading.MOST_BYTES_OF_NOTES)} in all, and {reading.MOST_PICTURES:,} pictures."
    )
    return page(request, viewer, "transfer/vault.html", fault=fault, limits=limits)

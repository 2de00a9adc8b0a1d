"""The campaign's own page: its name, its GMs, its export and its end."""

from functools import partial

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaigns.viewer import Viewer
from campaigns.web import responses
from campaigns.web.access import gm_page, gm_post
from campaigns.web.posting import valid
from rulebook.errors import RuleError
from transfer.actions.campaigns import delete_campaign
from transfer.campaign_file import writing
from transfer.forms import DeleteCampaignForm
from transfer.views.downloads import zip_download


@gm_page
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    gms = list(viewer.campaign.members.gms().select_related("user").order_by("pk"))
    return responses.page(request, viewer, "transfer/campaign.html", gms=gms, is_first_gm=gms[0] == viewer.member)


@gm_page
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = HttpResponse(writing.export(viewer.campaign), "application/json")
    file_name = writing.file_name(viewer.campaign)
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=file_name))
    return response


@gm_page
def export_zip(request: HttpRequest, viewer: Viewer) -> FileResponse:
    return zip_download(partial(writing.export_zip, viewer.campaign), writing.file_name(viewer.campaign, "zip"))


@gm_post
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        form = valid(DeleteCampaignForm(request.POST))
        delete_campaign(viewer, typed_name=form.cleaned_data["name"])
    except RuleError as refusal:
        return responses.refused(request, viewer, refusal)
    messages.success(request, f"{viewer.campaign} is deleted. Its export is kept, and you can bring it back below.")
    return responses.leave_for(request, reverse("campaigns"))

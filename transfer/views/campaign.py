"""The campaign's own page: its name, its GMs, its export and its end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaigns.actions.members import require_first_gm
from campaigns.viewer import Viewer
from campaigns.web import responses
from campaigns.web.access import gm_page, gm_post
from rulebook.errors import RuleError
from transfer.actions import campaigns as campaign_actions
from transfer.campaign_file import writing


@gm_page
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    gms = list(viewer.campaign.members.gms().select_related("user").order_by("pk"))
    return responses.page(request, viewer, "play/campaign.html", gms=gms, is_first=gms[0] == viewer.member)


@gm_page
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = HttpResponse(writing.export(viewer.campaign), "application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, writing.file_name(viewer.campaign)))
    return response


@gm_post
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        require_first_gm(viewer)
        if request.POST.get("name", "").casefold().split() != viewer.campaign.name.casefold().split():
            raise RuleError("Type the campaign's name, to show that you mean this one.", "name")
        assert viewer.member.user
        campaign_actions.delete(viewer.campaign, viewer.member.user)
    except RuleError as refusal:
        return responses.refused(request, viewer, refusal)
    messages.success(request, f"{viewer.campaign} is deleted. Its export is kept, and you can bring it back below.")
    return responses.leave_for(request, reverse("campaigns"))

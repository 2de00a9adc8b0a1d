"""The download of a player's file."""

from csp.constants import NONE
from csp.decorators import csp
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.timezone import now

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from screens.take_home import file


@csp(file.POLICY | {"frame-ancestors": [NONE]})  # For a browser that shows a download in place of saving it.
@member_page
def take_home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The GM saves a player's by viewing as them. They have none of their own, and are sent to choose a player."""
    if viewer.is_gm:
        return redirect(viewer.url("players"))
    player = Viewer(viewer.campaign, viewer.member)  # With no trace of "View as".
    saved_at = now()
    response = HttpResponse(file.written(player, saved_at))
    disposition = content_disposition_header(as_attachment=True, filename=file.file_name(player, saved_at))
    response["Content-Disposition"] = str(disposition)
    return response

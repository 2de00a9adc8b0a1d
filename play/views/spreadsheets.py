"""Spreadsheets in and out, reached from the admin site's lists."""

import base64
import binascii
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaigns.access import gm_action, gm_page, gm_upload
from campaigns.action import Action, previewing
from campaigns.replies import page
from campaigns.viewer import Viewer
from play.actions.importing import import_world
from play.spreadsheets import exporting, files
from play.spreadsheets.columns import KINDS, Kind
from rulebook.errors import RuleError

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


@gm_page
def download(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    chosen = _kind(kind)
    table = exporting.table(viewer.campaign, chosen)
    if "xlsx" in request.GET:
        response = HttpResponse(files.to_xlsx(table, kind, list(map(chosen.is_numeric, chosen.columns))), XLSX)
    else:  # Excel reads a CSV as UTF-8 only behind a byte order mark.
        response = HttpResponse(files.to_csv(table).encode("utf-8-sig"), "text/csv; charset=utf-8")
    response["Content-Disposition"] = str(
        content_disposition_header(True, f"{kind}.{'xlsx' if 'xlsx' in request.GET else 'csv'}")
    )
    return response


@gm_upload
def upload(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    """Shows what the file would do. Its confirmation carries the file again, so nothing is kept between the two."""
    context: dict[str, Any] = {"kind": kind, "kinds": KINDS, "columns": _kind(kind).columns}
    try:
        if request.method == "POST":
            if not (sent := request.FILES.get("file")):
                raise RuleError("Choose a file.")
            files.require_small(sent.size or 0)
            content = sent.read()
            with previewing(viewer.member) as action:
                context |= vars(import_world(action, kind, content))
            context |= {"content": base64.b64encode(content).decode(), "version": action.version_before}
    except RuleError as refusal:
        context["refusal"] = refusal.message
    response = page(request, viewer, "play/import.html", **context)
    response.status_code = 422 if "refusal" in context else 200
    return response


@gm_action
def confirm(request: HttpRequest, action: Action, kind: str) -> str:
    _kind(kind)
    if request.POST.get("version") != str(action.version_before):
        raise RuleError("Something changed since this list was made. Choose the file again.")
    try:
        content = base64.b64decode(request.POST.get("content", ""), validate=True)
    except (binascii.Error, ValueError):
        raise RuleError("The file did not arrive whole. Choose it again.") from None
    import_world(action, kind, content)
    return action.url("import_world", kind)

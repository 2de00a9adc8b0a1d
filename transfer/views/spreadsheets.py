"""Spreadsheets in and out, reached from the admin site's lists."""

import base64
import binascii
import hashlib
import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaigns.log.action import Action, previewing
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_page, gm_prepared_action, gm_upload
from campaigns.web.responses import page
from rulebook.errors import RuleError
from transfer.actions.spreadsheets import STALE, import_world, prepare
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS, Kind
from transfer.spreadsheets.planning import Plan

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
    context: dict[str, Any] = {"kind": kind, "kinds": KINDS, "columns": _kind(kind).columns, "keep_text": True}
    try:
        if request.method == "POST":
            context["keep_text"] = _keeps_text(request)
            if not (sent := request.FILES.get("file")):
                raise RuleError("Choose a file.")
            files.require_small(sent.size or 0)
            content = sent.read()
            plan = prepare(viewer.campaign, kind, content, _keeps_text(request))
            with previewing(viewer.member) as action:
                import_world(action, plan)
            context |= {"plan": plan, "content": base64.b64encode(content).decode(), "shown": _digest(plan)}
    except RuleError as refusal:
        context["faults"] = refusal.message.split("\n")
    response = page(request, viewer, "play/import.html", **context)
    response.status_code = 422 if "faults" in context else 200
    return response


@gm_prepared_action
def confirm(request: HttpRequest, viewer: Viewer, kind: str) -> Step:
    """Play may go on meanwhile, so long as the file still does just what the GM was shown."""
    _kind(kind)
    try:
        content = base64.b64decode(request.POST.get("content", ""), validate=True)
    except (binascii.Error, ValueError):
        raise RuleError("The file did not arrive whole. Choose it again.") from None
    plan = prepare(viewer.campaign, kind, content, _keeps_text(request))
    if request.POST.get("version") != str(plan.version) and request.POST.get("shown") != _digest(plan):
        raise RuleError(STALE)

    def step(action: Action) -> str:
        import_world(action, plan)
        return action.url("import_world", kind)

    return step


def _keeps_text(request: HttpRequest) -> bool:
    return request.POST.get("empty") == "keep"


def _digest(plan: Plan) -> str:
    return hashlib.sha256(json.dumps(plan.changes).encode()).hexdigest()

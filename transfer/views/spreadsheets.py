"""Spreadsheets in and out, reached from the admin site's lists."""

import base64

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_page, gm_prepared_action, gm_upload
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError
from transfer.actions.spreadsheets import import_world, prepare, preview, require_as_shown
from transfer.forms import ConfirmSpreadsheetForm, DownloadSpreadsheetForm, UploadSpreadsheetForm
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS, Kind
from transfer.spreadsheets.plans import Plan

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@gm_page
def download(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    chosen = _kind_or_404(kind)
    form = valid(DownloadSpreadsheetForm(request.GET))
    table = exporting.table(viewer.campaign, chosen)
    if form.cleaned_data["xlsx"]:
        numeric = [chosen.is_numeric(column) for column in chosen.columns]
        response = HttpResponse(files.to_xlsx(table, kind, numeric), XLSX)
        file_name = f"{kind}.xlsx"
    else:
        # Excel reads a CSV as UTF-8 only behind a byte order mark.
        response = HttpResponse(files.to_csv(table).encode("utf-8-sig"), "text/csv; charset=utf-8")
        file_name = f"{kind}.csv"
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=file_name))
    return response


@gm_upload
def upload(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    """Takes a file, and shows what it would do."""
    chosen = _kind_or_404(kind)
    if request.method != "POST":
        return _import_page(request, viewer, chosen, UploadSpreadsheetForm())
    form = UploadSpreadsheetForm(request.POST, request.FILES)
    try:
        content = valid(form).cleaned_data["file"]
        plan = preview(viewer, kind, content, form.keep_text)
    except RuleError as refusal:
        response = _import_page(request, viewer, chosen, form, faults=refusal.message.split("\n"))
        response.status_code = 422
        return response
    return _import_page(request, viewer, chosen, form, plan=plan, content=content)


@gm_prepared_action
def confirm(request: HttpRequest, viewer: Viewer, kind: str) -> Step:
    _kind_or_404(kind)
    form = valid(ConfirmSpreadsheetForm(request.POST))
    data = form.cleaned_data
    plan = prepare(viewer.campaign, kind, data["content"], form.keep_text)
    require_as_shown(plan, version=data["version"], digest=data["shown"])

    def step(action: Action) -> str:
        import_world(action, plan)
        return action.url("import_world", kind)

    return step


def _kind_or_404(name: str) -> Kind:
    if name not in KINDS:
        raise Http404
    return KINDS[name]


def _import_page(
    request: HttpRequest,
    viewer: Viewer,
    kind: Kind,
    form: UploadSpreadsheetForm,
    *,
    plan: Plan | None = None,
    content: bytes = b"",
    faults: list[str] | None = None,
) -> HttpResponse:
    return page(
        request,
        viewer,
        "transfer/import_spreadsheet.html",
        kind=kind,
        kind_names=list(KINDS),
        keep_text=form.keep_text,
        plan=plan,
        encoded_file=base64.b64encode(content).decode(),
        faults=faults,
    )

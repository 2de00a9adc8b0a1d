"""Rolling on the lists and tables of any text. Each is found and read before the campaign is locked."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_page, gm_prepared_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.actions import table_rolls as actions
from journal.queries import table_rolls
from journal.table_forms import RollForm, TellForm
from journal.text import table_odds
from journal.text.tables import Source
from rulebook.errors import RuleError


@gm_prepared_action
def roll(request: HttpRequest, viewer: Viewer, kind: str, pk: int, column: str, key: str) -> Step:
    holder, table = table_rolls.find(viewer, Source(kind, pk, column), key)
    reading = table_odds.read(table.written)
    name = table_rolls.name_of(viewer, holder, table)

    def step(action: Action) -> str | None:
        asked = valid(RollForm(action, request.POST)).cleaned_data
        rolled = actions.roll(action, key, name, reading, asked["real_dice"])
        if asked["open_page"] and kind == "page":
            return f"{action.url('page', pk)}#rolled-{rolled.pk}"
        return None

    return step


@gm_prepared_action
def tell(request: HttpRequest, viewer: Viewer, kind: str, pk: int, column: str, key: str, roll_id: int) -> Step:
    _, table = table_rolls.find(viewer, Source(kind, pk, column), key)
    reading = table_odds.read(table.written)
    is_whole = valid(TellForm(viewer, request.POST)).cleaned_data["whole"]
    return lambda action: actions.tell(action, key, roll_id, reading, is_whole)


@gm_page
def odds(request: HttpRequest, viewer: Viewer, kind: str, pk: int, column: str, key: str) -> HttpResponse:
    try:
        holder, table = table_rolls.find(viewer, Source(kind, pk, column), key)
        reading = table_odds.read(table.written)
    except RuleError as refusal:
        return page(request, viewer, "journal/tables/at_fault.html", problem=refusal.message)
    return page(
        request,
        viewer,
        "journal/tables/odds.html",
        name=table_rolls.name_of(viewer, holder, table),
        table=table,
        dice=reading.table.dice,
        odds=table_rolls.odds(viewer, reading),
    )

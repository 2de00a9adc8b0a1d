"""The GM's dashboard, which the screens call the Table."""

from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer
from characters.models import Party, Squad
from characters.queries import stats
from screens.dock_form import DockForm
from screens.queries import party as party_queries
from screens.queries import waiting
from screens.queries.dock import DockedTest
from screens.queries.guide import presets_to_offer, progress_of
from threads.models import Thread


@region("screens/dashboard/guide.html", party_queries.READS | log_queries.READS)
def guide(viewer: Viewer) -> Context:
    return {"guide": progress_of(viewer, party_queries.members(viewer)), "presets": presets_to_offer(viewer)}


@region("screens/dashboard/party.html", stats.READS.for_anyone() | rows(Party, Squad))
def party(viewer: Viewer, picked: tuple[int, int] | None) -> Context:
    """`picked` is the character and the skill that are in the dock."""
    members = party_queries.members(viewer)
    return {
        "party": {member: party_queries.best_skills(member) for member in members},
        "retainers": party_queries.retainers_with_conditions(viewer),
        "picked": picked,
    }


@region("screens/dashboard/dock.html", stats.READS.for_anyone() | rows(Thread))
def dock(viewer: Viewer, test: DockedTest | None) -> Context:
    members = {member.pk: member for member in party_queries.members(viewer)}
    if test and (character := members.get(test.character_id)):
        for track in character.track_list:
            if track.skill_id == test.skill_id:
                return {
                    "test": test,
                    "character": character,
                    "skill": track.skill,
                    "form": DockForm(viewer, initial=test.fields),
                    "ranks": list(viewer.house.ladder),
                }
    return {"test": None, "has_party": bool(members)}


@region("screens/dashboard/needs_you.html", party_queries.READS | waiting.READS)
def needs_you(viewer: Viewer) -> Context:
    return {"waiting": waiting.pending_for(viewer, party_queries.members(viewer))}


@region("screens/dashboard/coming_up.html", party_queries.READS)
def coming_up(viewer: Viewer) -> Context:
    return {"falling_due": party_queries.outlook(viewer).due}


@region("screens/dashboard/log.html", log_queries.READS)
def log(viewer: Viewer) -> Context:
    return {"log": log_queries.recent_but_for_prep(viewer)}

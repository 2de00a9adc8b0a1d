"""Commands that put a condition on, and take it off."""

from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.models import Character, Condition
from characters.queries import conditions, lookups
from characters.queries.names import listed
from rulebook.health import State
from screens.commands import vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import FILLERS, Slot, Values
from screens.commands.vocabulary import PARTY, Vocabulary, keyword


def _slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("who", known.person_or_party),
        Slot("condition", known.condition),
        Slot("off", keyword("not", "no longer", "off"), is_required=False),
        Slot("secret", vocabulary.secretly, is_required=False, not_with="off"),
    ]


def _preview(viewer: Viewer, values: Values) -> Preview:
    condition = get_object_or_404(Condition.objects.seen_by(viewer), pk=values["condition"])
    if values["who"] == PARTY:
        people = [member for member in Character.objects.open_to(viewer).party().with_stats() if member.in_play]
        preview = Preview("The party", "zap")
    else:
        people = [lookups.character(viewer, values["who"])]
        preview = Preview(people[0].name, "zap", people[0])
    if "off" in values:
        return _taking_off(preview, people, condition)
    preview.title += f" is {condition} {conditions.usual_duration(condition)}"
    if not people:
        return preview.refused("There is no party yet.")
    if people[0].state is State.DEAD:
        return preview.refused(f"{people[0]} is dead.")
    if effect := conditions.effect(condition):
        preview.details.append(effect)
    fields = [*_naming(people), ("condition", condition.pk)]
    if "secret" in values:
        fields.append(("secrecy", "secret"))
    preview.is_secret = "secret" in values or all(person.would_have_in_secret(condition) for person in people)
    preview.step = Step("Put it on", "apply_condition", fields=fields)
    return preview


def _taking_off(preview: Preview, people: list[Character], condition: Condition) -> Preview:
    preview.title += f" is no longer {condition}"
    bearers = [person for person in people if person.applied(condition)]
    if not bearers:
        return preview.refused(f"They are not {condition} now.")
    preview.details.append(f"It comes off {listed(bearers)}")
    preview.step = Step("Take it off", "remove_condition", (condition.pk,), _naming(bearers))
    return preview


def _naming(people: list[Character]) -> list[tuple[str, object]]:
    return [("who", person.pk) for person in people]


CONDITION = Command(
    "condition",
    _slots,
    _preview,
    usage="Type one name or “party”, and a condition. Add “secretly”, or “not” to take it off.",
    expects="anyone's name, or a condition",
    fillers=(*FILLERS, "is", "are"),
)

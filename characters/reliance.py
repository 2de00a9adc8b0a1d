"""What is worked out from a house rule and moves when the rule is changed, and who was meant to read a name."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, change_to_id
from campaigns.log.reliance import crossed, exposure, reliance
from campaigns.models import Change, HouseRules
from characters.models import Activity, Character, Injury, Squad


def _rule(name: str) -> list[Cause]:
    return [Cause(HouseRules._meta.db_table, columns=(name,))]


@reliance
def healing_follows_its_rule(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_rule = (("set_by_gm", False),)
    injuries = [Cause(Injury._meta.db_table, by_the_rule, columns=("heals_on", "set_by_gm"))]
    return crossed(undone, later, _rule("days_to_heal"), injuries, "an injury would heal by the wrong rule")


@reliance
def training_follows_its_rule(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_rule = (("kind", Activity.Kind.TRAIN.value), ("set_by_gm", False))
    training = [Cause(Activity._meta.db_table, by_the_rule, columns=("days", "set_by_gm"))]
    return crossed(undone, later, _rule("training_days"), training, "training would last by the wrong rule")


@exposure
def a_squads_name_reaches_no_other_player(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    """It was named for whoever ran it at the time."""
    squads = Squad._meta.db_table
    if not any(change.table_name in (squads, Character._meta.db_table) for change in undone):
        return
    renamings = [change for change in [*undone, *later.filter(table_name=squads)] if change.table_name == squads]
    for pk in {change.new["id"] for change in renamings if change.old and change.new}:
        renamed = [change_to_id(squads, pk, "name")]
        handed_over = [Cause(Character._meta.db_table, (("squad_id", pk),), columns=("player_id",))]
        yield from crossed(undone, later, renamed, handed_over, "a player would read a name that was not for them")

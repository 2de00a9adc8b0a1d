"""What is worked out from a house rule, and moves when the rule is changed."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause
from campaigns.log.reliance import crossed, reliance
from campaigns.models import Change, HouseRules
from characters.models import Activity, Injury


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

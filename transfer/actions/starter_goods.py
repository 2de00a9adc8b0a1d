"""Giving the starter world's goods to a campaign that was made without them."""

from django.template.defaultfilters import pluralize

from campaigns.log.action import Action
from rulebook.errors import RuleError
from transfer import starter


def add_starter_goods(action: Action) -> None:
    goods = starter.add_missing_goods(action.campaign)
    wares = starter.add_missing_default_wares(action.campaign)
    if not (goods or wares):
        raise RuleError("This campaign already has the starter goods.")
    added = f"{goods} good{pluralize(goods)}, and {wares} usual ware{pluralize(wares)} for markets, inns and the like"
    action.tell("world", f"Added from the starter world: {added}.")

"""Writes to the campaign's own row."""

from campaigns.log.action import EVERYONE, Action


def rename_campaign(action: Action, name: str) -> None:
    action.mark_not_undoable()
    action.campaign.name = name
    action.campaign.save(update_fields=["name"])
    action.tell("table", f"The campaign is now called {name}.", EVERYONE)


def put_guide_away(action: Action) -> None:
    action.mark_not_undoable()
    action.campaign.shows_guide = False
    action.campaign.save(update_fields=["shows_guide"])

"""Rewinding, and changes of rules for an undo to cross."""

from characters.models import Activity


def rewind(cast, event):
    return cast.gm.do("rewind", event.number, version=cast.version)


def days_to_heal(cast):
    return [injury.heals_on - cast.today for injury in cast.mercedes.injury_list]


def train(cast):
    cast.gm.do("train", who=[cast.mercedes], skill=cast.skill("Athlete"))
    return cast.all(Activity).get()

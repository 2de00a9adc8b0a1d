"""What a passing day does to a character: training, and healing."""

from characters.actions import health
from characters.actions.season import Season
from characters.models import Activity, Character
from characters.queries.training import usual_label
from characters.wording import counted
from rulebook.downtime import training_fee
from rulebook.health import State


def train(season: Season, character: Character, activity: Activity) -> bool:
    """A day of training, whose fee is due on the first. Returns whether the day was spent on it."""
    assert activity.skill
    notches = character.track(activity.skill).notches
    if notches == season.action.house.ladder.top:
        season.give_up(character, activity, f"{notches} notches is the top")
        return False
    if activity.done:
        return True
    fee = activity.fee
    if fee is None:
        fee = training_fee(notches, season.action.house).value
    return season.charge_for(character, activity, fee, "training")


def finish_training(season: Season, character: Character, activity: Activity) -> None:
    assert activity.skill
    season.learn(character, activity.skill, notches=1)
    track = character.track(activity.skill)
    if label := activity.track_label or usual_label(character, activity.skill):
        track.add_label(label)
        season.changed(track, "labels")
    notches = counted(track.notches, "notch", "notches")
    season.tell(character, f"{character} finishes training, and has {notches} in {activity.skill}.")


def recover(season: Season, character: Character) -> None:
    """Health refills overnight, and every injury heals on its day, which a restful day brings nearer."""
    action = season.action
    if not (character.damage or character.dents or character.injury_list) or character.state is State.DEAD:
        return
    if character.damage or character.dents:
        character.damage = 0
        character.dents = []
        season.changed(character, "damage", "dents")
    if character in season.rested:
        hasten(season, character, action.house.restful_healing)
    due = [injury for injury in character.injury_list if injury.heals_on <= action.today]
    for injury in due:
        season.forget(injury)
        if season.is_bystander(character):
            health.mend(character, injury)
            season.bystanders_healed.append(character)
        else:
            health.heal(action, character, injury, by_hand=False)
            season.digests[character].counts["{} injury healed|{} injuries healed"] += 1


def hasten(season: Season, character: Character, days: int) -> None:
    for injury in character.injury_list:
        injury.heals_on -= days
        season.changed(injury, "heals_on")

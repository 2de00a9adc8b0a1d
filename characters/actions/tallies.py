"""Tallies and notches."""

from campaigns.log.action import Action
from campaigns.log.shown_rolls import ShownCrest, ShownInsight
from characters.models import Character, Skill, Track
from characters.queries.audiences import privately
from characters.wording import counted
from rulebook import insight
from rulebook.errors import RuleError


def mark(action: Action, character: Character, skill: Skill, why: str) -> None:
    """Add a tally, and spend it if it completes a Flash of Insight."""
    track = character.track(skill)
    after = insight.settle(track.notches, track.tallies + 1, action.house)
    if (after.notches, after.tallies) == (track.notches, track.tallies):
        reason = "it holds all it can until training"
        if track.notches == action.house.ladder.top:
            reason = "it is at the top"
        _tell(action, track, f"{character} gains no tally in {skill}: {reason}.")
        return
    _tell(action, track, f"{character} gains a tally in {skill} ({why}).")
    track.tallies += 1
    settle(action, track)


def set_notches(action: Action, character: Character, skill: Skill, notches: int, labels: str = "") -> None:
    track = character.track(skill)
    track.notches = notches
    if labels:
        track.labels = labels
    settle(action, track)


def override(action: Action, character: Character, skill: Skill, **values: int | str) -> None:
    """The GM sets a track's notches, tallies or labels outright."""
    track = character.track(skill)
    changes = [f"{name} from {getattr(track, name) or 'none'} to {new or 'none'}" for name, new in values.items()]
    if not changes:
        raise RuleError("Nothing was changed.")
    for name, new in values.items():
        setattr(track, name, new)
    _tell(action, track, f"The GM sets {character}'s {skill}: {', '.join(changes)}.")
    settle(action, track)


def settle(action: Action, track: Track) -> None:
    """Save a track, after spending its tallies on every notch they can buy."""
    before = track.notches
    after = insight.settle(track.notches, track.tallies, action.house)
    track.notches = after.notches
    track.tallies = after.tallies
    store(track)
    if after.notches > before:
        _tell_of_insight(action, track, before)


def _tell_of_insight(action: Action, track: Track, notches_before: int) -> None:
    character = track.character
    shown = ShownInsight(
        who=str(character),
        skill=str(track.skill),
        tallies_spent=sum(insight.cost(notches, action.house) for notches in range(notches_before, track.notches)),
        notches_before=notches_before,
        notches=track.notches,
        crest=ShownCrest.of(character.crest),
        ranks=action.house.ladder.as_json(),
    )
    text = f"Flash of Insight! {character} has {track.notches} notches in {track.skill}"
    if shown.raises_the_rank:
        text += f", and is now {shown.rank.label}"
    action.tell("insight", f"{text}.", privately(character), about=[character], insight=shown)


def store(track: Track) -> None:
    """Save a track, or delete it if it is empty: a skill with nothing in it has no row."""
    tracks = track.character.track_list
    if track.notches or track.tallies or track.labels:
        track.save()
        if track not in tracks:
            tracks.append(track)
    elif track.pk:
        tracks.remove(track)
        track.delete()


def settle_everyone(action: Action) -> None:
    """After a change of house rules, tallies that were not enough may be. Those at a new top are lost."""
    for track in Track.objects.filter(campaign=action.campaign, tallies__gt=0).select_related("character", "skill"):
        if track.notches == action.house.ladder.top:
            lost = counted(track.tallies, "tally", "tallies")
            _tell(action, track, f"{track.character} is now at the top in {track.skill}, and loses {lost}.")
            settle(action, track)
        elif insight.settle(track.notches, track.tallies, action.house).notches > track.notches:
            settle(action, track)


def _tell(action: Action, track: Track, text: str) -> None:
    action.tell("tally", text, privately(track.character), about=[track.character])

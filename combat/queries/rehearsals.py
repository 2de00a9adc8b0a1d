"""What a rehearsal asks about a fight, and whom its card tells of. All of it is for the GM alone."""

from dataclasses import dataclass, replace

from characters.crests import Crest
from characters.queries.names import listed
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from combat.queries.setups import setup_of
from combat.queries.short_names import shortened
from combat.rehearsing.questions import AsItStands
from rulebook.battle.setups import Setup
from rulebook.clash import Side

MOST_COLUMNS = 6
MOST_NAMED = 3


@dataclass(frozen=True)
class Face:
    pk: int
    name: str
    crest: Crest

    @property
    def short_name(self) -> str:
        return shortened(self.name)


@dataclass(frozen=True)
class Company:
    """Those who can still fight."""

    in_columns: list[Face]
    summed_up: list[Face]
    """The NPCs on the party's side, where they are too many for a column each."""
    everyone: list[Face]
    unseen: str
    """Those out of sight or yet to arrive, in words."""


def able(fight_state: FightState, side: Side) -> list[Fighter]:
    return [fighter for fighter in fight_state.on(side) if not fight_state.stats(fighter).why_cannot_act]


def why_no_foe_would_matter(fight_state: FightState) -> str:
    """Empty where it makes sense to ask how many foes to add."""
    if fight_state.fight.over:
        return "This fight is over."
    if fight_state.loser():
        return "The bout is decided, so there is nothing to rehearse."
    if not fight_state.on(Side.PARTY):
        return "Nobody is on the party's side yet. Add someone, and the figures appear here."
    if not able(fight_state, Side.PARTY):
        return "Nobody on the party's side is standing, so there is nothing to rehearse."
    return ""


def can_suggest(fight_state: FightState) -> bool:
    """A bout ends when one of those on its card is beaten, however many others join in."""
    is_a_bout = any(fighter.loses_at for fighter in fight_state.fighters.values())
    return not (is_a_bout or why_no_foe_would_matter(fight_state))


def why_not(fight_state: FightState) -> str:
    """Empty where the fight can be rehearsed."""
    if reason := why_no_foe_would_matter(fight_state):
        return reason
    if not fight_state.on(Side.FOES):
        return "There are no foes yet. Add some, and the figures appear here."
    if not able(fight_state, Side.FOES):
        return "No foe is standing, so there is nothing to rehearse."
    return ""


def as_it_stands(fight_state: FightState) -> AsItStands:
    """Where the party's side has no player character, the death of any of it counts."""
    friends = able(fight_state, Side.PARTY)
    watched = _player_characters(fight_state, friends) or friends
    return AsItStands(setup_of(fight_state), frozenset(fighter.pk for fighter in watched))


def with_first(setup: Setup, fight: Fight, picked: str | None) -> Setup:
    """As the fight would start with this in its "Who goes first" list, which is stored only when it does start."""
    if fight.round or picked is None:
        return setup
    if picked in tuple(Side):
        return replace(setup, first=Side(picked))
    if fight.starts_engaged:
        return replace(setup, first=Side.PARTY)
    return replace(setup, first=None)


def company(fight_state: FightState) -> Company:
    friends = able(fight_state, Side.PARTY)
    everyone = [*friends, *able(fight_state, Side.FOES)]
    in_columns = _player_characters(fight_state, everyone)
    allies = [friend for friend in friends if friend not in in_columns]
    if len(in_columns) + len(allies) <= MOST_COLUMNS or len(allies) == 1:
        in_columns, allies = [*in_columns, *allies], []
    return Company(
        in_columns=_faces(fight_state, in_columns),
        summed_up=_faces(fight_state, allies),
        everyone=_faces(fight_state, everyone),
        unseen=_unseen(fight_state, everyone),
    )


def _player_characters(fight_state: FightState, fighters: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if not fight_state.stats(fighter).is_npc]


def _faces(fight_state: FightState, fighters: list[Fighter]) -> list[Face]:
    return [Face(fighter.pk, fight_state.name(fighter), fight_state.crest(fighter)) for fighter in fighters]


def _unseen(fight_state: FightState, fighters: list[Fighter]) -> str:
    present_round = max(1, fight_state.fight.round)
    names = [fight_state.name(fighter) for fighter in fighters if fighter.hidden or fighter.arrives > present_round]
    if len(names) > MOST_NAMED:
        return f"{len(names)} who are out of sight or yet to come"
    return listed(names)

"""A fight's lines in the log. Players hear aliases, and nothing of fighters that they cannot see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.log.action import GM, Action, Audience
from campaigns.log.facts import Ending, Fact, Happened, Named
from campaigns.log.queries import PREP
from campaigns.log.shown_rolls import ShownCrest, ShownRoll
from characters.queries import names
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from combat.queries.stats import Stats
from rulebook.clash import Side
from rulebook.working import Sum


@dataclass(frozen=True)
class Dice:
    """A roll, for screens to draw beside its line."""

    for_gm: ShownRoll | None = None
    for_players: ShownRoll | None = None


NO_DICE_SHOWN = Dice()


def as_players_see(roll: ShownRoll, roller: Stats) -> ShownRoll:
    return replace(roll, who=roller.public_name, crest=ShownCrest.of(roller.public_crest))


def say(
    action: Action,
    fight_state: FightState,
    template: str,
    *parts: object,
    working: Sequence[Sum] = (),
    gm_working: Sequence[Sum] = (),
    kind: str = "blow",
    dice: Dice = NO_DICE_SHOWN,
    facts: Sequence[Fact] = (),
) -> None:
    """Each fighter among the parts is named as its hearer knows it. Only the GM is shown `gm_working`.

    A part may be a list of fighters, which becomes "Pirates A and B".

    Lines of the kind "blow" are the blow by blow, of which a recap tells only the injuries. Before the fight has
    started, they are prep.
    """
    fight = fight_state.fight
    if kind == "blow" and not fight.round:
        kind = PREP
    fighters = [fighter for part in parts for fighter in _fighters_in(part)]
    about = [fight, *(fighter.character for fighter in fighters)]
    text = template.format(*map(_as_the_gm_knows, parts))
    public_text = template.format(*map(_as_players_know, parts))
    players = _players_who_see(fight_state, fighters)
    if players and public_text == text and not gm_working and dice.for_players == dice.for_gm:
        action.tell(kind, text, replace(players, gm=True), about=about, working=working, roll=dice.for_gm, facts=facts)
    elif players:
        action.tell(kind, text, GM, about=about, working=[*gm_working, *working], roll=dice.for_gm)
        action.tell(kind, public_text, players, about=about, working=working, roll=dice.for_players, facts=facts)
    else:
        action.tell(kind, text, GM, about=about, working=[*gm_working, *working], roll=dice.for_gm, facts=facts)
    if fight.opened_by not in (0, action.event.number):
        fight.opened_by = 0
        fight.save(update_fields=["opened_by"])


def tell_the_gm(action: Action, fight: Fight, text: str) -> None:
    """Of where a fighter is, or a ruling on one. Before the fight has started it is prep."""
    action.tell("fight" if fight.round else PREP, text, GM, about=[fight])


def fought(fight_state: FightState, ending: Ending = Ending.NOT_YET) -> Fact:
    """Who is in the fight for all to see."""

    def in_sight(side: Side) -> list[Named]:
        return [Named.of(fighter.character) for fighter in fight_state.on(side) if fight_state.shown(fighter)]

    return Fact(Happened.FOUGHT, Named.of(fight_state.fight), in_sight(Side.PARTY), in_sight(Side.FOES), words=ending)


def _fighters_in(part: object) -> list[Fighter]:
    if isinstance(part, Fighter):
        return [part]
    if isinstance(part, list):
        return part
    return []


def _as_the_gm_knows(part: object) -> object:
    if fighters := _fighters_in(part):
        return names.roll_call(fighters)
    return part


def _as_players_know(part: object) -> object:
    if fighters := _fighters_in(part):
        return names.roll_call(fighter.character.public_name for fighter in fighters)
    return part


def _players_who_see(fight_state: FightState, fighters: Sequence[Fighter]) -> Audience | None:
    """All of them if these fighters are in sight, or the one player who runs all those who are not."""
    present_round = fight_state.fight.round
    if not present_round or any(fighter.arrives > present_round for fighter in fighters):
        return None
    players_of_the_unseen = {fighter.character.player_id for fighter in fighters if not fight_state.shown(fighter)}
    if not players_of_the_unseen:
        return Audience(gm=False, players=True)
    if len(players_of_the_unseen) > 1 or None in players_of_the_unseen:
        return None
    return Audience(gm=False, players=False, player_id=players_of_the_unseen.pop())

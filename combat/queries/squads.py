"""The squads in a fight, as one viewer knows them. A squad is addressed by any of its fighters."""

from collections import defaultdict
from dataclasses import dataclass

from django.template.defaultfilters import truncatechars

from characters.queries import names
from combat.models import Fighter
from combat.queries.board import Token
from combat.queries.fight_state import FightState
from rulebook.errors import RuleError

FEWEST_MEMBERS = 2
MOST_NAMED = 2
"""Of a part of a squad, in a card's title. More than that are counted."""
LONGEST_NAME = 22
"""On a plate or a button."""


@dataclass(frozen=True)
class FightingSquad:
    """Those of a squad who are on one side of a fight."""

    name: str
    members: list[Fighter]


@dataclass(frozen=True)
class SquadTokens:
    """The same, for a template."""

    name: str
    tokens: list[Token]

    @property
    def pk(self) -> int:
        """Its first fighter's."""
        return self.tokens[0].pk

    @property
    def short_name(self) -> str:
        return truncatechars(self.name, LONGEST_NAME)

    @property
    def member_ids(self) -> list[int]:
        return [token.pk for token in self.tokens]

    @property
    def is_own(self) -> bool:
        return all(token.character for token in self.tokens)


def in_fight(fight_state: FightState) -> list[FightingSquad]:
    groups = defaultdict(list)
    for fighter in fight_state.fighters.values():
        if squad := fight_state.stats(fighter).squad:
            name = squad.name
            if not (fight_state.viewer.is_gm or squad.is_known):
                name = _by_their_looks(fight_state.name(fighter))
            groups[squad.pk, fighter.side, name].append(fighter)
    return [FightingSquad(name, members) for (*_, name), members in groups.items() if len(members) >= FEWEST_MEMBERS]


def _by_their_looks(public_name: str) -> str:
    """Players see "Pirate K" and "Pirate M" as "Pirates", and cannot tell that a masked officer is one of them."""
    if names.ends_in_a_letter(public_name):
        public_name = public_name.rpartition(" ")[0]
    return names.plural(public_name)


def with_comrades(fight_state: FightState, leader: Fighter, comrades: list[Fighter]) -> str:
    """Like "Kenji and the spears", "Kenji and 3 of the spears" or "Pirates A and B"."""
    named, counted = [leader, *comrades], []
    for squad in in_fight(fight_state):
        present = [member for member in squad.members if member in comrades]
        if leader in squad.members:
            continue
        if present == squad.members:
            counted.append(_in_a_sentence(squad.name))
        elif len(present) > MOST_NAMED:
            counted.append(f"{len(present)} of {_in_a_sentence(squad.name)}")
        else:
            continue
        named = [fighter for fighter in named if fighter not in present]
    return names.roll_call([*map(fight_state.name, named), *counted])


def _in_a_sentence(squad_name: str) -> str:
    """Both "Mercedes's spears" and "The spears" are "the spears"."""
    _, _, without_employer = squad_name.rpartition("'s ")
    return f"the {without_employer.removeprefix('The ').removeprefix('the ')}"


def squad_of(fight_state: FightState, fighter_id: int) -> FightingSquad | None:
    """That fighter's, if the viewer commands it."""
    for squad in in_fight(fight_state):
        if any(member.pk == fighter_id for member in squad.members) and all(map(fight_state.runs, squad.members)):
            return squad
    return None


def commanded(fight_state: FightState, fighter_id: int) -> FightingSquad:
    """For an action."""
    fighter = fight_state.fighter(fighter_id)
    fight_state.require_runs(fighter)
    if squad := squad_of(fight_state, fighter_id):
        return squad
    raise RuleError(f"{fight_state.name(fighter)} no longer has a squad in this fight.")


def as_tokens(fight_state: FightState, tokens: list[Token]) -> list[SquadTokens]:
    by_id = {token.pk: token for token in tokens}
    return [SquadTokens(squad.name, [by_id[member.pk] for member in squad.members]) for squad in in_fight(fight_state)]

"""NPCs and creatures. Each is hidden until the GM reveals it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from campaigns.log.action import EVERYONE, GM, Action
from characters.actions import building, naming, people, tallies
from characters.models import Character, CreatureKind, Skill, Trade
from characters.queries import names, trades
from characters.queries.trades import Catalogue, Stint
from rulebook import npcs
from rulebook.dice import pick
from rulebook.errors import RuleError
from rulebook.npcs import RankRoll
from rulebook.ranks import APTITUDES, Rank

MOST_AT_ONCE = 20
THE_ONE_ROLL = ""


class Method(StrEnum):
    TRADE = "trade"
    CLUSTER = "cluster"
    SKILL = "skill"


def _several(
    action: Action, name: str, alias: str, count: int, notches: dict[Skill, int], **values: Any
) -> list[Character]:
    taken = naming.names_taken(action)
    made = []
    for _ in range(count):
        own = names.distinct(name, taken, action.die, marked=count > 1)
        called = {"name": own, "alias": alias}
        if own != name:
            called["plain_name"] = name
        made.append(people.make(action, notches, is_npc=True, hidden=True, **called, **values))
    action.tell("people", f"New and hidden: {', '.join(map(str, made))}.", GM, about=made)
    return made


def _by_role(action: Action, ranks: dict[str, int]) -> dict[Skill, int]:
    return {
        skill: Rank(ranks[skill.role]).notches
        for skill in Skill.objects.filter(campaign=action.campaign, role__in=ranks)
    }


def invent(action: Action, name: str, rank: Rank, count: int = 1, alias: str = "", **kit: Any) -> list[Character]:
    """A goon needs only a name and a rank, which it has in every Combatant skill."""
    return _several(action, name, alias, count, _by_role(action, {Skill.Role.COMBATANT: rank}), **kit)


def spawn(action: Action, kind: CreatureKind, count: int = 1, name: str = "") -> list[Character]:
    return _several(
        action,
        name or kind.name,
        kind.name,
        count,
        _by_role(action, {Skill.Role.COMBATANT: kind.rank, Skill.Role.ATHLETE: kind.athlete}),
        kind=kind,
        set_health=kind.health,
        max_injuries=kind.max_injuries,
        shape=kind.shape,
        set_speed=kind.speed,
        set_weight_class=kind.weight_class,
        **dict.fromkeys(APTITUDES, kind.aptitude),
    )


def person(action: Action, notches: dict[Skill, int], name: str = "", **values: Any) -> Character:
    """A hidden NPC with rolled aptitudes and, unless one is given, an invented name."""
    aptitudes = {aptitude: npcs.aptitude(action.die) for aptitude in APTITUDES}
    name = name or names.invent(action.die)
    return people.make(action, notches, **{"name": name, "is_npc": True, "hidden": True, **aptitudes, **values})


def generate(
    action: Action,
    catalogue: Catalogue,
    method: Method,
    trade: Trade | None,
    powerful: bool,
    name: str = "",
    real_tens: Mapping[str, int] | None = None,
) -> Character:
    """`real_tens` holds the tens on any real dice, by the roll's cluster or skill, or under `THE_ONE_ROLL`."""
    unused = dict(real_tens or {})
    stint = None
    if trade or method is not Method.SKILL:
        if not catalogue.trades:
            raise RuleError("This world has no trades. Roll for every skill, or add one in the world data.", "trade")
        stint = catalogue.at_random(trade or catalogue.trades[pick(action.die, len(catalogue.trades))], action.die)
    ranks: dict[Skill, Rank] = {}
    dice, lead = [], None
    for label, skills in _groups(catalogue, method, stint).items():
        tens = unused.pop(THE_ONE_ROLL if method is Method.TRADE else label, None)
        roll = RankRoll.throw(action.die, powerful, tens)
        ranks |= dict.fromkeys(skills, roll.others if method is Method.TRADE else roll.rank)
        dice.append(f"{label}: {roll}")
        if method is Method.TRADE and skills:
            lead = skills[pick(action.die, len(skills))]
            ranks[lead] = roll.rank
    character = person(action, {}, name, origin="\n".join(dice))
    for skill, rank in ranks.items():
        tallies.set_notches(action, character, skill, rank.notches, trades.labels([stint] if stint else [], skill))
    if stint:
        building.serve(action, character, stint, lead)
    best = max(ranks, key=lambda skill: (ranks[skill], skill == lead), default=None)
    shown = f" The dice: {'; '.join(dice)}." if method is not Method.SKILL else " The dice are on the sheet."
    if unused:
        shown += f" The trade gave no skill of {names.listed(unused)}, so those real dice were not needed."
    summary = character.name
    if stint:
        summary += f", {stint.trade}"
    if best:
        summary += f", {ranks[best].label} {best}"
    action.tell("people", f"New and hidden: {summary}.{shown}", GM, about=[character])
    return character


def _groups(catalogue: Catalogue, method: Method, stint: Stint | None) -> dict[str, list[Skill]]:
    """The skills that share each roll."""
    if method is Method.SKILL or not stint:
        return {skill.name: [skill] for skill in catalogue.skills}
    if method is Method.TRADE:
        return {stint.trade.name: stint.skills}
    clusters = {name.title(): [skill for skill in stint.skills if skill.aptitude == name] for name in APTITUDES}
    return {name: skills for name, skills in clusters.items() if skills}


def swap_lead(action: Action, character: Character, skill: Skill) -> None:
    """Give the rolled rank to another of the trade's skills."""
    career = character.careers.filter(skills=skill).exclude(lead=None).first()
    if not career or not career.lead or career.lead == skill:
        raise RuleError("Pick another skill of the trade.", "skill")
    high, low = character.track(career.lead).notches, character.track(skill).notches
    tallies.set_notches(action, character, career.lead, low)
    tallies.set_notches(action, character, skill, high)
    career.lead = skill
    career.save(update_fields=["lead"])
    action.tell("people", f"{character}'s best skill is now {skill}.", GM, about=[character])


def set_hidden(action: Action, character: Character, hidden: bool) -> None:
    if not character.is_npc or character.hidden == hidden:
        raise RuleError(f"{character} is already {'hidden' if character.hidden else 'known to the players'}.")
    if character.player_id:
        raise RuleError(f"{character} serves a player's character, who knows them.")
    character.hidden = hidden
    character.save(update_fields=["hidden"])
    if hidden:
        action.tell("people", f"{character} is hidden from the players.", GM, about=[character])
    else:
        naming.drop_letter(action, character)
        action.tell("people", f"The party now knows {character}.", EVERYONE, about=[character])


def set_known(action: Action, kind: CreatureKind, known: bool) -> None:
    """Players may follow a link to a kind of creature that they know of. Its figures stay secret."""
    if kind.known == known:
        raise RuleError(f"“{kind}” is already {'known to' if known else 'hidden from'} the players.")
    kind.known = known
    kind.save(update_fields=["known"])
    if known:
        action.tell("people", f"The party now knows of a kind of creature: {kind}.", EVERYONE, about=[kind])
    else:
        action.tell("people", f"“{kind}” is hidden from the players.", GM, about=[kind])

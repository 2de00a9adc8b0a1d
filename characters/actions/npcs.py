"""NPCs and creatures. Each is hidden until the GM reveals it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened, Named
from characters.actions import building, naming, people, tallies
from characters.models import Character, CreatureKind, Skill, Trade
from characters.queries import names, new_npcs, trades
from characters.queries.trades import Catalogue, Stint
from rulebook import npcs
from rulebook.dice import pick
from rulebook.errors import RuleError
from rulebook.ladder import AnyRank
from rulebook.npcs import RankRoll
from rulebook.ranks import APTITUDES

MOST_AT_ONCE = 20
THE_ONE_ROLL = ""


class Method(StrEnum):
    TRADE = "trade"
    CLUSTER = "cluster"
    SKILL = "skill"


def _several(
    action: Action,
    name: str,
    alias: str,
    count: int,
    notches: dict[Skill, int],
    quietly: bool,
    shunned: Collection[str],
    **values: Any,
) -> list[Character]:
    """Hidden NPCs who are all alike, but for a letter after the name, which is none of the `shunned`.

    `quietly` leaves the telling to the caller.
    """
    taken = naming.names_taken(action, starting=name) | {f"{name} {letter}".casefold() for letter in shunned}
    made = []
    for _ in range(count):
        own_name = names.distinct(name, taken, action.die, marked=count > 1)
        called = {"name": own_name, "alias": alias}
        if own_name != name:
            called["plain_name"] = name
        made.append(people.make(action, notches, is_npc=True, hidden=True, **called, **values))
    if not quietly:
        action.tell("people", f"New and hidden: {', '.join(map(str, made))}.", GM, about=made)
    return made


def invent(
    action: Action,
    name: str,
    rank: AnyRank,
    count: int = 1,
    alias: str = "",
    quietly: bool = False,
    shunned: Collection[str] = (),
    **kit: Any,
) -> list[Character]:
    """A goon needs only a name and a rank, which it has in every Combatant skill."""
    notches = new_npcs.goon_notches(action, rank)
    return _several(action, name, alias, count, notches, quietly, shunned, is_goon=True, **kit)


def spawn(
    action: Action,
    kind: CreatureKind,
    count: int = 1,
    name: str = "",
    quietly: bool = False,
    shunned: Collection[str] = (),
) -> list[Character]:
    """A single creature with a name of its own counts as a named person."""
    has_own_name = count == 1 and name.casefold() not in ("", kind.name.casefold())
    return _several(
        action,
        name=name or kind.name,
        alias=kind.name,
        count=count,
        notches=new_npcs.creature_notches(action, kind),
        quietly=quietly,
        shunned=shunned,
        is_goon=not has_own_name,
        **new_npcs.creature_columns(kind),
    )


def person(action: Action, notches: dict[Skill, int], name: str = "", **values: Any) -> Character:
    """A hidden NPC with rolled aptitudes and, unless one is given, an invented name."""
    aptitudes = {aptitude: npcs.aptitude(action.die) for aptitude in APTITUDES}
    defaults = {"is_npc": True, "hidden": True, **aptitudes}
    return people.make(action, notches, name=name or names.invent(action.die), **(defaults | values))


def add_named(action: Action, name: str) -> Character:
    """Someone of whom the GM has only the name so far."""
    character = person(action, {}, name)
    action.tell("people", f"New and hidden: {character}.", GM, about=[character])
    return character


@dataclass
class RolledRanks:
    """What the dice made of an NPC's skills."""

    unused_tens: dict[str, int]
    """Real dice that no roll took."""
    ranks: dict[Skill, AnyRank] = field(default_factory=dict)
    lead: Skill | None = None
    """With one roll for the whole trade, the skill that has the rolled rank."""
    dice: list[str] = field(default_factory=list)
    """Each roll, in words."""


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
    stint = None
    if trade or method is not Method.SKILL:
        stint = catalogue.at_random(trade or _any_trade(action, catalogue), action.die)
    rolled = _roll_ranks(action, _groups(catalogue, method, stint), method, powerful, real_tens or {})
    character = person(action, {}, name, origin="\n".join(rolled.dice))
    for skill, rank in rolled.ranks.items():
        labels = trades.labels([stint], skill) if stint else ""
        tallies.set_notches(action, character, skill, rank.notches, labels)
    if stint:
        building.serve(action, character, stint, rolled.lead)
    text = f"New and hidden: {_summary(character, stint, rolled)}. {_account_of_dice(method, rolled)}"
    action.tell("people", text, GM, about=[character])
    return character


def skilled_person(action: Action, job: str, skills: list[Skill], **values: Any) -> Character:
    """Someone who lives by a few skills, with one powerful roll for them all. The caller tells of it."""
    rolled = _roll_ranks(action, {job: skills}, Method.TRADE, powerful=True, real_tens={})
    notches = {skill: rank.notches for skill, rank in rolled.ranks.items()}
    return person(action, notches, origin="\n".join(rolled.dice), **values)


def _any_trade(action: Action, catalogue: Catalogue) -> Trade:
    if not catalogue.trades:
        raise RuleError("This world has no trades. Roll for every skill, or add one in the world data.", "trade")
    return catalogue.trades[pick(action.die, len(catalogue.trades))]


def _roll_ranks(
    action: Action, groups: dict[str, list[Skill]], method: Method, powerful: bool, real_tens: Mapping[str, int]
) -> RolledRanks:
    rolled = RolledRanks(unused_tens=dict(real_tens))
    for label, skills in groups.items():
        if method is Method.TRADE:
            roll = RankRoll.throw(action.die, powerful, rolled.unused_tens.pop(THE_ONE_ROLL, None), action.house.ladder)
            rolled.ranks |= dict.fromkeys(skills, roll.others)
            if skills:
                rolled.lead = skills[pick(action.die, len(skills))]
                rolled.ranks[rolled.lead] = roll.rank
        else:
            roll = RankRoll.throw(action.die, powerful, rolled.unused_tens.pop(label, None), action.house.ladder)
            rolled.ranks |= dict.fromkeys(skills, roll.rank)
        rolled.dice.append(f"{label}: {roll}")
    return rolled


def _summary(character: Character, stint: Stint | None, rolled: RolledRanks) -> str:
    """Their name, trade and best skill."""
    parts = [character.name]
    if stint:
        parts.append(stint.trade.name)
    if rolled.ranks:
        best = max(rolled.ranks, key=lambda skill: (rolled.ranks[skill], skill == rolled.lead))
        parts.append(f"{rolled.ranks[best].label} {best}")
    return ", ".join(parts)


def _account_of_dice(method: Method, rolled: RolledRanks) -> str:
    text = f"The dice: {'; '.join(rolled.dice)}."
    if method is Method.SKILL:
        text = "The dice are on the sheet."
    if rolled.unused_tens:
        text += f" The trade gave no skill of {names.listed(rolled.unused_tens)}, so those real dice were not needed."
    return text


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
    high = character.track(career.lead).notches
    low = character.track(skill).notches
    tallies.set_notches(action, character, career.lead, low)
    tallies.set_notches(action, character, skill, high)
    career.lead = skill
    career.save(update_fields=["lead"])
    action.tell("people", f"{character}'s best skill is now {skill}.", GM, about=[character])


def set_hidden(action: Action, character: Character, hidden: bool) -> None:
    if not character.is_npc or character.hidden == hidden:
        now = "hidden" if character.hidden else "known to the players"
        raise RuleError(f"{character} is already {now}.")
    if hidden and character.is_players:
        raise RuleError(f"{character} serves a player's character, who knows them.")
    character.hidden = hidden
    character.save(update_fields=["hidden"])
    if hidden:
        action.tell("people", f"{character} is hidden from the players.", GM, about=[character])
    else:
        action.mark_as_reveal()
        naming.drop_letter(action, character)
        met = Fact(Happened.MET, who=[Named.of(character)])
        action.tell("people", f"The party now knows {character}.", EVERYONE, about=[character], facts=[met])


def set_known(action: Action, kind: CreatureKind, known: bool) -> None:
    """Players may follow a link to a kind of creature that they know of. Its figures stay secret."""
    if known and kind.known:
        raise RuleError(f"“{kind}” is already known to the players.")
    if not known and not kind.known:
        raise RuleError(f"“{kind}” is already hidden from the players.")
    kind.known = known
    kind.save(update_fields=["known"])
    if known:
        action.mark_as_reveal()
        text = f"The party now knows of a kind of creature: {kind}."
        action.tell("people", text, EVERYONE, about=[kind], facts=[Fact(Happened.LEARNED_OF, Named.of(kind))])
    else:
        action.tell("people", f"“{kind}” is hidden from the players.", GM, about=[kind])

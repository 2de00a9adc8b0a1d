"""Inventing someone who fits a block."""

from collections.abc import Iterable, Sequence

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened, Named
from characters.actions import npcs
from characters.models import Character, Skill, Tie
from characters.queries import names
from cities.models import Block, Home
from cities.queries.whereabouts import party_block_ids
from cities.townsfolk import Townsfolk, townsfolk_of
from rulebook.dice import Die, pick

REMEMBERED = 200
"""How many of the newest NPCs a newcomer tries not to resemble."""
NAMES_TRIED = 8
ONE_IN_SO_MANY_IS_TIED = 3
SKILLS_OF_A_JOB = 2


def invent_resident(action: Action, block: Block) -> Character:
    """If the party is there, they meet the newcomer at once. Otherwise the newcomer is hidden, like any new NPC."""
    folk = townsfolk_of(block.kind.name, block.kind.drawing)
    is_met = block.is_known and block.pk in party_block_ids(action.campaign)
    named = Character.objects.filter(campaign=action.campaign, is_goon=False).only("name", "calling", "looks", "want")
    others = list(named.order_by("-pk")[:REMEMBERED])
    job = _freshest(action.die, list(folk.jobs), named.filter(home__block=block).values_list("calling", flat=True))
    manner = _freshest(action.die, folk.manners, [other.calling for other in others])
    person = npcs.skilled_person(
        action,
        job,
        _skills(action, folk.jobs[job]),
        name=_name(action.die, others),
        hidden=not is_met,
        calling=f"{job}, {manner}",
        looks=_looks(action.die, folk, others),
        want=_want(action.die, folk, others),
    )
    Home.objects.create(campaign=action.campaign, character=person, block=block)

    who = f"{person} ({person.calling})"
    if is_met:
        text = f"At {block} the party meets {who}. {person.looks}."
        action.tell("people", text, EVERYONE, about=[person, block], facts=[Fact(Happened.MET, who=[Named.of(person)])])
    else:
        action.tell("people", f"New and hidden, at {block}: {who}. {person.looks}.", GM, about=[person, block])
    action.tell("people", f"What {person} secretly wants: {person.want}.", GM, about=[person])
    _perhaps_tie(action, person, block, folk)
    return person


def _freshest(die: Die, lines: Sequence[str], used: Iterable[str]) -> str:
    """Any one of the lines that the used texts hold least often, so that none comes again before the rest have."""
    all_used = "\n".join(used)
    uses = {line: all_used.count(line) for line in lines}
    fewest = min(uses.values())
    fresh = [line for line in lines if uses[line] == fewest]
    return fresh[pick(die, len(fresh))]


def _name(die: Die, others: list[Character]) -> str:
    """Of a few, the one that shares the fewest words with other people's."""
    taken = {word for other in others for word in other.name.split()}
    tried = [names.invent(die) for _ in range(NAMES_TRIED)]
    return min(tried, key=lambda name: len(taken.intersection(name.split())))


def _looks(die: Die, folk: Townsfolk, others: list[Character]) -> str:
    used = [other.looks for other in others]
    return f"{_freshest(die, folk.figures, used)}, with {_freshest(die, folk.marks, used)}"


def _want(die: Die, folk: Townsfolk, others: list[Character]) -> str:
    """As likely a want of this sort of place as one that anybody might have, until the former run out."""
    used = [other.want for other in others]
    local = _freshest(die, folk.local_wants, used)
    return _freshest(die, [local, _freshest(die, folk.wants, used)], used)


def _skills(action: Action, wanted: list[str]) -> list[Skill]:
    """A world that has renamed or dropped a job's skills gives others in their place."""
    everything = list(Skill.objects.filter(campaign=action.campaign))
    skills = [skill for name in wanted for skill in everything if skill.name == name]
    spare = [skill for skill in everything if skill not in skills]
    while spare and len(skills) < SKILLS_OF_A_JOB:
        skills.append(spare.pop(pick(action.die, len(spare))))
    return skills


def _perhaps_tie(action: Action, person: Character, block: Block, folk: Townsfolk) -> None:
    """To the faction that holds the neighborhood. A tie to a secret faction is always secret."""
    faction = block.neighborhood.faction
    if not faction or action.die(ONE_IN_SO_MANY_IS_TIED) != 1:
        return
    secret = faction.secret or action.die(2) == 1
    lines = folk.secret_ties if secret else folk.open_ties
    words = _freshest(action.die, lines, faction.ties.values_list("words", flat=True))
    tie = Tie.objects.create(campaign=action.campaign, character=person, words=words, faction=faction, secret=secret)
    action.tell("people", tie.sentence, GM, about=[person, faction])

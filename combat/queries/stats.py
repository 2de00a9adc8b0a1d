"""What the rules of a fight ask of a character, as frozen plain values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from characters.crests import Crest
from characters.models import Character, Item, Skill
from characters.models.conditions import Lasts
from characters.queries.conditions import ConditionTag, tag_of
from combat.models import Fighter
from rulebook import clash
from rulebook.battle.setups import Borne
from rulebook.clash import Side
from rulebook.conditions import SkillInUse
from rulebook.health import Body, State
from rulebook.house import House
from rulebook.injury_names import Names
from rulebook.melee import Combatant
from rulebook.pyramid import Pyramid
from rulebook.reach import FISTS

UNNAMED_ATTACK = "Natural attack"
"""In place of a "Beak and talons", which would give away what an alias hides."""


@dataclass(frozen=True)
class Membership:
    """A fighter's squad."""

    pk: int
    name: str
    is_known: bool
    """Whether players may know its name."""


@dataclass(frozen=True)
class Stats:
    name: str
    public_name: str
    crest: Crest
    public_crest: Crest
    is_npc: bool
    player_id: int | None
    is_retired: bool
    state: State
    why_cannot_act: str
    body: Body
    pyramid: Pyramid | None
    usual_speed: int
    size: int
    combatant: Combatant
    skill: SkillInUse
    is_trained: bool
    morale: int | None
    """None for anyone but a retainer."""
    condition_tags: tuple[ConditionTag, ...]
    """Secret ones too."""
    borne: tuple[Borne, ...]
    injury_names: Names
    public_injury_names: Names
    squad: Membership | None


@dataclass(frozen=True)
class Kit:
    """What a fighter carries. It takes a query of its own, and few actions ask for it."""

    ammunition: str
    """What the weapon in hand shoots."""
    shots_left: int
    spare_weapons: tuple[tuple[int, str], ...]
    """Each item's id and label."""


def skill_of(character: Character, combatant_skills: Sequence[Skill], bare: bool, house: House) -> Skill:
    """The skill of the weapon in hand, and for fists the best."""
    if character.weapon and not bare:
        for skill in combatant_skills:
            if skill.pk == character.weapon.skill_id:
                return skill
    return max(combatant_skills, key=lambda skill: clash.strength(character.ability(skill, house)))


def combatant_of(key: int, side: Side, character: Character, skill: Skill, bare: bool, house: House) -> Combatant:
    arms, dr = character.arms(), character.dr
    if bare:
        arms, dr = FISTS, 0
    elif character.kind and not character.weapon and character.is_disguised:
        arms = replace(arms, name=UNNAMED_ATTACK)
    return Combatant(
        key,
        side,
        ability=character.ability(skill, house),
        arms=arms,
        dr=dr,
        is_players=character.is_players,
        bearer=character.bearer(skill),
    )


def crest_in_fight(fighter: Fighter, crest: Crest) -> Crest:
    """A player character keeps their colour on either side."""
    if fighter.character.is_npc and fighter.side == Side.FOES:
        return crest.as_foe()
    return crest


def stats_of(fighter: Fighter, character: Character, skill: Skill, bare: bool, house: House) -> Stats:
    """Pass a character loaded with `with_stats()`."""
    morale = None
    if hasattr(character, "service"):
        morale = character.service.morale(house)
    state = character.state
    crest = public_crest = character.crest
    if not character.picture_id and character.kind and character.kind.known:
        crest = public_crest = crest.with_picture(character.kind.picture_id, character.campaign_id)
    if character.hidden:
        public_crest = Crest.of_name(character.public_name)
        if character.kind and character.kind.known and not character.is_disguised:
            public_crest = public_crest.with_picture(character.kind.picture_id, character.campaign_id)
    return Stats(
        name=character.name,
        public_name=character.public_name,
        crest=crest_in_fight(fighter, crest),
        public_crest=crest_in_fight(fighter, public_crest),
        is_npc=character.is_npc,
        player_id=character.player_id,
        is_retired=character.status == Character.Status.RETIRED,
        state=state,
        why_cannot_act=character.why_cannot_act(state),
        body=character.body(house),
        pyramid=character.pyramid(house),
        usual_speed=character.usual_speed(house),
        size=character.size,
        combatant=combatant_of(fighter.pk, Side(fighter.side), character, skill, bare, house),
        skill=skill.in_use(),
        is_trained=character.notches_as(Skill.Role.COMBATANT) > 0,
        morale=morale,
        condition_tags=tuple(tag_of(applied) for applied in character.condition_list),
        borne=borne_by(character),
        injury_names=character.named_injuries,
        public_injury_names=character.publicly_named_injuries,
        squad=_membership(character),
    )


def borne_by(character: Character) -> tuple[Borne, ...]:
    """Their conditions, with how much of a fight each lasts."""
    return tuple(
        Borne(applied.as_rule(), applied.lasts == Lasts.ROLL, applied.rounds_left)
        for applied in character.condition_list
    )


def _membership(character: Character) -> Membership | None:
    if not character.squad:
        return None
    return Membership(character.squad.pk, character.squad.name, is_known=character.is_players and not character.hidden)


def ammunition_among(items: Iterable[Item], character: Character) -> Item | None:
    """The stack that the weapon in hand shoots from."""
    for item in items:
        if character.weapon and item.is_called(character.weapon.ammunition):
            return item
    return None


def kit_of(character: Character, items: Sequence[Item]) -> Kit:
    """Pass the character's items, with their weapons selected."""
    spare_weapons = tuple((item.pk, item.label) for item in items if item.weapon_id not in (None, character.weapon_id))
    if not character.weapon:
        return Kit(ammunition="", shots_left=0, spare_weapons=spare_weapons)
    shots_left = 0
    if stack := ammunition_among(items, character):
        shots_left = stack.quantity
    return Kit(character.weapon.ammunition, shots_left, spare_weapons)

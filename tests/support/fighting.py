"""Setting up fights for tests."""

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.models import CreatureKind
from combat.actions import placing, rounds
from combat.models import Fight
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.hexes import Hex

FIGHTING = ("Combatant (Strength)", "Combatant (Dexterity)", "Combatant (Mindfulness)")


def foe(cast, name, weapon="Sword", notches=3, **values):
    return cast.add(name, dict.fromkeys(FIGHTING, notches), weapon, is_npc=True, **values)


def griffon(cast):
    cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), count=1)
    return cast.character("Griffon")


class Battle:
    """A running fight, on the party's turn. With `places` it has a map."""

    def __init__(self, cast, party, foes, **places):
        self.cast = cast
        with acting(cast.gm.member) as action:
            self.pk = rounds.prepare(action, "Test fight", party, foes, has_map=bool(places)).pk
            for name, there in places.items():
                placing.put(action, FightState(action, self.fight), self[name], Hex(*there))
            rounds.start(action, FightState(action, self.fight), Side.PARTY)

    @property
    def fight(self):
        return Fight.objects.get(pk=self.pk)

    @property
    def state(self):
        return FightState(Viewer(self.fight.campaign, self.cast.gm.member), self.fight)

    def __getitem__(self, name):
        return self.fight.fighters.get(character__name=name)

    def engage(self, *pairs):
        for pair in pairs:
            attacker, defender = pair.split()
            self.cast.gm.do("engage", self, self[attacker], foe=self[defender])

    def clash(self, name):
        """The arguments that name the clash around a hub, or of a pair."""
        fighter = self[name]
        for clash in self.state.clashes():
            if clash.hub == fighter or clash.around == (fighter,):
                return self, self.fight.round, clash.hub
        raise AssertionError(f"{name} is in no such clash.")

    def roll(self, name, real_dice, **data):
        return self.cast.gm.do("roll_clash", *self.clash(name), real_dice=real_dice, **data)

    def advance(self, steps=1):
        for _ in range(steps):
            told = self.cast.gm.do("advance", self, self.fight.round, self.fight.phase)
        return told

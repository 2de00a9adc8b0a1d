"""Setting up fights for tests."""

from campaigns.action import acting
from campaigns.viewer import Viewer
from characters.models import CreatureKind
from combat.actions import moves, rounds
from combat.field import Field
from combat.models import Fight
from rulebook.clash import Side
from rulebook.hexes import Hex

FIGHTING = ("Combatant (Strength)", "Combatant (Dexterity)", "Combatant (Mindfulness)")


def foe(table, name, weapon="Sword", notches=3, **values):
    return table.add(name, dict.fromkeys(FIGHTING, notches), weapon, is_npc=True, **values)


def griffon(table):
    table.gm.do("spawn", table.named(CreatureKind, "Griffon"), count=1)
    return table.character("Griffon")


class Battle:
    """A running fight, on the party's turn. With `places` it has a map."""

    def __init__(self, table, party, foes, **places):
        self.table = table
        with acting(table.gm.member) as action:
            self.pk = rounds.prepare(action, "Test fight", party, foes, has_map=bool(places)).pk
            for name, there in places.items():
                moves.put(action, Field(action, self.fight), self[name], Hex(*there))
            rounds.start(action, Field(action, self.fight), Side.PARTY)

    @property
    def fight(self):
        return Fight.objects.get(pk=self.pk)

    @property
    def field(self):
        return Field(Viewer(self.fight.campaign, self.table.gm.member), self.fight)

    def __getitem__(self, name):
        return self.fight.fighters.get(character__name=name)

    def engage(self, *pairs):
        for pair in pairs:
            attacker, defender = pair.split()
            self.table.gm.do("engage", self, self[attacker], foe=self[defender])

    def clash(self, name):
        """The arguments that name the clash around a hub, or of a pair."""
        clashes = [
            one for one in self.field.clashes() if self[name] in (one.fighters if len(one.around) == 1 else [one.hub])
        ]
        return self, self.fight.round, clashes[0].hub

    def roll(self, name, real_dice, **data):
        return self.table.gm.do("roll_clash", *self.clash(name), real_dice=real_dice, **data)

    def advance(self, steps=1):
        for _ in range(steps):
            told = self.table.gm.do("advance", self, self.fight.round, self.fight.phase)
        return told

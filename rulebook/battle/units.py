"""A simulated fighter, who is their own `parts.Stats`."""

from dataclasses import asdict, replace

from rulebook import conditions
from rulebook.battle.parts import Fighter
from rulebook.battle.setups import Borne, Entrant
from rulebook.conditions import Bearer
from rulebook.health import Body, State
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.pyramid import Spot


class Unit(Fighter):
    """One serves for many plays of the same fight: `reset` it before each."""

    def __init__(self, entrant: Entrant) -> None:
        figures = entrant.figures
        self.entrant = entrant
        self.pk = entrant.pk
        self.side = entrant.side
        self.hidden = False
        self.leaving = ""
        self.held = False
        self.usual_speed = figures.usual_speed
        self.size = figures.size
        self.skill = figures.skill
        self.is_trained = figures.is_trained
        self.morale = figures.morale
        self._marks = asdict(entrant.marks)
        self._at_first = self._bearing(figures.conditions)
        self.reset()

    def reset(self) -> None:
        figures = self.entrant.figures
        vars(self).update(self._marks)
        self.hex = self.entrant.hex
        self.body = figures.body
        self.pyramid = figures.pyramid
        self.why_cannot_act = figures.why_cannot_act
        self.shots_left = figures.shots_left
        self.conditions = figures.conditions
        self.combatant = self._at_first

    def _bearing(self, borne: tuple[Borne, ...]) -> Combatant:
        bearer = conditions.UNAFFECTED
        if borne:
            bearer = Bearer(tuple(each.condition for each in borne), self.skill)
        return replace(self.entrant.figures.combatant, id=self.pk, side=self.entrant.side, bearer=bearer)

    def _keep(self, borne: list[Borne]) -> None:
        if len(borne) < len(self.conditions):
            self.combatant = self._bearing(tuple(borne))
        self.conditions = tuple(borne)

    def after_roll(self, was_tested: bool, may_strike: bool, may_be_hit: bool) -> None:
        """End the conditions for one roll that this one touched."""
        skill = self.skill if was_tested else None

        def is_spent(borne: Borne) -> bool:
            return borne.for_one_roll and borne.condition.enters(skill, may_strike, may_be_hit)

        self._keep([borne for borne in self.conditions if not is_spent(borne)])

    def after_round(self) -> None:
        going_on = []
        for borne in self.conditions:
            if borne.rounds_left is None:
                going_on.append(borne)
            elif borne.rounds_left > 1:
                going_on.append(replace(borne, rounds_left=borne.rounds_left - 1))
        self._keep(going_on)

    def hurt(self, damage: int, spot: Spot | None, house: House) -> None:
        if self.pyramid and self.pyramid.standing:
            before, self.pyramid = self.pyramid, self.pyramid.hit(spot, damage)
            self.body = self._body_after(len(before.standing) - len(self.pyramid.standing), before.unconscious)
        else:
            self.body = self.body.struck(damage, house, self.entrant.figures.is_player_character)
        if self.body.state is not State.UP:
            self.why_cannot_act = self.body.state

    def _body_after(self, gained: int, had_lost_the_top: bool) -> Body:
        """Of a creature whose pyramid has just been hit. With the top gone it can bear no more injuries."""
        assert self.pyramid
        body = replace(self.body, injuries=self.body.injuries + gained, health=self.body.full_health)
        if self.pyramid.bottom:
            row, place = self.pyramid.bottom
            body = replace(body, health=self.pyramid.left[row][place])
        if self.pyramid.unconscious and not had_lost_the_top:
            body = replace(body, max_injuries=body.injuries)
        return body

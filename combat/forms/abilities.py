"""Using an ability."""

from typing import Any

from django.db.models import F

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Pick, RealDice
from characters.forms.pickers import shortlist
from characters.models import Character, SpecialAbility
from combat.models import Fighter
from combat.queries.abilities import running_fight_id
from rulebook.health import State


class RivalDiceForm(CampaignForm):
    rival_dice = RealDice("The target's real dice")


class UseForm(RivalDiceForm):
    """A player may pick only those whom they know, or can see in their fight."""

    target = Pick(
        label="Use it on",
        error_messages={
            "required": "Pick who it is used on.",
            "invalid_choice": "It cannot be used on them. Pick again.",
        },
    )
    real_dice = RealDice()

    def __init__(self, viewer: Viewer, data: Any = None, *, user: Character, ability: SpecialAbility, **kwargs: Any):
        self.user = user
        self.ability = ability
        self.at_hand: list[Character] = []
        """Those who get a button each: the fighters, or with no fight the likeliest."""
        self.has_others = False
        self.fighters: dict[int, Fighter] = {}
        """Those in the user's fight who may be picked, by their characters' ids."""
        super().__init__(viewer, data, **kwargs)

    def limit(self) -> None:
        if not self.ability.target:
            del self.fields["target"]
            return
        known = Character.objects.known_to(self.viewer).active()
        if self.ability.target == SpecialAbility.Target.OTHER:
            known = known.exclude(pk=self.user.pk)
        listed = [character.pk for character in shortlist(self, "target", known, living_only=True)]
        fighting = self._fighting()
        loaded = Character.objects.with_stats().in_bulk([*fighting, *listed])
        living = {pk: loaded[pk] for pk in [*fighting, *listed] if pk in loaded and loaded[pk].state is not State.DEAD}

        field = self.fields["target"]
        assert isinstance(field, Pick)
        field.offer(living.values())
        field.choices = [("", "Pick someone"), *((str(pk), row.name_for(self.viewer)) for pk, row in living.items())]
        only_found = field.search.only_found if field.search else set()
        at_hand = fighting or [pk for pk in listed if str(pk) not in only_found]
        self.at_hand = [living[pk] for pk in at_hand if pk in living]
        self.has_others = bool(field.search) or len(living) > len(self.at_hand)

    def _fighting(self) -> list[int]:
        """The ids of those in the user's fight. Foes come first for an ability that is likely to be meant for one."""
        fight_id = running_fight_id(self.viewer, self.user.pk)
        if not fight_id:
            return []
        fighters = Fighter.objects.filter(fight=fight_id, arrives__lte=F("fight__round"))
        sides = dict(fighters.values_list("character", "side"))
        fighters = fighters.filter(character__status=Character.Status.ACTIVE)
        if not self.viewer.is_gm:
            fighters = fighters.filter(hidden=False)
        if self.ability.target == SpecialAbility.Target.OTHER:
            fighters = fighters.exclude(character=self.user)
        self.fighters = {fighter.character_id: fighter for fighter in fighters.select_related("character")}
        return sorted(
            self.fighters, key=lambda pk: (sides.get(pk) == sides.get(self.user.pk)) == self.ability.is_hostile
        )

    def the_target(self) -> Character:
        """The user is always the one object, so that what the action does to them adds up."""
        target: Character = self.cleaned_data.get("target", self.user)
        if target == self.user:
            return self.user
        return target

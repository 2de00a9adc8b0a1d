"""Characters: the players', NPCs and creatures."""

from django.db import models
from django.utils.functional import cached_property  # With functools', a prefetch would query for each row.

from campaigns.models import Member, Thing
from campaigns.text.alphabet import NameOrder
from campaigns.text.prose import ProseField
from campaigns.viewer import Viewer
from characters.crests import HUES, Crest
from characters.models.conditions import AppliedCondition, Condition
from characters.models.injuries import Injury, damaged
from characters.models.progress import Track
from characters.models.querysets import CharacterQuerySet
from characters.models.squads import Squad
from characters.models.trades import Faction, Style
from characters.models.world import Armour, CreatureKind, Skill, Weapon, injury_names_field, rows_of_pyramid, size_field
from rulebook import conditions as rules
from rulebook import health, injury_names
from rulebook.downtime import WEEK
from rulebook.errors import RuleError
from rulebook.health import Body, State
from rulebook.house import House
from rulebook.injury_names import Names
from rulebook.ladder import AnyRank
from rulebook.pyramid import Pyramid
from rulebook.reach import FISTS, Arms
from rulebook.skill_tests import Ability
from rulebook.working import Sum, Term


class Character(Thing):
    """A player's character, an NPC or a creature."""

    HAS_OWN_TOKENS = True
    """So that one character's wound does not have every sheet drawn again. See `campaigns.live.tokens`."""
    DAMAGE_COLUMNS = ("damage", "dents")
    """So that it does not have every list of names loaded again, either."""

    class Status(models.TextChoices):
        DRAFT = "draft", "Waiting for approval"
        ACTIVE = "active", "Active"
        APPLICANT = "applicant", "Applying to be hired"
        RETIRED = "retired", "Retired"

    name = models.CharField(max_length=70)
    plain_name = models.CharField(max_length=70, blank=True, help_text="If it took a letter to differ from a namesake.")
    is_npc = models.BooleanField(default=False)
    is_goon = models.BooleanField(default=False, help_text="One of a crowd, or a creature, with no name of its own.")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    hidden = models.BooleanField(default=False, help_text="Players know a hidden NPC by its alias, or not at all.")
    alias = models.CharField(max_length=70, blank=True)
    colour = models.CharField(
        max_length=10,
        blank=True,
        default="",
        choices=[(hue, hue.capitalize()) for hue in HUES],
        help_text="If empty, it follows from the name.",
    )

    strength = models.PositiveSmallIntegerField(default=3)
    dexterity = models.PositiveSmallIntegerField(default=3)
    cognition = models.PositiveSmallIntegerField(default=3)
    communication = models.PositiveSmallIntegerField(default=3)
    mindfulness = models.PositiveSmallIntegerField(default=3)

    max_injuries = models.PositiveSmallIntegerField(default=2)
    shape = models.CharField(max_length=40, blank=True, help_text="The rows of its pyramid, if not the default.")
    set_health = models.PositiveSmallIntegerField(null=True, help_text="The GM's figure, in place of Athlete's.")
    damage = models.PositiveSmallIntegerField(default=0, help_text="Taken since health last refilled.")
    dents = models.JSONField(default=list, help_text="The same for a pyramid: row, place and damage of each injury.")
    roused = models.BooleanField(default=False)
    set_weight_class = models.PositiveSmallIntegerField(null=True)
    set_speed = models.PositiveSmallIntegerField(null=True)
    size = size_field()
    injury_names = injury_names_field()

    leader_rolled = models.PositiveSmallIntegerField(default=0, help_text="The last notch whose follower roll is made.")
    days_in_a_crowd = models.PositiveSmallIntegerField(default=0, help_text="Running, while a follower roll waits.")
    later_crowd_days = models.JSONField(default=list, help_text="The same for each follower roll after the next.")

    purse = models.PositiveIntegerField(default=0, help_text="In bronze.")
    weapon = models.ForeignKey(Weapon, models.PROTECT, null=True, related_name="+")
    armour = models.ForeignKey(Armour, models.PROTECT, null=True, related_name="+")

    kind = models.ForeignKey(CreatureKind, models.PROTECT, null=True, related_name="+")
    squad = models.ForeignKey(Squad, models.SET_NULL, null=True, blank=True, editable=False, related_name="members")
    memberships = models.ManyToManyField(Faction, related_name="members")
    public_memberships = models.ManyToManyField(
        Faction, related_name="public_members", help_text="Those of the memberships that every player may know of."
    )
    styles = models.ManyToManyField(Style, related_name="fighters")
    benefits = models.TextField(blank=True)
    origin = models.TextField(blank=True, help_text="The dice that made an NPC.")
    notes = models.TextField(blank=True)

    description = ProseField(blank=True, default="", max_length=4000, help_text="What anyone who meets them may learn.")
    calling = models.CharField(max_length=80, blank=True, default="", help_text="Such as “Fishwife, sharp-tongued”.")
    looks = models.CharField(max_length=200, blank=True, default="")
    looks_are_secret = models.BooleanField(default=False)
    want = models.CharField(max_length=200, blank=True, default="")
    want_is_secret = models.BooleanField(default=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "characters and NPCs"
        ordering = [NameOrder("name"), "pk"]
        indexes = [models.Index(fields=["campaign", "is_npc", "status"], name="the_party")]

    def __str__(self) -> str:
        return self.name

    @property
    def public_name(self) -> str:
        if self.hidden:
            return self.alias or "Stranger"
        return self.name

    @property
    def is_public(self) -> bool:
        """Whether every player may know them by name."""
        return not self.hidden and self.status in (self.Status.ACTIVE, self.Status.RETIRED)

    @property
    def letter(self) -> str:
        """What follows its name to tell it from a namesake, if anything does."""
        if not self.plain_name:
            return ""
        return self.name.rpartition(" ")[2]

    def name_for(self, viewer: Viewer) -> str:
        return self.name if viewer.is_gm else self.public_name

    @property
    def crest(self) -> Crest:
        return Crest.of_name(self.name, self.colour).with_picture(self.picture_id, self.campaign_id)

    @property
    def crest_in_lists(self) -> Crest:
        """A goon is drawn as a foe, unless it serves the party."""
        if self.is_goon and not self.is_players:
            return self.crest.as_foe()
        return self.crest

    def crest_for(self, viewer: Viewer) -> Crest:
        """To a player, a hidden NPC's own picture, colour and letter would give away who it is."""
        if self.hidden and not viewer.is_gm:
            return Crest.of_name(self.public_name)
        return self.crest

    @cached_property
    def track_list(self) -> list[Track]:
        """This and the two lists below are loaded once. Actions that add or remove a row keep them up to date."""
        return list(self.tracks.all())

    @cached_property
    def injury_list(self) -> list[Injury]:
        return list(self.injuries.all())

    @cached_property
    def condition_list(self) -> list[AppliedCondition]:
        """Secret ones too."""
        return list(self.conditions.with_effects())

    def applied(self, condition: Condition) -> AppliedCondition | None:
        for applied in self.condition_list:
            if applied.condition_id == condition.pk:
                return applied
        return None

    def condition_rules(self) -> list[rules.Condition]:
        """Their conditions as the rulebook takes them."""
        return [applied.as_rule() for applied in self.condition_list]

    @property
    def hides_conditions(self) -> bool:
        """A condition could tell who a masked stranger is. A goon is nobody in particular, so a prone pirate shows."""
        return self.hidden and not self.is_goon

    def would_have_in_secret(self, condition: Condition) -> bool:
        """If it were put on with nothing said of who knows: as they have it now, or else as it usually is."""
        if applied := self.applied(condition):
            return applied.secret
        return condition.secret

    def bearer(self, skill: Skill | None = None) -> rules.Bearer:
        """Their conditions, for a roll of that skill or for a figure."""
        if not self.condition_list:
            return rules.UNAFFECTED
        bearer = rules.Bearer(tuple(self.condition_rules()), skill.in_use() if skill else None)
        if self.hides_conditions:
            return bearer.in_secret()
        return bearer

    def saved_track(self, skill: Skill) -> Track | None:
        """An untouched skill has no row."""
        for track in self.track_list:
            if track.skill_id == skill.pk:
                return track
        return None

    def track(self, skill: Skill) -> Track:
        """The character's progress in a skill. An untouched skill gets a blank, unsaved row."""
        return self.saved_track(skill) or Track(campaign_id=self.campaign_id, character=self, skill=skill)

    def ability(self, skill: Skill, house: House) -> Ability:
        return Ability(self.track(skill).notches, getattr(self, skill.aptitude), house.ladder)

    def notches_as(self, role: Skill.Role) -> int:
        return max((track.notches for track in self.track_list if track.skill.role == role), default=0)

    @property
    def notches_in_all(self) -> int:
        return sum(track.notches for track in self.track_list)

    @property
    def is_players(self) -> bool:
        """A player's character, even without a player yet, or the retainer of one."""
        if not self.is_npc or self.player_id is not None:
            return True
        return hasattr(self, "service") and self.service.with_the_party

    @property
    def employer(self) -> "Character | None":
        if hasattr(self, "service"):
            return self.service.employer
        return None

    @property
    def has_player(self) -> bool:
        """One who is still in the campaign."""
        return self.player is not None and not self.player.removed

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.ACTIVE and self.state is not State.DEAD

    def why_cannot_act(self, state: State | None = None) -> str:
        """The one answer to "may this one act?": empty if so, or else words to follow "is", such as "unconscious".

        A forecast passes the `state` that they will be in.
        """
        state = state or self.state
        if state is State.DEAD:
            return state.value
        if self.status != self.Status.ACTIVE:
            return self.Status(self.status).label.lower()
        if state is State.UNCONSCIOUS:
            return state.value
        return ""

    @property
    def may_act(self) -> bool:
        return not self.why_cannot_act()

    def require_may_act(self, viewer: Viewer, field: str = "", *, consequence: str = "") -> None:
        """Refuse in words like "Jane is dead". A `consequence`, such as "cannot roll", follows them."""
        reason = self.why_cannot_act()
        if not reason:
            return
        if consequence:
            reason += f", and {consequence}"
        raise RuleError(f"{self.name_for(viewer)} is {reason}.", field)

    def fighting_rank(self, house: House) -> AnyRank:
        return house.ladder.of(self.notches_as(Skill.Role.COMBATANT))

    @property
    def is_chemist(self) -> bool:
        return self.notches_as(Skill.Role.CHEMIST) > 0

    @property
    def follower_roll(self) -> int:
        """The Leader notch whose follower roll is next, or 0. It is derived, so any way of gaining a notch counts."""
        if self._follower_rolls_earned() > 0 and self.in_play:
            return self.leader_rolled + 1
        return 0

    def _follower_rolls_earned(self) -> int:
        """Those that are not yet made."""
        if self.is_npc:
            return 0
        return max(0, self.notches_as(Skill.Role.LEADER) - self.leader_rolled)

    @property
    def follower_roll_is_ready(self) -> bool:
        return bool(self.follower_roll) and self.days_in_a_crowd >= WEEK

    @property
    def crowd_days(self) -> list[int]:
        """For each follower roll that is earned and not yet made, the days so far of its own week in a crowd."""
        earned = self._follower_rolls_earned()
        days = [self.days_in_a_crowd, *self.later_crowd_days]
        while len(days) < earned:
            days.append(0)
        return days[:earned]

    @crowd_days.setter
    def crowd_days(self, days: list[int]) -> None:
        self.days_in_a_crowd, *self.later_crowd_days = days or [0]

    def full_health(self, house: House) -> Sum:
        return health.full_health(self.notches_as(Skill.Role.ATHLETE), house).overridden(self.set_health)

    def body(self, house: House) -> Body:
        return self._body(self.full_health(house).value)

    @property
    def state(self) -> State:
        """It does not depend on health, so it needs no house rules."""
        return self._body(full_health=1).state

    def health_left(self, full_health: int) -> int:
        """If full health has fallen since the damage was taken, that alone injures nobody."""
        return max(1, full_health - self.damage)

    def _body(self, full_health: int) -> Body:
        max_injuries = self.max_injuries
        health_left = self.health_left(full_health)
        if stack := self._pyramid(full_health):
            if stack.bottom:
                row, place = stack.bottom
                health_left = stack.left[row][place]
            if stack.unconscious:  # With the top gone it can bear no more, however many still stand below.
                max_injuries = min(max_injuries, sum(not injury.fatal for injury in self.injury_list))
        return Body(
            full_health=full_health,
            max_injuries=max_injuries,
            health=health_left,
            injuries=len(self.injury_list),
            roused=self.roused,
        )

    def pyramid(self, house: House) -> Pyramid | None:
        return self._pyramid(self.full_health(house).value)

    def _pyramid(self, full_health: int) -> Pyramid | None:
        if rows := self.pyramid_rows:
            return damaged(Pyramid.whole(rows, full_health), self.dents, self.injury_list)
        return None

    @property
    def pyramid_rows(self) -> list[int]:
        return rows_of_pyramid(self.shape, self.max_injuries)

    @property
    def named_injuries(self) -> Names:
        if not self.injury_names:
            return {}
        return injury_names.fitted(self.injury_names, self.pyramid_rows)

    @property
    def publicly_named_injuries(self) -> Names:
        """There are none while it is disguised, since a wing and talons would tell the players what it is."""
        if self.injury_names and self.is_disguised:
            return {}
        return self.named_injuries

    @property
    def is_disguised(self) -> bool:
        """Whether it is hidden under an alias that does not say what it is."""
        if not self.hidden:
            return False
        what_it_is = self.plain_name or self.name
        if self.kind:
            what_it_is = self.kind.name
        return what_it_is.casefold() not in self.public_name.casefold()

    def arms(self) -> Arms:
        if self.weapon:
            return Arms(self.weapon.name, self.weapon.damage, self.weapon.reach, self.weapon.range)
        if self.kind:
            return Arms(self.kind.attack, self.kind.damage, self.kind.reach)
        return FISTS

    @property
    def dr(self) -> int:
        if self.armour:
            return self.armour.dr
        if self.kind:
            return self.kind.dr
        return 0

    @property
    def weight_class(self) -> int:
        return self.set_weight_class or self.max_injuries

    def usual_speed(self, house: House) -> int:
        return house.default_speed if self.set_speed is None else self.set_speed

    def speed(self, house: House) -> Sum:
        usual = self.usual_speed(house)
        return Sum("Speed", (Term("usual speed", usual), *self.bearer().speed_terms(usual)))

    def damage_dealt(self) -> Sum:
        """By what they hold, before the victim's DR."""
        arms = self.arms()
        return Sum("Damage", (Term(arms.name, arms.damage), *self.bearer().damage_terms(arms.damage)))

    def protection(self) -> Sum:
        """Their `dr`, with their conditions."""
        return Sum("Damage reduction", (Term("armour", self.dr), *self.bearer().dr_terms(self.dr)))

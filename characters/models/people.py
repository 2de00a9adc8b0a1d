"""Characters, and what each one has: skills, careers and injuries."""

from django.db import models
from django.utils.functional import cached_property  # With functools', a prefetch would query for each row.

from campaigns.models import DayField, GameRow, Member
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.models.trades import Faction, Style, Trade
from characters.models.world import Armour, CreatureKind, Skill, Weapon
from rulebook import health, pyramid
from rulebook.downtime import WEEK
from rulebook.errors import RuleError
from rulebook.health import Body, State
from rulebook.house import House
from rulebook.pyramid import Pyramid, Spot
from rulebook.ranks import MOST_NOTCHES
from rulebook.reach import FISTS, Arms
from rulebook.skill_tests import Ability
from rulebook.working import Sum


class CharacterQuerySet(models.QuerySet["Character"]):
    def open_to(self, viewer: Viewer) -> "CharacterQuerySet":
        """Those whose sheets the viewer may read and use: the GM all, and a player their own."""
        rows = self.filter(campaign=viewer.campaign)
        return rows if viewer.is_gm else rows.filter(player=viewer.member).defer("gm_notes", "origin")

    def active(self) -> "CharacterQuerySet":
        return self.filter(status=Character.Status.ACTIVE)

    def party(self) -> "CharacterQuerySet":
        return self.active().filter(is_npc=False)

    def living(self) -> list["Character"]:
        return [one for one in self.prefetch_related("injuries") if one.state is not State.DEAD]

    def with_stats(self) -> "CharacterQuerySet":
        """With all that the rules ask of a character, in a fixed number of queries."""
        return self.select_related("player", "weapon", "armour", "kind", "service").prefetch_related(
            models.Prefetch("tracks", Track.objects.select_related("skill"), to_attr="track_list"),
            models.Prefetch("injuries", to_attr="injury_list"),
        )


class Character(GameRow):
    """A player's character, an NPC or a creature."""

    HAS_OWN_TOKENS = True
    """So that one character's wound does not have every sheet drawn again. See `campaigns.live.tokens`."""

    class Status(models.TextChoices):
        DRAFT = "draft", "Waiting for approval"
        ACTIVE = "active", "Active"
        APPLICANT = "applicant", "Applying to be hired"
        RETIRED = "retired", "Retired"

    name = models.CharField(max_length=70)
    plain_name = models.CharField(max_length=70, blank=True, help_text="If it took a letter to differ from a namesake.")
    is_npc = models.BooleanField(default=False)
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    hidden = models.BooleanField(default=False, help_text="Players know a hidden NPC by its alias, or not at all.")
    alias = models.CharField(max_length=70, blank=True)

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

    leader_rolled = models.PositiveSmallIntegerField(default=0, help_text="The last notch whose follower roll is made.")
    days_in_a_crowd = models.PositiveSmallIntegerField(default=0, help_text="Running, while a follower roll waits.")
    later_crowd_days = models.JSONField(default=list, help_text="The same for each follower roll after the next.")

    purse = models.PositiveIntegerField(default=0, help_text="In bronze.")
    weapon = models.ForeignKey(Weapon, models.PROTECT, null=True, related_name="+")
    armour = models.ForeignKey(Armour, models.PROTECT, null=True, related_name="+")

    kind = models.ForeignKey(CreatureKind, models.PROTECT, null=True, related_name="+")
    memberships = models.ManyToManyField(Faction, related_name="members")
    styles = models.ManyToManyField(Style, related_name="fighters")
    benefits = models.TextField(blank=True)
    origin = models.TextField(blank=True, help_text="The dice that made an NPC.")
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = [NameOrder("name"), "pk"]
        indexes = [models.Index(fields=["campaign", "is_npc", "status"], name="the_party")]

    def __str__(self) -> str:
        return self.name

    @property
    def public_name(self) -> str:
        return (self.alias or "Stranger") if self.hidden else self.name

    @property
    def letter(self) -> str:
        """What follows its name to tell it from a namesake, if anything does."""
        return self.name.rpartition(" ")[2] if self.plain_name else ""

    def name_for(self, viewer: Viewer) -> str:
        return self.name if viewer.is_gm else self.public_name

    @cached_property
    def track_list(self) -> list["Track"]:
        """This and `injury_list` are loaded once. Actions that add or remove a row keep them up to date."""
        return list(self.tracks.all())

    @cached_property
    def injury_list(self) -> list["Injury"]:
        return list(self.injuries.all())

    def track(self, skill: Skill) -> "Track":
        """The character's progress in a skill. An untouched skill has no row, and gets a blank, unsaved one."""
        for track in self.track_list:
            if track.skill_id == skill.pk:
                return track
        return Track(campaign_id=self.campaign_id, character=self, skill=skill)

    def ability(self, skill: Skill) -> Ability:
        return Ability(self.track(skill).notches, getattr(self, skill.aptitude))

    def notches_as(self, role: Skill.Role) -> int:
        return max((track.notches for track in self.track_list if track.skill.role == role), default=0)

    @property
    def is_players(self) -> bool:
        """A player's character, even without a player yet, or the retainer of one."""
        return not self.is_npc or self.player_id is not None or hasattr(self, "service")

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

    def require_may_act(self, viewer: Viewer, field: str = "") -> None:
        if reason := self.why_cannot_act():
            raise RuleError(f"{self.name_for(viewer)} is {reason}.", field)

    @property
    def is_chemist(self) -> bool:
        return self.notches_as(Skill.Role.CHEMIST) > 0

    @property
    def follower_roll(self) -> int:
        """The Leader notch whose follower roll is next, or 0. It is derived, so any way of gaining a notch counts."""
        is_due = not self.is_npc and self.notches_as(Skill.Role.LEADER) > self.leader_rolled
        return self.leader_rolled + 1 if is_due and self.in_play else 0

    @property
    def follower_roll_is_ready(self) -> bool:
        return bool(self.follower_roll) and self.days_in_a_crowd >= WEEK

    @property
    def crowd_days(self) -> list[int]:
        """For each follower roll that is earned and not yet made, the days so far of its own week in a crowd."""
        earned = 0 if self.is_npc else self.notches_as(Skill.Role.LEADER) - self.leader_rolled
        counted = [self.days_in_a_crowd, *self.later_crowd_days]
        return [counted[roll] if roll < len(counted) else 0 for roll in range(earned)]

    @crowd_days.setter
    def crowd_days(self, days: list[int]) -> None:
        self.days_in_a_crowd, *self.later_crowd_days = days or [0]

    def full_health(self, house: House) -> Sum:
        return health.full_health(self.notches_as(Skill.Role.ATHLETE), house).overridden(self.set_health)

    def body(self, house: House) -> Body:
        return self._body(self.full_health(house).value)

    @property
    def state(self) -> State:
        return self._body(1).state

    def _body(self, full: int) -> Body:
        injuries = self.injury_list
        most, left = self.max_injuries, max(1, full - self.damage)
        if stack := self._pyramid(full):
            if stack.bottom:
                left = stack.left[stack.bottom[0]][stack.bottom[1]]
            if stack.unconscious:  # With the top gone it can bear no more, however many still stand below.
                most = min(most, sum(not injury.fatal for injury in injuries))
        return Body(full, most, left, len(injuries), self.roused)

    def pyramid(self, house: House) -> Pyramid | None:
        return self._pyramid(self.full_health(house).value)

    def _pyramid(self, full: int) -> Pyramid | None:
        if self.max_injuries < pyramid.LEAST_INJURIES:
            return None
        rows = pyramid.parse_shape(self.shape) if self.shape else pyramid.default_shape(self.max_injuries)
        stack = Pyramid.whole(rows, full)
        for row, place, damage in self.dents:
            if (row, place) in stack.standing:
                stack = stack.with_left((row, place), max(1, full - damage))
        # An injury whose place is gone, since the GM rearranged the pyramid, comes off the bottom.
        for injury in sorted(self.injury_list, key=lambda one: one.spot not in stack.standing):
            if spot := injury.spot if injury.spot in stack.standing else stack.bottom:
                stack = stack.with_left(spot, 0)
        return stack

    def arms(self) -> Arms:
        if self.weapon:
            return Arms(self.weapon.name, self.weapon.damage, self.weapon.reach, self.weapon.range)
        return Arms(self.kind.attack, self.kind.damage, self.kind.reach) if self.kind else FISTS

    @property
    def dr(self) -> int:
        return self.armour.dr if self.armour else self.kind.dr if self.kind else 0

    @property
    def weight_class(self) -> int:
        return self.set_weight_class or self.max_injuries

    def speed(self, house: House) -> int:
        return house.default_speed if self.set_speed is None else self.set_speed


class Track(GameRow):
    """One character's notches and tallies in one skill."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="tracks")
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+")
    notches = models.PositiveSmallIntegerField(default=0)
    tallies = models.PositiveSmallIntegerField(default=0)
    labels = models.CharField(max_length=200, blank=True, help_text="A medium, faith or style; several share a track.")

    class Meta:
        verbose_name = "character's skill"
        constraints = [
            models.UniqueConstraint(fields=["character", "skill"], name="one_track_for_a_skill"),
            models.CheckConstraint(condition=models.Q(notches__lte=MOST_NOTCHES), name="notches_have_a_top"),
        ]

    def __str__(self) -> str:
        return f"{self.character}'s {self.skill}"

    def add_label(self, label: str) -> None:
        had = [part.strip() for part in self.labels.split(",") if part.strip()]
        if label.casefold() not in map(str.casefold, had):
            self.labels = ", ".join([*had, label])[:200]


class Career(GameRow):
    """Years that a character spent in a trade."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="careers")
    trade = models.ForeignKey(Trade, models.PROTECT, related_name="+")
    years = models.PositiveSmallIntegerField()
    skills = models.ManyToManyField(Skill, related_name="careers")
    lead = models.ForeignKey(Skill, models.PROTECT, null=True, related_name="+", help_text="An NPC's best skill.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character}'s years as {self.trade}"


class Injury(GameRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="injuries")
    taken_on = DayField()
    heals_on = DayField()
    overdue = models.PositiveIntegerField(default=0, help_text="Days by which a changed rule would have it sooner.")
    set_by_gm = models.BooleanField(default=False, help_text="If so, a change of house rules leaves its day alone.")
    row = models.PositiveSmallIntegerField(null=True, help_text="Where it stood in a pyramid.")
    place = models.PositiveSmallIntegerField(null=True)
    had_tonic = models.BooleanField(default=False)
    fatal = models.BooleanField(default=False, help_text="Taken after the top of the pyramid was gone.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "injuries"

    @property
    def spot(self) -> Spot | None:
        return None if self.row is None or self.place is None else (self.row, self.place)

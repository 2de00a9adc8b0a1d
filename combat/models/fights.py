"""What a fight stores. Clashes are derived from engagements, and who has fallen from the characters."""

from typing import Any

from django.db import models

from campaigns.models import GameRow
from campaigns.viewer import Viewer
from characters.models import Character
from combat.models.layouts import Layout
from rulebook.battle import parts, turns
from rulebook.clash import Side
from rulebook.hexes import Flank, Hex
from rulebook.melee import Leaving
from rulebook.working import Sum, Term

SIDES = [(Side.PARTY.value, "The party's side"), (Side.FOES.value, "The foes")]


class FightQuerySet(models.QuerySet["Fight"]):
    def seen_by(self, viewer: Viewer) -> "FightQuerySet":
        fights = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return fights
        return fights.filter(round__gt=0)

    def running(self) -> "FightQuerySet":
        return self.filter(round__gt=0, over=False)


class Fight(Layout):
    DAMAGE_COLUMNS = ("phase", "opened_by")
    """These change with every turn. A text that links to fights is not drawn again for them."""

    name = models.CharField(max_length=70)
    has_map = models.BooleanField(default=True)
    round = models.PositiveIntegerField(default=0, help_text="0 while it is being prepared, in secret.")
    phase = models.PositiveSmallIntegerField(default=0, help_text="0 and 1 are the sides' turns, and 2 the clashes.")
    first = models.CharField(max_length=5, choices=SIDES, default=Side.PARTY.value)
    first_is_picked = models.BooleanField(default=False, help_text="Whether the GM picked that side in preparing it.")
    starts_engaged = models.BooleanField(default=False, help_text="One clash, in which all are engaged from the start.")
    over = models.BooleanField(default=False)
    bare = models.BooleanField(default=False, help_text="A skin fight: fists, and no armour.")
    friendly = models.BooleanField(default=False, help_text="Whether damage stops at the injury that loses a bout.")
    opened_by = models.PositiveBigIntegerField(
        default=0,
        help_text="The event that began this turn, until something happens in it. That later write stands in the way "
        "of undoing the turn's start alone.",
    )

    objects = FightQuerySet.as_manager()

    class Meta:
        ordering = ["over", "-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def running(self) -> bool:
        return turns.is_running(self)

    @property
    def turn(self) -> Side | None:
        return turns.turn(self)

    @property
    def clashing(self) -> bool:
        return self.running and self.turn is None


class Wall(GameRow):
    """A hex that the GM has blocked."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="walls")
    q = models.SmallIntegerField()
    r = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "q", "r"], name="one_wall_on_a_hex")]


class Fighter(GameRow, parts.Fighter):
    """A character's part in one fight. What lasts a round is stored as that round's number."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="fighters")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    side = models.CharField(max_length=5, choices=SIDES)
    hidden = models.BooleanField(default=False)
    keeps_alias = models.BooleanField(default=False, help_text="Whether they go unnamed even on the party's side.")
    arrives = models.PositiveIntegerField(default=1, help_text="The round in which they come onto the field.")
    q = models.SmallIntegerField()
    r = models.SmallIntegerField()

    moved = models.PositiveSmallIntegerField(default=0, help_text="Hexes, in this round.")
    shot_in = models.PositiveIntegerField(default=0)
    clashed_in = models.PositiveIntegerField(default=0, help_text="When the clash around this hub was last rolled.")
    fought_in = models.PositiveIntegerField(default=0, help_text="When they were last in any clash that was rolled.")
    rolled_ahead = models.SmallIntegerField(null=True, help_text="Their dice, while another player is yet to roll.")
    faces_ahead = models.JSONField(default=list, help_text="What each of those showed. Empty for real dice.")
    aimed_ahead = models.CharField(max_length=40, blank=True, help_text="The shot that they called with them.")
    rulings = models.JSONField(default=dict, help_text="The GM's, for the next roll of the clash around this hub.")
    leaving = models.CharField(max_length=10, blank=True, choices=[(way.value, way.value) for way in Leaving])
    left_in = models.PositiveIntegerField(default=0, help_text="When they last rolled to leave.")
    freed_in = models.PositiveIntegerField(default=0)

    flanked = models.CharField(max_length=5, default=Flank.NONE.value, help_text="As the GM says, without a map.")
    maneuver = models.PositiveSmallIntegerField(default=0, help_text="Ranks off their own called shots.")
    exposed = models.PositiveSmallIntegerField(default=0, help_text="Ranks off called shots at them.")
    loses_at = models.PositiveSmallIntegerField(null=True, help_text="The injuries in all that lose a bout.")
    check_called = models.BooleanField(default=False, help_text="Whether the GM has called for a morale check.")
    checked_in = models.PositiveIntegerField(default=0)
    injuries_faced = models.PositiveSmallIntegerField(default=0, help_text="Those for which no check is owed.")
    shaken = models.BooleanField(default=False, help_text="Whether they failed their last check.")
    held = models.BooleanField(default=False, help_text="Whether they have passed one in this fight.")
    dealt = models.PositiveIntegerField(default=0)
    taken = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["fight", "character"], name="once_in_a_fight"),
            models.UniqueConstraint(fields=["fight", "q", "r"], name="one_fighter_on_a_hex"),
        ]

    def __str__(self) -> str:
        return self.character.name

    @property
    def hex(self) -> Hex:
        return Hex(self.q, self.r)

    @hex.setter
    def hex(self, there: Hex) -> None:
        self.q, self.r = there

    def is_in_sight(self, round_: int) -> bool:
        return turns.is_in_sight(self, round_)


class Engagement(GameRow, parts.Link):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="engagements")
    attacker = models.ForeignKey(Fighter, models.CASCADE, related_name="+", help_text="Who engaged the other.")
    defender = models.ForeignKey(Fighter, models.CASCADE, related_name="+")
    distance = models.PositiveSmallIntegerField(help_text="How far apart they are, where there is no map to say.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["attacker", "defender"], name="engaged_once")]


class Hit(GameRow):
    """A won clash whose victim is yet to be picked, by whoever runs `chooser`."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="hits")
    chooser = models.ForeignKey(Fighter, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]


class Blow(GameRow):
    """One way to place a hit."""

    hit = models.ForeignKey(Hit, models.CASCADE, related_name="blows")
    striker = models.ForeignKey(Fighter, models.CASCADE, related_name="+")
    victim = models.ForeignKey(Fighter, models.CASCADE, related_name="+")
    terms: "models.JSONField[Any, Any]" = models.JSONField(help_text="The damage, as it was when the clash was rolled.")

    class Meta:
        ordering = ["pk"]

    @property
    def damage(self) -> Sum:
        return Sum("Damage", tuple(Term(**term) for term in self.terms))


class Shot(GameRow):
    """A shot at a player's fighter, who is yet to roll in defence."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="shots")
    shooter = models.ForeignKey(Fighter, models.CASCADE, related_name="+")
    target = models.ForeignKey(Fighter, models.CASCADE, related_name="+")
    past_range = models.BooleanField()
    into_a_clash = models.BooleanField()
    major = models.SmallIntegerField(default=0)
    minor = models.SmallIntegerField(default=0)
    set_dv = models.SmallIntegerField(null=True)
    set_damage = models.SmallIntegerField(null=True)
    spot = models.JSONField(default=list, help_text="The row and place of the injury, if the shot is a called one.")

    class Meta:
        ordering = ["pk"]

"""The log, and the undo records that hang on it."""

from typing import Any

from django.db import models
from django.utils import timezone

from campaigns.log.facts import stored_name
from campaigns.log.shown_rolls import ShownInsight, ShownRoll
from campaigns.models.campaign import Campaign, Member
from campaigns.text.alphabet import FoldedTextField


class Event(models.Model):
    """One action. What it tells each viewer is in its lines; the event itself holds no text."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    number = models.PositiveBigIntegerField(help_text="The campaign's version once the action was done.")
    actor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    day = models.PositiveIntegerField(help_text="The game's date once the action was done.")
    lost_date = models.CharField(max_length=60, blank=True, help_text="As written, while the months lack that date.")

    key = models.CharField(max_length=64, blank=True, help_text="Sent by the browser, so that a repeat acts once.")
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of the request that spent the key.")
    goto = models.CharField(max_length=200, blank=True, help_text="The page that the reply leads to.")

    undoable = models.BooleanField(default=False, help_text="Whether its undo records are all there.")
    undone = models.BooleanField(default=False)
    reverts = models.JSONField(default=list, help_text="The numbers of the events that this one took back.")
    is_undo = models.BooleanField(default=False, help_text="Whether taking this back is a redo.")
    is_writing = models.BooleanField(default=False, help_text="Notes and the like, which a rewind keeps.")
    is_reveal = models.BooleanField(default=False, help_text="While it is undone, players lose its lines.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_event_for_a_version"),
            models.UniqueConstraint(fields=["campaign", "key"], condition=~models.Q(key=""), name="a_key_acts_once"),
        ]

    def stands_since(self, number: int) -> bool:
        """Seen from that earlier event, an action and its undo cancel out when both came later."""
        return not self.undone and min(self.reverts, default=0) < number


class LineQuerySet(models.QuerySet["Line"]):
    def of_campaign(self, campaign_id: int) -> "LineQuerySet":
        """By a range and not an equality, for the sake of `newest_first`."""
        return self.filter(campaign__gte=campaign_id, campaign__lte=campaign_id)

    def seen_by(self, member: Member) -> "LineQuerySet":
        if member.is_gm:
            return self.addressed_to(member)
        return self.addressed_to(member).without_undone_reveals()

    def addressed_to(self, member: Member) -> "LineQuerySet":
        """Even those of an undone reveal, so it is only for lines that are known to stand."""
        lines = self.of_campaign(member.campaign_id)
        if member.is_gm:
            return lines.filter(to_gm=True)
        return lines.filter(models.Q(to_players=True) | models.Q(to_player=member))

    def told_to_any_player(self, campaign_id: int) -> "LineQuerySet":
        """For work that all phones share. It includes what only one of them may see."""
        told = self.of_campaign(campaign_id).filter(models.Q(to_players=True) | models.Q(to_player__isnull=False))
        return told.without_undone_reveals()

    def without_undone_reveals(self) -> "LineQuerySet":
        # Asked line by line. For a join, PostgreSQL may read every event of every campaign.
        withdrawn = Event.objects.filter(pk=models.OuterRef("event"), is_reveal=True, undone=True)
        return self.alias(withdrawn=models.Subquery(withdrawn.values("pk"))).filter(withdrawn__isnull=True)

    def newest_first(self) -> "LineQuerySet":
        """In the order of the campaign's own index. Ordered by id alone, or with the campaign fixed by an equality,
        PostgreSQL would walk back through every other campaign's later lines."""
        return self.order_by("campaign_id", "-pk")

    def about(self, row: models.Model) -> "LineQuerySet":
        return self.about_id(stored_name(row), row.pk)

    def about_id(self, model: str, row_id: int) -> "LineQuerySet":
        return self.filter(subjects__model=model, subjects__row_id=row_id)


class Line(models.Model):
    """One sentence of the log, with its own date and audience."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="lines")
    day = models.PositiveIntegerField()
    lost_date = models.CharField(max_length=60, blank=True, help_text="As written, while the months lack that date.")
    kind = models.CharField(max_length=20)
    text = models.TextField()
    words = FoldedTextField(default="", editable=False, help_text="For search.")
    working = models.JSONField(default=list, help_text="The sums behind the line's numbers.")
    shown_roll = models.JSONField(null=True, help_text="The dice that the line tells of, if any.")
    shown_insight = models.JSONField(null=True, help_text="The Flash of Insight that the line tells of, if any.")
    facts = models.JSONField(null=True, help_text="For a recap. Null in a line from before they were kept.")
    to_gm = models.BooleanField()
    to_players = models.BooleanField()
    to_player = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    has_twin = models.BooleanField(default=False, help_text="For the GM. Players are told it with less in it.")

    objects = LineQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "-id"], name="latest_lines")]

    @property
    def roll(self) -> ShownRoll | None:
        if not self.shown_roll:
            return None
        return ShownRoll.from_json(self.shown_roll, self.campaign_id)

    @property
    def insight(self) -> ShownInsight | None:
        if not self.shown_insight:
            return None
        return ShownInsight.from_json(self.shown_insight, self.campaign_id)

    @property
    def is_secret_roll(self) -> bool:
        return self.kind == "roll" and not (self.to_players or self.to_player_id or self.has_twin)

    @property
    def is_secret_condition(self) -> bool:
        return self.kind == "condition" and not (self.to_players or self.to_player_id or self.has_twin)

    @property
    def is_secret_note(self) -> bool:
        return self.kind == "jotting" and not self.to_players


class Subject(models.Model):
    """What a line is about. It is no foreign key, because the log outlives the rows that it speaks of."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="subjects")
    model = models.CharField(max_length=40)
    row_id = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["model", "row_id"], name="lines_about")]


class Change(models.Model):
    """An undo record: one row before and after a write, as the database's trigger saw it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    table_name = models.CharField(max_length=64)
    row_id = models.BigIntegerField()
    old: "models.JSONField[Any, Any]" = models.JSONField(null=True)
    new: "models.JSONField[Any, Any]" = models.JSONField(null=True)


class Recording(models.Model):
    """Tells the triggers which action is writing. Its one row lives and dies inside a transaction, unseen by others."""

    campaign_id = models.BigIntegerField()
    event_id = models.BigIntegerField(null=True, help_text="Empty where writes are allowed but not recorded.")

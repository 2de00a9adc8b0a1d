"""Who sits at which table. None of this is undone."""

import hashlib
import secrets
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import connection, models
from django.urls import reverse

from campaigns.text.alphabet import NameOrder


def new_token() -> str:
    return secrets.token_urlsafe(18)


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class User(AbstractUser):
    """A GM. Players make no account."""

    is_owner = models.BooleanField(default=False, help_text="Runs this copy of the site, and manages its accounts.")
    link_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner")
        ]


class Site(models.Model):
    """The owner's choices. It has one row, or none while they are the defaults."""

    sign_up_is_open = models.BooleanField(default=False)

    @classmethod
    def takes_sign_ups(cls) -> bool:
        return cls.objects.filter(sign_up_is_open=True).exists()


class ListedCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(unlisted_since=None)

    def run_by(self, user: User) -> models.QuerySet["Campaign"]:
        return self.filter(members__user=user, members__removed=False)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    version = models.PositiveBigIntegerField(default=0, editable=False, help_text="Raised by every action.")
    is_demo = models.BooleanField(default=False, editable=False)
    shows_guide = models.BooleanField(default=False, editable=False, help_text="The checklist for a first evening.")
    seed = models.CharField(
        max_length=40, default=new_token, editable=False, help_text="Of passing days' dice. Secret."
    )
    tokens = models.JSONField(default=dict, editable=False, help_text="See `campaigns.live.tokens`. Secret.")
    latest_play = models.JSONField(default=list, editable=False, help_text="See `campaigns.log.play`.")
    unlisted_since = models.DateTimeField(
        null=True, editable=False, help_text="Set while it is being imported or deleted, when nobody can reach it."
    )

    objects = ListedCampaigns()
    with_unlisted = models.Manager()  # noqa: DJ012 - the first manager is the default

    class Meta:
        ordering = [NameOrder("name"), "pk"]

    def __str__(self) -> str:
        return self.name

    def lock(self) -> bool:
        """Take the lock that actions take, without acting. False if the campaign is gone."""
        return bool(Campaign.objects.filter(pk=self.pk).update(version=models.F("version")))


class MemberQuerySet(models.QuerySet["Member"]):
    def players(self) -> "MemberQuerySet":
        return self.filter(user=None, is_screen=False, removed=False)

    def gms(self) -> "MemberQuerySet":
        return self.exclude(user=None).filter(removed=False)

    def first_gm(self) -> "Member":
        """The longest-serving one, who alone may change the campaign's GMs or delete it."""
        return self.gms().earliest("pk")


class Member(models.Model):
    """A seat at the table: a GM, who is a user, or a player or a shared screen, which hold a link.

    A member who leaves is marked as removed and never deleted, since the log and undo records point at it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=60)
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    removed = models.BooleanField(default=False)
    joined = models.BooleanField(default=False, help_text="Whether the present link has been opened.")
    is_screen = models.BooleanField(default=False, help_text="It sees what all players may, and can do nothing.")
    handouts_read = models.JSONField(default=list, blank=True, help_text="The numbers of the events that showed them.")
    handout_put_away = models.PositiveBigIntegerField(default=0, help_text="The same, of one that was left for later.")

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = [NameOrder("name"), "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "user"], condition=models.Q(removed=False), name="one_seat_for_a_user"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.user_id is not None

    @property
    def mark(self) -> str:
        """Names this seat in a browser's storage. It changes when the link does, and gives nothing of the link away."""
        return f"{self.campaign_id}:{hashlib.sha256(self.token.encode()).hexdigest()[:16]}"

    @property
    def link_path(self) -> str:
        return reverse("join", args=[self.token])


class DayField(models.IntegerField[Any, Any]):
    """A day on which something fell or falls due. It moves with the date when the GM corrects the calendar."""


class GameRow(models.Model):
    """Anything that belongs to one campaign's game. It can only be written inside an action, and can be undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", editable=False)

    class Meta:
        abstract = True

    @classmethod
    def exists_in(cls, campaign: Campaign) -> bool:
        """A quick first look at a table that is mostly empty: a query with joins takes ten times as long to build."""
        with connection.cursor() as cursor:
            cursor.execute(f'SELECT 1 FROM "{cls._meta.db_table}" WHERE campaign_id = %s LIMIT 1', [campaign.pk])
            return cursor.fetchone() is not None

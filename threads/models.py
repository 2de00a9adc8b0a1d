"""A thread is something unfinished in the story: a mystery, a chase, a scheme or a project."""

from django.db import models

from campaigns.models import Campaign, DayField, Thing, between
from campaigns.text.prose import ProseField
from campaigns.viewer import Viewer
from rulebook import progress_tracks
from rulebook.downtime import YEAR

LONGEST_NAME = 60
LONGEST_UNIT = 20
LONGEST_DESCRIPTION = 4000


class ThreadQuerySet(models.QuerySet["Thread"]):
    def seen_by(self, viewer: Viewer) -> "ThreadQuerySet":
        """A public thread's track may still be secret: see `track_is_public`."""
        threads = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return threads
        return threads.filter(secret=False).defer("gm_notes")

    def open(self) -> "ThreadQuerySet":
        return self.filter(status=Thread.Status.OPEN)

    def movable(self, campaign: Campaign) -> "ThreadQuerySet":
        """Those that are open and have a track."""
        return self.filter(campaign=campaign, steps__isnull=False).open()

    def filling_by_days(self, campaign: Campaign) -> "ThreadQuerySet":
        return self.movable(campaign).filter(days_per_step__isnull=False, filled__lt=models.F("steps"))


class Thread(Thing):
    class Status(models.TextChoices):
        OPEN = "open"
        RESOLVED = "resolved"
        DROPPED = "dropped"

    TRACK_COLUMNS = ("steps", "filled", "unit", "track_is_secret", "days_per_step", "step_due_on", "fullness_noted")

    name = models.CharField(max_length=LONGEST_NAME)
    named_by_hook = models.BooleanField(default=False, help_text="Its name is still the words of its hook.")
    description = ProseField(blank=True, default="", max_length=LONGEST_DESCRIPTION)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    secret = models.BooleanField(default=True)
    opened_on = DayField()

    steps = models.IntegerField(
        null=True,
        blank=True,
        validators=between(progress_tracks.FEWEST_STEPS, progress_tracks.MOST_STEPS),
        help_text="Empty if it has no track.",
    )
    filled = models.IntegerField(default=0, validators=between(0, progress_tracks.MOST_STEPS))
    unit = models.CharField(max_length=LONGEST_UNIT, blank=True, help_text="The word for its steps, such as clues.")
    track_is_secret = models.BooleanField(default=False, help_text="Even while the thread is public.")
    days_per_step = models.IntegerField(null=True, blank=True, validators=between(1, YEAR))
    step_due_on = DayField(null=True, blank=True, help_text="Of one step. The others are `days_per_step` apart.")
    fullness_noted = models.BooleanField(default=False, help_text="The GM has seen it full, and left it open.")

    objects = ThreadQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return self.status == Thread.Status.OPEN

    @property
    def is_full(self) -> bool:
        return self.filled == self.steps

    @property
    def track_is_public(self) -> bool:
        return bool(self.steps) and not self.secret and not self.track_is_secret

    @property
    def progress(self) -> str:
        """Such as "2 of 6 clues"."""
        return f"{self.filled} of {self.steps} {self.unit}".strip()

    def step_days(self, today: int) -> range:
        """The days after today on which its empty steps fill by themselves."""
        if not (self.is_open and self.steps and self.days_per_step and self.step_due_on is not None):
            return range(0)
        first = progress_tracks.next_step_day(today, self.step_due_on, self.days_per_step)
        return range(first, first + (self.steps - self.filled) * self.days_per_step, self.days_per_step)

from django.db import models
from django.db.models import Q

from campaigns.models import GameRow, Member
from campaigns.viewer import Viewer


class Occasion(GameRow):
    """The GM's own entry in the calendar. Unlike what falls due, it keeps its date when the calendar is corrected."""

    day = models.PositiveIntegerField()
    title = models.CharField(max_length=120)
    secret = models.BooleanField(default=True)

    class Meta:
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return self.title


class PageQuerySet(models.QuerySet["Page"]):
    def seen_by(self, viewer: Viewer) -> "PageQuerySet":
        pages, member = self.filter(campaign=viewer.campaign), viewer.member
        if viewer.is_gm:
            return pages
        chosen = Page.readers.through.objects.filter(member=member).values("page")
        return pages.filter(Q(audience=Page.Audience.ALL) | Q(author=member) | Q(pk__in=chosen))

    def mentioning(self, viewer: Viewer, key: str, name: str) -> list[tuple[int, str]]:
        """The ids and titles of the pages that link to a thing, in passages that the viewer may read."""
        contains = "text__icontains" if viewer.is_gm else "public_text__icontains"
        # The last is a link that was written before the thing was made.
        links = Q(**{contains: f"[[{key}="}) | Q(**{contains: f"[[{key}!"}) | Q(**{contains: f"[[{name}]]"})
        return list(self.seen_by(viewer).filter(links).values_list("pk", "title"))


class Page(GameRow):
    """A page of the journal. Its markup is described in `play.journal.markup`."""

    class Audience(models.TextChoices):
        PRIVATE = "private", "Private"
        CHOSEN = "chosen", "Chosen players"
        ALL = "all", "Everyone"

    title = models.CharField(max_length=120)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PRIVATE)
    readers = models.ManyToManyField(Member, related_name="pages")
    text = models.TextField(blank=True)
    public_text = models.TextField(
        blank=True, help_text="Without its secrets, so that a player's query never loads them."
    )

    objects = PageQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def is_run_by(self, viewer: Viewer) -> bool:
        """Any reader may edit a page. Its author and the GM also say who reads it, and may delete it."""
        return viewer.is_gm or self.author_id == viewer.member.pk

from django.db import models
from django.db.models import Q

from campaigns.models import GameRow, Member
from campaigns.viewer import Viewer

LONGEST_TITLE = 120
LONGEST_FOLDER = 400
LONGEST_PAGE = 200_000


class PageQuerySet(models.QuerySet["Page"]):
    def seen_by(self, viewer: Viewer) -> "PageQuerySet":
        pages = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return pages
        chosen = Page.readers.through.objects.filter(member=viewer.member).values("page")
        return pages.filter(Q(audience=Page.Audience.ALL) | Q(author=viewer.member) | Q(pk__in=chosen))

    def without_text(self) -> "PageQuerySet":
        return self.only("title", "author", "audience")


class Page(GameRow):
    """A page of the journal. The columns after `text` follow from it, by `journal.text.columns` and `labels`."""

    class Audience(models.TextChoices):
        PRIVATE = "private", "Private"
        CHOSEN = "chosen", "Chosen players"
        ALL = "all", "Everyone"

    title = models.CharField(max_length=LONGEST_TITLE)
    folder = models.CharField(max_length=LONGEST_FOLDER, blank=True, default="", help_text="Like A/B. Secret.")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PRIVATE)
    readers = models.ManyToManyField(Member, related_name="pages")
    vault_path = models.TextField(blank=True, default="", help_text="Of the note that it was imported from. Secret.")
    vault_digest = models.CharField(max_length=64, blank=True, default="", help_text="Of that note and its pictures.")
    vault_text = models.TextField(blank=True, default="", help_text="As it was imported, to merge the next import.")
    text = models.TextField(blank=True)
    public_text = models.TextField(
        blank=True, help_text="Without its secrets, so that a player's query never loads them."
    )
    words = models.TextField(blank=True, default="", help_text="Folded for search, without the names in links.")
    public_words = models.TextField(blank=True, default="")
    links = models.TextField(blank=True, default="", help_text="One on each line, for mentions and search.")
    public_links = models.TextField(blank=True, default="")
    aliases = models.TextField(blank=True, default="", help_text="One on each line. Secret.")
    tags = models.TextField(blank=True, default="")
    public_tags = models.TextField(blank=True, default="")

    objects = PageQuerySet.as_manager()

    class Meta:
        db_table = "play_page"  # The log and the campaign file know a model by its table.
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @staticmethod
    def column_for(viewer: Viewer, name: str) -> str:
        """Which copy of `text`, `words`, `links` or `tags` the viewer may read."""
        if viewer.is_gm:
            return name
        return f"public_{name}"

    def read_by(self) -> str:
        """Words to follow "It is"."""
        if self.audience == Page.Audience.CHOSEN:
            return "for " + ", ".join(reader.name for reader in self.readers.order_by("pk"))
        if self.audience == Page.Audience.ALL:
            return "for everyone"
        return "private"

    def is_managed_by(self, viewer: Viewer) -> bool:
        """Any reader may edit a page. Its author and the GM also say who reads it, and may delete it."""
        return viewer.is_gm or self.author_id == viewer.member.pk

"""What an import would do, as the GM is told before it is done."""

from dataclasses import astuple, dataclass, field

from django.template.defaultfilters import pluralize

from transfer.vaults import manifest
from transfer.vaults.files import Remark


@dataclass(frozen=True)
class Section:
    heading: str
    remarks: list[Remark]
    is_a_warning: bool = False


@dataclass
class Summary:
    new: list[Remark] = field(default_factory=list)
    updated: list[Remark] = field(default_factory=list)
    unchanged: int = 0
    pictures: int = 0
    """Those that the campaign does not have yet."""
    shared: list[Remark] = field(default_factory=list)
    edited_here: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    dead_links: list[Remark] = field(default_factory=list)
    things: list[Remark] = field(default_factory=list)
    left_behind: list[Remark] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.updated)

    @property
    def digest(self) -> str:
        """A confirmation carries it, so that nothing is done that was not shown."""
        return manifest.digest(repr(astuple(self)).encode())

    @property
    def counts(self) -> str:
        return (
            f"{len(self.new):,} new page{pluralize(len(self.new))}, {len(self.updated):,} updated, "
            f"{self.unchanged:,} unchanged, {self.pictures:,} picture{pluralize(self.pictures)}"
        )

    @property
    def sections(self) -> list[Section]:
        sections = [
            Section("Shared pages that change for their readers", self.shared, is_a_warning=True),
            Section("Edited both here and in the vault", self.edited_here, is_a_warning=True),
            Section("To check", self.warnings, is_a_warning=True),
            Section("Skipped", self.skipped, is_a_warning=True),
            Section("Links that lead nowhere", self.dead_links),
            Section("New, and private", self.new),
            Section("Updated", self.updated),
            Section("Things that this campaign has already, left as they are", self.things),
            Section("Pages whose notes are not in this vault, left as they are", self.left_behind),
        ]
        return [section for section in sections if section.remarks]

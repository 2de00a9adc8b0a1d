from journal.models.evenings import Evening
from journal.models.pages import LONGEST_FOLDER, LONGEST_PAGE, LONGEST_TITLE, Page, PageQuerySet
from journal.models.rulings import Ruling
from journal.models.showings import SHOWABLE, Showable, Showing
from journal.models.table_rolls import TableRoll

__all__ = [
    "LONGEST_FOLDER",
    "LONGEST_PAGE",
    "LONGEST_TITLE",
    "SHOWABLE",
    "Evening",
    "Page",
    "PageQuerySet",
    "Ruling",
    "Showable",
    "Showing",
    "TableRoll",
]

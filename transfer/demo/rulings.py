"""A ruling of the GM's own, on the rules page."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.actions.rulings import SectionsRuling
from journal.queries import prose

ON_HIRING = (
    "Stand a round at [[The Wet Dog]] on the first night, and you may ask each applicant **one question** that they "
    "answer truly. %%Anyone sent by [[Captain Vesk]] lies all the same.%%"
)


def add_ruling(gm: Member) -> None:
    place = SectionsRuling("hiring", "Hiring")
    with acting(gm) as action:
        place.write(action, place.row(action), prose.as_stored(action, ON_HIRING), is_merged=False)

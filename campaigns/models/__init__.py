from campaigns.log.facts import stored_name
from campaigns.models.campaign import Campaign, DayField, GameRow, Member, Site, User, between
from campaigns.models.house import Calendar, HouseRules
from campaigns.models.log import Change, Event, Line, Recording, Subject
from campaigns.models.things import Picture, Thing

__all__ = [
    "Calendar",
    "Campaign",
    "Change",
    "DayField",
    "Event",
    "GameRow",
    "HouseRules",
    "Line",
    "Member",
    "Picture",
    "Recording",
    "Site",
    "Subject",
    "Thing",
    "User",
    "between",
    "stored_name",
]

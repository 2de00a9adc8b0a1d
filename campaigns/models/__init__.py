from campaigns.models.house import Calendar, HouseRules
from campaigns.models.log import Change, Event, Line, Recording, Subject
from campaigns.models.table import Campaign, DayField, GameRow, Member, Site, User, between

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
    "Recording",
    "Site",
    "Subject",
    "User",
    "between",
]

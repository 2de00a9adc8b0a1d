from combat.models.arena import Bet, Bout, Corner
from combat.models.fights import CLASHES, SIDES, Blow, Engagement, Fight, Fighter, Hit, Shot, Wall

__all__ = ["CLASHES", "SIDES", "Bet", "Blow", "Bout", "Corner", "Engagement", "Fight", "Fighter", "Hit", "Shot", "Wall"]

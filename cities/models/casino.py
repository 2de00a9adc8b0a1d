"""Blackjack tables."""

from enum import StrEnum

from django.db import models

from campaigns.models import GameRow
from campaigns.viewer import Viewer
from characters.models import Character
from rulebook import blackjack


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"


class CardTable(GameRow):
    name = models.CharField(max_length=90)
    playing = models.BooleanField(default=False, help_text="Between rounds, stakes are taken.")
    step = models.PositiveIntegerField(default=0, help_text="Counts deals and moves, so that each is answered once.")
    shoe = models.JSONField(default=list, help_text="The cards left, in no order: each draw is picked at random.")
    hole_card = models.CharField(max_length=3, blank=True)
    dealer = models.JSONField(default=list, help_text="The dealer's cards that are face up.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class Hand(GameRow):
    table = models.ForeignKey(CardTable, models.CASCADE, related_name="hands")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField(help_text="Both hands of a split share it.")
    stake = models.PositiveIntegerField()
    cards = models.JSONField(default=list)
    split = models.BooleanField(default=False)
    doubled = models.BooleanField(default=False)
    done = models.BooleanField(default=False)
    net = models.IntegerField(null=True, help_text="Once settled. It then stays on show until the next deal.")

    class Meta:
        ordering = ["seat", "pk"]

    @property
    def opening_stake(self) -> int:
        if self.doubled:
            return self.stake // 2
        return self.stake

    @property
    def moves(self) -> list[Move]:
        """What its cards allow, when its turn comes."""
        moves = [Move.HIT, Move.STAND]
        if len(self.cards) == 2:
            moves.append(Move.DOUBLE)
        if blackjack.may_split(self.cards, self.split):
            moves.append(Move.SPLIT)
        return moves

    def is_played_by(self, viewer: Viewer) -> bool:
        """The GM may play for anyone."""
        return viewer.is_gm or self.character.player_id == viewer.member.pk

"""The actions themselves refuse a player what is the GM's, whichever view calls them."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.log.action import acting
from characters.actions import activities, people
from characters.models import Activity


def test_a_player_cannot_delete_an_approved_character(cast):
    with pytest.raises(PermissionDenied), acting(cast.player.member) as action:
        people.delete(action, cast.mercedes)


def test_a_player_cannot_drop_an_approved_plan(cast):
    cast.gm.do("plan_other", who=[cast.mercedes], days=3)
    with pytest.raises(PermissionDenied), acting(cast.player.member) as action:
        activities.drop(action, cast.all(Activity).get())


def test_a_players_own_fee_is_ignored(cast):
    with acting(cast.player.member) as action:
        activities.train(action, cast.mercedes, cast.skill("Sailor"), fee=0)
    assert cast.all(Activity).get().fee is None

"""How a recap retells an opposed test."""

import pytest

from tests.screens.test_recaps import aloud, end_evening


@pytest.mark.parametrize("is_hidden", [False, True])
def test_it_is_retold_once_as_it_went_for_the_one_who_tries(cast, is_hidden):
    guard = cast.add("Zorvath", is_npc=True, hidden=is_hidden, alias="Masked officer")
    skills = {"skill": cast.skill("Footpad"), "opposing_skill": cast.skill("Footpad"), "how": "open"}
    cast.gm.do("opposed_test", **skills, who=guard, opponent=cast.jane, purpose="To spot her", real_dice=12)
    chase = {"who": cast.jane, "opponent": cast.mercedes, "purpose": "To get away"}
    cast.gm.do("opposed_test", **skills, **chase, real_dice=12, rival_dice=2)
    recap = end_evening(cast)
    name = "Masked officer" if is_hidden else "Zorvath"
    told = [line for line in "\n".join(aloud(cast, recap)).splitlines() if "“To " in line]
    assert told == [f"- “To spot her”: {name} failed.", "- “To get away”: Jane succeeded."]
    assert recap.text.count("To spot her") == 1

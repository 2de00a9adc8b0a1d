from campaigns.log.action import acting
from cities.models import Block


def test_a_list_in_a_text_is_rolled_in_one_tap_and_told_in_another(live, screen):
    block = live.all(Block).first()
    with acting(live.gm.member):
        live.all(Block).filter(pk=block.pk).update(gm_notes="- 0x A gull\n- A rat %%a spy%%")
    gm = screen(live.gm, f"{live.url('city', block.neighborhood.city)}?block={block.pk}")
    phone = screen(live.player)
    with gm.budget(1):
        gm.tap("Roll on this list")
    gm.sees("a spy", ".table-outcome")
    assert not gm.page.locator(".editable-text > details[open]").count()
    phone.lacks("A rat")
    with gm.budget(1):
        gm.tap("Tell players")
    gm.sees("Told", ".table-outcome")
    phone.sees("A rat")
    phone.lacks("a spy")

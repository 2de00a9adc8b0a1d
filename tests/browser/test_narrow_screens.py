"""On the smallest phone, a short word stays whole and a long one stays on the screen."""

from campaigns.log.action import acting
from characters.models import Character
from cities.models import Block

LONG = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren"

BROKEN_WORDS = """() => {
  const broken = [], range = document.createRange();
  for (const { firstChild: text } of document.querySelectorAll(".chip > span, .field label > span")) {
    for (const { 0: word, index } of text.textContent.matchAll(/\\w+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}"""


def test_the_builder_breaks_no_name(live, screen):
    phone = screen(live.player, live.url("builder"), width=320)
    phone.tap("Soldier")
    phone.sees("Bow", "#step-1")
    assert phone.page.evaluate(BROKEN_WORDS) == []
    phone.page.set_viewport_size({"width": 390, "height": 800})
    assert phone.page.evaluate(BROKEN_WORDS) == []


def test_a_long_name_does_not_widen_the_stay_panel(live, screen):
    with acting(live.gm.member):
        live.all(Character).filter(name="Mercedes").update(name=LONG)
        for block in live.all(Block):
            live.all(Block).filter(pk=block.pk).update(name=f"{LONG}{block.pk}")
    gm = screen(live.gm, live.url("downtime"), width=320)
    gm.tap("Add a plan")
    gm.sees(LONG, "#panel .choices >> nth=0")
    assert gm.page.locator("#panel").evaluate("panel => panel.scrollWidth - panel.clientWidth") == 0

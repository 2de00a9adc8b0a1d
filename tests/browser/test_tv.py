"""The shared screen: all of it on one screen, at any size and however much goes on."""

import pytest
from playwright.sync_api import expect

from campaigns.log.action import acting
from cities.models import CardTable
from tests.support.fighting import Battle, foe, griffon
from tests.support.gambling import card, play

SIZES = [(1920, 1080), (1280, 720)]
LONG = "Wolfeschlegelsteinhausenbergerdorff the Unpronounceable"
PARTS = "main > :not(img, .tv-moment), .tv-stage > *, .tv-news > *"
OVERLAPS = """selector => {
  const parts = [...document.querySelectorAll(selector)];
  const cross = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return parts.flatMap((part, index) => parts.slice(index + 1)
    .filter((other) => !part.contains(other) && cross(part.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => `${part.className} over ${other.className}`));
}"""


def holds(tv, counts):
    """At each size, nothing scrolls or overlaps, and that many of each selector are wholly in view."""
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        for selector, count in counts.items():
            expect(tv.page.locator(selector)).to_have_count(count)
            for element in tv.page.locator(selector).all():
                expect(element).to_be_in_viewport(ratio=0.98)
        extent = tv.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert extent == [width, height]
        assert tv.page.evaluate(OVERLAPS, PARTS) == []


def party_of(live, count):
    skills = {"Combatant (Strength)": 3, "Athlete": 6}
    more = [live.add(f"{letter}{LONG}", skills, "Sword", purse=100) for letter in "ABCDEFG"[: count - 2]]
    return [live.mercedes, live.jane, *more]


@pytest.mark.parametrize("count", [0, 1, 8])
def test_the_idle_screen_holds_the_whole_party(live, screen, count):
    with acting(live.gm.member):
        for character in [live.mercedes, live.jane][count:]:
            character.delete()
    if count > 2:
        party_of(live, count)
    live.gm.do("rename_campaign", name=LONG)
    tv = screen(live.tv, width=1920)
    live.gm.do("roll_dice", dice="8d6")
    holds(tv, {"h1": 1, "#company .portrait": count, "#company .vitals": count, "#result .die": 8, ".roll-total": 1})


@pytest.mark.parametrize("has_map", [True, False])
def test_the_latest_result_is_in_view_among_nine_clashes(live, screen, has_map):
    party = party_of(live, 9)
    foes = [foe(live, f"Pirate {letter}", set_health=9) for letter in "ABCDEFGHI"]
    places = {}
    if has_map:
        for number, (friend, pirate) in enumerate(zip(party, foes, strict=True)):
            q, r = 6 * (number % 3) - 2 * (number // 3) - 5, 4 * (number // 3) - 4
            places |= {friend.name: (q, r), pirate.name: (q + 2, r)}
    battle = Battle(live, party, foes, **places)
    for friend, pirate in zip(party, foes, strict=True):
        live.gm.do("engage", battle, battle[friend.name], foe=battle[pirate.name])
    live.player.do("roll", live.mercedes, live.skill("Athlete"))
    tv = screen(live.tv, width=1920)
    fighters = "#map .token" if has_map else ".tv-side li"
    holds(tv, {fighters: 18, ".tv-steps li": 9, "#result": 1})

    battle.roll(party[-1].name, real_dice=None)
    tv.sees("Pirate I", "#result")
    holds(tv, {".tv-steps li": 8, "#result": 1, "#result .die": 3, ".tv-lately > :first-child": 1})

    live.gm.do("resolve_all", battle, 1)
    tv.sees("Pirate H", "#result")
    holds(tv, {fighters: 18, "#result": 1, "#result .die": 3})


def test_a_creatures_pyramid_stands_beside_the_map(live, screen):
    Battle(live, [live.mercedes], [griffon(live)], Mercedes=(0, 0))
    holds(screen(live.tv, width=1920), {"#map": 1, ".tv-pyramid": 1})


def test_a_bout_of_six_a_side_fits(live, screen):
    party = party_of(live, 8)
    tv = screen(live.tv, width=1920)
    made = card(live, [foe(live, LONG)], [], "armed", size=6)
    for bettor in party:
        live.gm.do("bet", made, bettor, side="party", amount="1s")
    tv.sees(party[-1].name, ".tv-bets")
    holds(tv, {".billed": 12, ".price": 2, ".tv-bets > :first-child": 1})


@pytest.mark.parametrize("hands", [8, 16])
def test_a_full_card_table_fits(live, screen, hands):
    live.gm.do("open_table")
    table = live.all(CardTable).get()
    with acting(live.gm.member):
        live.all(CardTable).update(shoe=["2♠"] * 200)
    for character in party_of(live, 8):
        live.gm.do("stake", table, character, amount="1s")
    play(live.gm, "deal")
    for _ in range(hands - 8):
        play(live.gm, "split", "stand", "stand")
    holds(screen(live.tv, width=1920), {".hand": hands, "#dealer": 1})


def test_a_critical_fills_the_screen_and_then_gives_it_back(live, screen):
    tv = screen(live.tv, width=1280)
    tv.page.emulate_media(reduced_motion="no-preference")
    moment = tv.page.locator(".tv-moment")
    for real_dice in (14, 3):
        live.player.do("roll", live.mercedes, live.skill("Athlete"), real_dice=real_dice)
        expect(moment).to_contain_text(f"{real_dice} on real dice")
        moment.evaluate(
            "moment => moment.getAnimations().forEach((fade) => { fade.pause(); fade.currentTime = 2000; })"
        )
        expect(moment).to_be_visible()
        assert moment.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 800}
        moment.evaluate("moment => moment.getAnimations().forEach((fade) => fade.finish())")
        expect(moment).to_be_hidden()
        tv.sees("Critical", "#result")
